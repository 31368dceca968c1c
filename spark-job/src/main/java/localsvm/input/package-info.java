/** Internal. Files and tables to encoded DataFrames, and results back to files and tables. */
package localsvm.input;
