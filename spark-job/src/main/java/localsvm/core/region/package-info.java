/** Closed, overlapping regions that cover the space, and the weights that blend them. Internal: it may change in any release. */
package localsvm.core.region;
