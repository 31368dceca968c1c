package localsvm.core.solver;

import localsvm.core.loss.Loss;

/**
 * Minimise (1/n) Σ weight[i] · L(label[i], f(xᵢ)) + λ‖f‖², where n is the total weight. A row of weight 0 is held out:
 * it has no say, and gets its score for free.
 */
public record Problem(Loss loss, double[] label, double[] weight, double lambda) {}
