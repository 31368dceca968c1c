/** Internal. What the Spark stages share: job names, progress and lazy iterators. */
package localsvm.engine;
