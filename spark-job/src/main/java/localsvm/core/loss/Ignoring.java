package localsvm.core.loss;

import localsvm.core.data.TaskType;

/** A loss that is 0 for the label {@link #IGNORED}. It is still convex in the score, with no steeper slope. */
public record Ignoring(Loss loss) implements Loss {
    /** Past any scaled label. */
    public static final double IGNORED = 2e30;

    @Override
    public double target(double y) {
        return y == IGNORED ? 0 : loss.target(y);
    }

    @Override
    public double lower(double y) {
        return y == IGNORED ? 0 : loss.lower(y);
    }

    @Override
    public double upper(double y) {
        return y == IGNORED ? 0 : loss.upper(y);
    }

    @Override
    public double value(double y, double t) {
        return y == IGNORED ? 0 : loss.value(y, t);
    }

    @Override
    public double negativeGradient(double y, double t) {
        return y == IGNORED ? 0 : loss.negativeGradient(y, t);
    }

    @Override
    public double curvature(double y, double t) {
        return y == IGNORED ? 0 : loss.curvature(y, t);
    }

    @Override
    public boolean smooth() {
        return loss.smooth();
    }

    @Override
    public double maxCurvature() {
        return loss.maxCurvature();
    }

    @Override
    public Loss withoutKinks(TaskType task) {
        return loss.withoutKinks(task);
    }

    @Override
    public double lipschitz() {
        return loss.lipschitz();
    }

    @Override
    public double shifted(double y, double t) {
        return y == IGNORED ? 0 : loss.shifted(y, t);
    }

    @Override
    public double gap(double y, double u, double r) {
        return y == IGNORED ? 0 : loss.gap(y, u, r);
    }

    @Override
    public double restingResidual(double y, double u) {
        return y == IGNORED ? 0 : loss.restingResidual(y, u);
    }

    @Override
    public double deadZone() {
        return loss.deadZone();
    }

    @Override
    public double stiffness(double y, double u, double resting, double r) {
        return y == IGNORED ? 1 : loss.stiffness(y, u, resting, r);
    }

    @Override
    public double step(double y, double u, double guess, double r, double q) {
        return y == IGNORED ? 0 : loss.step(y, u, guess, r, q);
    }
}
