package localsvm.core.tuning;

import java.util.Arrays;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Points;
import localsvm.core.model.LabelScale;
import localsvm.core.model.NoiseMap;
import org.jspecify.annotations.Nullable;

/** Fits a {@link NoiseMap} to a region's held-out residuals. */
final class NoiseFit {
    private static final int ROWS_PER_ANCHOR = 40;
    private static final int MAX_ANCHORS = 64;
    /** Each anchor's level is shrunk towards the region's by this many rows' worth. */
    private static final double PRIOR_ROWS = 3;

    private NoiseFit() {}

    /** @param landmarks if given, the anchors are some of them, and otherwise some of the rows */
    static NoiseMap fit(
            Space space,
            double[] scales,
            Rows rows,
            double @Nullable [] landmarks,
            double[] residuals,
            LabelScale labelScale) {
        double[] size = Arrays.stream(residuals)
                .map(r -> labelScale.scale() * Math.min(Math.abs(r), labelScale.residualCap()))
                .toArray();
        double overall = Math.max(Stats.sum(size) / size.length, 1e-9 * labelScale.scale());
        int wanted = (int) Stats.clamp(rows.size() / (double) ROWS_PER_ANCHOR, 1, MAX_ANCHORS);
        double[] anchors = landmarks == null
                ? rows.head(wanted).values
                : Arrays.stream(Stats.thin(Stats.range(landmarks.length / rows.width), wanted))
                        .mapToObj(k -> Arrays.stream(landmarks, k * rows.width, (k + 1) * rows.width))
                        .flatMapToDouble(point -> point)
                        .toArray();
        Points points = new Points(space, scales, anchors);
        double[] share = new double[points.size()];
        double[] sum = new double[points.size()];
        double[] count = new double[points.size()];
        for (int i = 0; i < rows.size(); i++) {
            NoiseMap.shares(points, rows.values, i * rows.width, share);
            for (int k = 0; k < share.length; k++) {
                sum[k] += share[k] * size[i];
                count[k] += share[k];
            }
        }
        Arrays.setAll(sum, k -> (sum[k] + PRIOR_ROWS * overall) / (count[k] + PRIOR_ROWS));
        return new NoiseMap(anchors, sum);
    }
}
