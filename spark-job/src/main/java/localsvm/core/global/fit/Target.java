package localsvm.core.global.fit;

import java.io.Serializable;
import localsvm.core.data.Stats;
import localsvm.core.loss.Loss;

/**
 * What one output of the global machine is fitted to.
 *
 * @param loss differentiable
 * @param positive the class that the output tells from the rest, or {@link #NUMBER} or {@link #RATE} for a regression
 * @param unit a rate's label is divided by this, and then held to the cap
 */
public record Target(Loss loss, int positive, double unit, double cap) implements Serializable {
    public static final int NUMBER = -1;
    public static final int RATE = -2;

    /** Beyond this a residual is simply wild, and its square stays finite. */
    private static final double LIMIT = 1e30;

    public Target(Loss loss, int positive) {
        this(loss, positive, 1, 1);
    }

    boolean rate() {
        return positive == RATE;
    }

    /** Whether the loss is one of the residual. */
    boolean regresses() {
        return positive == NUMBER;
    }

    /** The label as a loss that is not one of the residual sees it. */
    double aim(double label) {
        return rate() ? Math.min(cap, label / unit) : label == positive ? 1 : -1;
    }

    /** −∂L/∂g, for a score of centre + scale · g. */
    public double slope(double label, double centre, double scale, double g) {
        return regresses()
                ? loss.negativeGradient(residual(label, centre, scale, g), 0)
                : loss.negativeGradient(aim(label), centre + g);
    }

    /** ∂²L/∂g². */
    public double curvature(double label, double centre, double scale, double g) {
        return regresses()
                ? loss.curvature(residual(label, centre, scale, g), 0)
                : loss.curvature(aim(label), centre + g);
    }

    /** The curvature to step with. A regression's is that of a parabola above the loss, so no step overshoots. */
    double stepCurvature(double label, double centre, double scale, double g, double slope) {
        if (rate()) {
            // A label at the mean gives the expected curvature, and the secant keeps a step from passing a label far
            // above it.
            double distance = Math.log(aim(label)) - centre - g;
            return Math.max(expectedCurvature(centre + g), distance > 1 ? slope / distance : 0);
        }
        double residual = residual(label, centre, scale, g);
        return regresses() && Math.abs(residual) > 1e-6 ? slope / residual : curvature(label, centre, scale, g);
    }

    /** A rate's curvature where the label is at its mean. */
    double expectedCurvature(double score) {
        double kept = Math.min(score, Math.log(cap));
        return loss.curvature(Math.exp(kept), kept);
    }

    /** The loss, cut off so that no one label can sway a comparison. */
    double boundedLoss(double label, double centre, double scale, double g) {
        return regresses()
                ? loss.value(Stats.clamp(residual(label, centre, scale, g), -25, 25), 0)
                : rate() ? loss.value(aim(label), centre + g) : loss.value(1, Math.max(-8, aim(label) * (centre + g)));
    }

    private static double residual(double label, double centre, double scale, double g) {
        return Stats.clamp((label - centre) / scale - g, -LIMIT, LIMIT);
    }
}
