/** Internal. Results to files and tables, and the one way to replace something safely. */
package localsvm.output;
