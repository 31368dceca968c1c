/** Kernels, and the point sets and matrices that they are evaluated over. Internal: it may change in any release. */
package localsvm.core.kernel;
