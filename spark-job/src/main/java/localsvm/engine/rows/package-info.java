/** Internal. Cached blocks of rows, their survey, and their routing to regions. */
package localsvm.engine.rows;
