/** Dense factorisation. Spark's LAPACK is too slow for it, and the core does without Spark. Internal: it may change in any release. */
package localsvm.core.linalg;
