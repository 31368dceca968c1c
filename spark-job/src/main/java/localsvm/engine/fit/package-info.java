/** Internal. Plans, refines, solves and checkpoints a model. */
package localsvm.engine.fit;
