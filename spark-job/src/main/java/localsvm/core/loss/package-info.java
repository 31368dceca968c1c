/** The losses, each with the dual form that the solver works on. Internal: it may change in any release. */
package localsvm.core.loss;
