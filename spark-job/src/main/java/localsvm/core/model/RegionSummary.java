package localsvm.core.model;

import java.io.Serializable;
import java.util.List;
import localsvm.core.kernel.KernelType;

/**
 * What the driver knows of a trained region. Where there are several main outputs, the norm and the gap are the largest.
 *
 * @param rows the input rows in the region, borrowed ones included
 * @param weight their total weight, the n of the objective
 * @param sampled whether the region overflowed and was trained on a reweighted sample
 * @param quantileSensitivity the largest ‖f‖ + ℓ/(2λ) of the quantile machines, or 0 if there are none
 * @param machineBytes about what the machine takes in memory
 * @param offsetCurvature the sums of {@link OffsetCurvature}; none unless the global machine caps leverages
 */
public record RegionSummary(
        int id,
        long rows,
        int distinctRows,
        double weight,
        int supportVectors,
        KernelType kernel,
        double gamma,
        double lambda,
        double labelScale,
        double rkhsNorm,
        double quantileSensitivity,
        double validationLoss,
        double unbudgetedLoss,
        double dualityGap,
        boolean converged,
        boolean sampled,
        boolean simd,
        long machineBytes,
        List<Double> offsetCurvature)
        implements Serializable {

    /** The weight that dilutes an added row. A sample has none, since the row can displace and reweight the others. */
    public double dilutingWeight() {
        return sampled ? 0 : weight;
    }

    /** The share of the region's mass that added rows can change. */
    public double shareOf(double addedWeight) {
        return addedWeight / (dilutingWeight() + addedWeight);
    }
}
