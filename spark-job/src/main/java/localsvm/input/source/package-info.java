/** Internal. What every reader shares: the source interface, its options, files and cells. */
package localsvm.input.source;
