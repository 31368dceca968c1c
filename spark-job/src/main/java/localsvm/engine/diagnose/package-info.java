/** Internal. Explanations, outliers, influence, drift and report data. */
package localsvm.engine.diagnose;
