/** Internal. Readers for CSV, JSON Lines and LIBSVM files. */
package localsvm.input.text;
