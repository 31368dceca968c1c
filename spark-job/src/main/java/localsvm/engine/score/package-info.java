/** Internal. Scores rows, by broadcast or by routing. */
package localsvm.engine.score;
