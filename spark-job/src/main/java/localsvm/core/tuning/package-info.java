/** Choosing a region's part of the plan on held-out rows, and its final solve. Internal: it may change in any release. */
package localsvm.core.tuning;
