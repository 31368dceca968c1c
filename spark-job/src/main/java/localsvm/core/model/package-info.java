/** The plan, the local machines and the composed predictor. It knows nothing of how they were found. Internal: it may change in any release. */
package localsvm.core.model;
