/** Internal. Reasons for a prediction, by input column. */
package localsvm.core.reasons;
