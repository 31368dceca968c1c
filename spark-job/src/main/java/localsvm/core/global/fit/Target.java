package localsvm.core.global.fit;

import java.io.Serializable;
import localsvm.core.data.Stats;
import localsvm.core.loss.Loss;

/**
 * What one output of the global machine is fitted to.
 *
 * @param loss differentiable
 * @param positive the class that the output tells from the rest, or {@link #NUMBER} for a regression
 */
public record Target(Loss loss, int positive) implements Serializable {
    public static final int NUMBER = -1;

    /** Beyond this a residual is simply wild, and its square stays finite. */
    private static final double LIMIT = 1e30;

    boolean regresses() {
        return positive == NUMBER;
    }

    double sign(double label) {
        return label == positive ? 1 : -1;
    }

    /** −∂L/∂g, for a score of centre + scale · g. */
    public double slope(double label, double centre, double scale, double g) {
        return regresses()
                ? loss.negativeGradient(residual(label, centre, scale, g), 0)
                : loss.negativeGradient(sign(label), centre + g);
    }

    /** ∂²L/∂g². */
    public double curvature(double label, double centre, double scale, double g) {
        return regresses()
                ? loss.curvature(residual(label, centre, scale, g), 0)
                : loss.curvature(sign(label), centre + g);
    }

    /** The curvature to step with. A regression's is that of a parabola above the loss, so no step overshoots. */
    double stepCurvature(double label, double centre, double scale, double g, double slope) {
        double residual = residual(label, centre, scale, g);
        return regresses() && Math.abs(residual) > 1e-6 ? slope / residual : curvature(label, centre, scale, g);
    }

    /** The loss, cut off so that no one label can sway a comparison. */
    double boundedLoss(double label, double centre, double scale, double g) {
        return regresses()
                ? loss.value(Stats.clamp(residual(label, centre, scale, g), -25, 25), 0)
                : loss.value(1, Math.max(-8, sign(label) * (centre + g)));
    }

    private static double residual(double label, double centre, double scale, double g) {
        return Stats.clamp((label - centre) / scale - g, -LIMIT, LIMIT);
    }
}
