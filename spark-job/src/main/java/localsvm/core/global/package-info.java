/** Internal. The global machine: an additive kernel over single columns and pairs, and its value at a point. */
package localsvm.core.global;
