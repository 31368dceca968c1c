/** Internal. A fitted model on the cluster, and how it is saved and loaded. */
package localsvm.engine.store;
