package localsvm.core.loss;

import localsvm.core.data.TaskType;

/** A loss with its parameters; a type ignores those that it lacks. */
public record LossSpec(LossType type, double epsilon, double delta, double tau, double c1, double c2) {
    public static Loss pinball(double tau) {
        return QuadraticLoss.pinball(tau);
    }

    public Loss create(TaskType task) {
        return type.create(this, task);
    }
}
