/**
 * Internal. How values travel between the driver and the executors. Kryo, which a cluster may be set to use, cannot build
 * records, and may refuse any class that Spark has not registered. So only classes that Spark registers cross over.
 */
package localsvm.transport;
