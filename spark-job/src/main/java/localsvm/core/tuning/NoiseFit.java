package localsvm.core.tuning;

import java.util.Arrays;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Points;
import localsvm.core.model.LabelScale;
import localsvm.core.model.NoiseMap;

/** Fits a {@link NoiseMap} to a region's held-out residuals. */
final class NoiseFit {
    private static final int ROWS_PER_ANCHOR = 40;
    private static final int MAX_ANCHORS = 64;
    /** Each anchor's level is shrunk towards the region's by this many rows' worth. */
    private static final double PRIOR_ROWS = 3;

    private NoiseFit() {}

    static NoiseMap fit(Space space, double[] scales, Rows rows, double[] residuals, LabelScale labelScale) {
        double[] size = Arrays.stream(residuals)
                .map(r -> labelScale.scale() * Math.min(Math.abs(r), labelScale.residualCap()))
                .toArray();
        double overall = Math.max(Stats.sum(size) / size.length, 1e-9 * labelScale.scale());
        Rows anchors = rows.head((int) Stats.clamp(rows.size() / (double) ROWS_PER_ANCHOR, 1, MAX_ANCHORS));
        Points points = new Points(space, scales, anchors.values);
        double[] share = new double[anchors.size()];
        double[] sum = new double[anchors.size()];
        double[] count = new double[anchors.size()];
        for (int i = 0; i < rows.size(); i++) {
            NoiseMap.shares(points, rows.values, i * rows.width, share);
            for (int k = 0; k < share.length; k++) {
                sum[k] += share[k] * size[i];
                count[k] += share[k];
            }
        }
        Arrays.setAll(sum, k -> (sum[k] + PRIOR_ROWS * overall) / (count[k] + PRIOR_ROWS));
        return new NoiseMap(anchors.values, sum);
    }
}
