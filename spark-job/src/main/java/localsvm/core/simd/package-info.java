/** The hot loops, each as a Vector API version and a scalar twin that gives the same bits. Internal: it may change in any release. */
package localsvm.core.simd;
