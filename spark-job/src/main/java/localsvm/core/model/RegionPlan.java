package localsvm.core.model;

import java.io.Serializable;
import java.util.Arrays;
import localsvm.core.data.Space;
import localsvm.core.kernel.Kernel;
import org.jspecify.annotations.Nullable;

/**
 * One region's part of the plan: all that is chosen before its final solve, and kept by a refit.
 *
 * @param scales the region's own metric, one factor per coordinate
 * @param lambdas λ for each output
 * @param shifts what is added to each output, in scaled units; 0 but for quantiles
 * @param validationLoss the mean bounded loss on held-out rows; NaN where there were too few rows to hold any out
 * @param unbudgetedLoss what that would have been with no robustness budget
 * @param noise present in a model of format 1 that gives intervals
 * @param landmarks the points that span the machines, one after another; absent where all the rows do
 */
public record RegionPlan(
        Kernel kernel,
        double[] scales,
        double[] lambdas,
        double[] shifts,
        LabelScale labelScale,
        double validationLoss,
        double unbudgetedLoss,
        @Nullable NoiseMap noise,
        double @Nullable [] landmarks)
        implements Serializable {

    /** The same plan, with no λ below the given one. */
    public RegionPlan withLambdaFloor(double floor) {
        return new RegionPlan(
                kernel,
                scales,
                Arrays.stream(lambdas).map(lambda -> Math.max(lambda, floor)).toArray(),
                shifts,
                labelScale,
                validationLoss,
                unbudgetedLoss,
                noise,
                landmarks);
    }

    /** A plan for the papers' problem as it stands: no metric, and no label scale. */
    public static RegionPlan plain(Space space, Kernel kernel, double... lambdas) {
        return new RegionPlan(
                kernel,
                space.unitScales(),
                lambdas,
                new double[lambdas.length],
                LabelScale.CLASSES,
                Double.NaN,
                Double.NaN,
                null,
                null);
    }
}
