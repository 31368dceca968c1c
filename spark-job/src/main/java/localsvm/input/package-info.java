/** Internal. Files and tables to encoded DataFrames. */
package localsvm.input;
