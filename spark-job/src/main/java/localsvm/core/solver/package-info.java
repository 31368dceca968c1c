/** The solver of one local machine. Internal: it may change in any release. */
package localsvm.core.solver;
