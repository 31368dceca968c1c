/** Internal. What the Spark stages share: job names and progress. */
package localsvm.engine;
