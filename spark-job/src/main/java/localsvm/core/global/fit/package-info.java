/** Internal. Chooses the global machine's kernel on a sample, and solves the machine on all the rows. */
package localsvm.core.global.fit;
