/** The bounds, and the diagnostics of one region. Internal: it may change in any release. */
package localsvm.core.robustness;
