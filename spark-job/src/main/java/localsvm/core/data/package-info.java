/** Rows, their hashes and the statistics that the rest of the core shares. Internal: it may change in any release. */
package localsvm.core.data;
