package localsvm.core.model;

/**
 * Composed scores beside their labels.
 *
 * @param scores by row: the main outputs, then the noise level if the model gives intervals
 */
public record LabelledScores(double[] label, double[] weight, double[][] scores) {}
