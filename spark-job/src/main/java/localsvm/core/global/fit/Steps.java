package localsvm.core.global.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import localsvm.core.global.Axis;

/** Finds where a number's effect jumps between two knots, as at a threshold or a holiday, which a curve would smear. */
final class Steps {
    /** The places that are tried between two knots. */
    private static final int SLICES = 64;

    /** Of a score test with one degree of freedom. Chance passes it at about one place in a million. */
    private static final double MIN_CHI_SQUARED = 24;

    private static final int MAX_STEPS = 4;

    /** By slice: the rows' summed slopes and curvatures, and their least and largest values. */
    private final double[] slope;

    private final double[] curvature;
    private final double[] least;
    private final double[] largest;

    private record Step(double below, double above, double chiSquared) {}

    private Steps(Design rows, Axis axis, double[] slopes, double[] curvatures) {
        slope = new double[SLICES * (axis.knots().length - 1)];
        curvature = new double[slope.length];
        least = new double[slope.length];
        largest = new double[slope.length];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        Arrays.fill(largest, Double.NEGATIVE_INFINITY);
        Positions positions = rows.positions(axis);
        double low = axis.knots()[0];
        double high = axis.knots()[axis.knots().length - 1];
        for (int i = 0; i < rows.size; i++) {
            int slice = SLICES * positions.knot()[i] + (int) (SLICES * positions.past()[i]);
            double value = Math.max(low, Math.min(high, rows.scaled[i * rows.width + axis.coordinate()]));
            slope[slice] += slopes[i];
            curvature[slice] += curvatures[i];
            least[slice] = Math.min(least[slice], value);
            largest[slice] = Math.max(largest[slice], value);
        }
    }

    /** The axis's knots, and one on each side of the clearest steps in a fit's residuals. */
    static double[] knots(Design rows, Axis axis, double[] slopes, double[] curvatures) {
        Steps steps = new Steps(rows, axis, slopes, curvatures);
        List<Step> found = new ArrayList<>();
        for (int first = 0; first < steps.slope.length; first += SLICES) {
            found.add(steps.clearest(first));
        }
        DoubleStream added = found.stream()
                .filter(step -> step.chiSquared() > MIN_CHI_SQUARED)
                .sorted(Comparator.comparingDouble(step -> -step.chiSquared()))
                .limit(MAX_STEPS)
                .flatMapToDouble(step -> DoubleStream.of(step.below() + 0.0, step.above() + 0.0));
        return DoubleStream.concat(Arrays.stream(axis.knots()), added)
                .sorted()
                .distinct()
                .toArray();
    }

    /** Tests, at each slice of one interval, a step less the straight line from knot to knot: (Σ slope · φ)² / Σ curvature · φ². */
    private Step clearest(int first) {
        double score = 0;
        double information = 0;
        double[] past = new double[SLICES];
        for (int k = 0; k < SLICES; k++) {
            past[k] = k / (SLICES - 1.0);
            score += slope[first + k] * (1 - past[k]);
            information += curvature[first + k] * (1 - past[k]) * (1 - past[k]);
        }
        Step best = new Step(0, 0, 0);
        double below = Double.NaN;
        for (int k = 0; k < SLICES; k++) {
            if (largest[first + k] >= least[first + k]) {
                if (!Double.isNaN(below) && information > 1 && score * score > best.chiSquared() * information) {
                    best = new Step(below, least[first + k], score * score / information);
                }
                below = largest[first + k];
                // Below the step φ is −past, in place of 1 − past.
                score -= slope[first + k];
                information += curvature[first + k] * (2 * past[k] - 1);
            }
        }
        return best;
    }
}
