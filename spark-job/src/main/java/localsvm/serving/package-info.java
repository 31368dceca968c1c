/** Scores single rows with a saved model, with no Spark, Scala or Hadoop on the class path. Public. */
package localsvm.serving;
