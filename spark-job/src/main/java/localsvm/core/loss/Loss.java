package localsvm.core.loss;

import java.io.Serializable;
import localsvm.core.data.TaskType;

/**
 * A convex loss, written in the residual r = target(y) − t as
 *
 * <pre>L(y, t) = max over u in [lower(y), upper(y)] of  u·r − ψ(u).</pre>
 *
 * The maximising u is −∂L/∂t, and is also the solver's dual variable.
 */
public interface Loss extends Serializable {
    double target(double y);

    double lower(double y);

    double upper(double y);

    double value(double y, double t);

    /** −∂L/∂t; at a kink, one subgradient. */
    double negativeGradient(double y, double t);

    /** ∂²L/∂t², where {@link #smooth}. */
    double curvature(double y, double t);

    /** Whether L has the continuous second derivative that the influence function needs. */
    boolean smooth();

    /** sup L″, which bounds how far a machine follows its offsets; infinite for a loss with a kink. */
    default double maxCurvature() {
        return Double.POSITIVE_INFINITY;
    }

    /** This loss if it has no kink, and otherwise the logistic loss with the same slopes. */
    default Loss withoutKinks(TaskType task) {
        if (Double.isFinite(maxCurvature())) {
            return this;
        }
        return task == TaskType.CLASSIFICATION
                ? LogisticLoss.classification()
                : LogisticLoss.regression(-lower(0), upper(0) - lower(0));
    }

    /** |L|₁, or infinity if the loss is not Lipschitz. */
    double lipschitz();

    /** L(y, t) − L(y, 0), in a form where a huge label cancels. */
    double shifted(double y, double t);

    /** L − (u·r − ψ(u)) ≥ 0, the row's share of the duality gap, in a form where a huge label cancels. */
    double gap(double y, double u, double r);

    /** ψ′(u), leaving out the kink: the residual at which u is the maximiser. */
    double restingResidual(double y, double u);

    /** Half the width of the range of residuals whose gradient is 0. */
    double deadZone();

    /** An estimate of ψ″ between u and the maximiser at r, which ranks rows by what an update would gain. */
    double stiffness(double y, double u, double resting, double r);

    /** The v that maximises v·r − ψ(v) − q(v − u)²/2: one coordinate step. It searches from the residual {@code guess}. */
    double step(double y, double u, double guess, double r, double q);
}
