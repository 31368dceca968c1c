package localsvm.core.model;

import java.util.Arrays;
import java.util.List;
import localsvm.core.data.Rows;
import localsvm.core.global.LeverageCap;
import localsvm.core.loss.Loss;

/**
 * How much a region's loss can curve where its offsets move. If row i's offset moves by at most sᵢR, the local machine
 * moves by at most R √(E / (8λn)), with E = Σ weight · sᵢ² · min(sup L″, L″ᵢ e^(sᵢR)). A region keeps E at a few radii R.
 */
public final class OffsetCurvature {
    private static final double[] RADII = {0.125, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, Double.POSITIVE_INFINITY};

    private OffsetCurvature() {}

    /**
     * E at each radius.
     *
     * @param scores the local machine's, each within {@code solverError} of the exact minimiser's
     */
    public static List<Double> sums(
            Objective objective, Rows rows, double[] scores, double solverError, LeverageCap cap) {
        Loss loss = objective.loss();
        double[] spreads = cap.spreads(rows.scaled, rows.scaledWidth);
        double[] sums = new double[RADII.length];
        for (int i = 0; i < spreads.length; i++) {
            double curvature =
                    loss.curvature(objective.label(rows, i, 0, LabelScale.CLASSES), rows.offset(i, 0) + scores[i]);
            for (int k = 0; k < sums.length && spreads[i] > 0; k++) {
                double most = Math.min(
                        loss.maxCurvature(),
                        (curvature + Double.MIN_NORMAL) * StrictMath.exp(spreads[i] * RADII[k] + solverError));
                sums[k] += rows.weight[i] * spreads[i] * spreads[i] * most;
            }
        }
        return Arrays.stream(sums).boxed().toList();
    }

    /** The most that the region's machine moves, in its norm, at a finite radius. */
    public static double response(RegionSummary region, double radius) {
        int next = 0;
        while (RADII[next] < radius) {
            next++;
        }
        double sum = region.offsetCurvature().get(next);
        return sum == 0 ? 0 : radius * Math.sqrt(sum / (8 * region.lambda() * region.weight()));
    }
}
