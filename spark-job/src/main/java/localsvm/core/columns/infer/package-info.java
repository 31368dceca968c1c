/** Internal. Chooses a column encoding from the training rows. Serving does not need it. */
package localsvm.core.columns.infer;
