package localsvm.core.loss;

import localsvm.core.data.TaskType;

/** A loss with its parameters; a type ignores those that it lacks. */
public record LossSpec(LossType type, double epsilon, double delta, double tau, double c1, double c2, double power) {
    /** The Poisson or Tweedie loss for labels up to a cap of at least 1. */
    public static Loss rate(double power, double cap, double dispersion) {
        return new RateLoss(power, 2 * cap, dispersion);
    }

    /** The Poisson or Tweedie deviance of a label from a positive mean. */
    public static double deviance(double label, double mean, double power) {
        return 2 * RateLoss.halfDeviance(label, Math.log(mean), power);
    }

    /** The variance power of a loss with a log link. */
    public double variancePower() {
        return type == LossType.POISSON ? 1 : power;
    }

    public static Loss pinball(double tau) {
        return QuadraticLoss.pinball(tau);
    }

    /** The asymmetric logistic loss that is twice that pinball loss far from 0. */
    public static Loss smoothPinball(double tau) {
        return LogisticLoss.regression(2 * (1 - tau), 2);
    }

    public Loss create(TaskType task) {
        return type.create(this, task);
    }
}
