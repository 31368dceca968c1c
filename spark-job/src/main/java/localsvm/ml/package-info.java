/** The Spark ML estimators, their models and the column encoder. Public. */
package localsvm.ml;
