/**
 * Internal. How the cells of a table become a feature vector.
 * Spark and the Spark-free scorer both go through {@link localsvm.core.columns.ColumnEncoding}.
 */
package localsvm.core.columns;
