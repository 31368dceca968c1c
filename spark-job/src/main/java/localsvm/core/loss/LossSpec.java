package localsvm.core.loss;

import localsvm.core.data.TaskType;

/** A loss with its parameters; a type ignores those that it lacks. */
public record LossSpec(LossType type, double epsilon, double delta, double tau, double c1, double c2) {
    public static Loss pinball(double tau) {
        return QuadraticLoss.pinball(tau);
    }

    public Loss create(TaskType task) {
        return switch (type) {
            case LOGISTIC ->
                task == TaskType.CLASSIFICATION ? LogisticLoss.classification() : LogisticLoss.regression(1, 2);
            case HINGE -> QuadraticLoss.hinge();
            case ASYMMETRIC_LOGISTIC -> LogisticLoss.regression(c1, c2);
            case EPSILON_INSENSITIVE -> QuadraticLoss.epsilonInsensitive(epsilon);
            case HUBER -> QuadraticLoss.huber(delta);
            case PINBALL -> QuadraticLoss.pinball(tau);
            case LEAST_SQUARES -> QuadraticLoss.leastSquares();
            case EXPECTILE -> QuadraticLoss.expectile(tau);
        };
    }
}
