package localsvm.core.global.fit;

import java.util.Arrays;
import localsvm.core.data.Hashing;
import localsvm.core.data.Holdout;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.linalg.Vectors;

/**
 * How many rows of a group count as one row's evidence: about m for m near-copies, and about 1 where a group's rows have
 * features of their own. It is the median, over the columns, of a score's cluster-robust variance over its plain one.
 */
final class DesignEffect {
    private static final int MAX_COLUMNS = 15;

    private final Design rows;

    /** By column and row: ±1, for the side of the median or by a hash of the category. */
    private final double[][] signs;

    DesignEffect(Design rows, Space space) {
        this.rows = rows;
        signs = Arrays.stream(Stats.thin(Stats.range(space.width()), MAX_COLUMNS))
                .mapToObj(j -> signs(rows.column(j, rows.size), j < space.numeric()))
                .toArray(double[][]::new);
    }

    private static double[] signs(double[] column, boolean numeric) {
        double median = Stats.median(column);
        double[] signs = Arrays.stream(column)
                .map(x -> (numeric ? x > median : Hashing.uniform((long) x, 0) < 0.5) ? 1 : -1)
                .toArray();
        double mean = Stats.sum(signs) / signs.length;
        return Arrays.stream(signs).map(sign -> sign - mean).toArray();
    }

    /** From each row's slope. */
    double of(double[] slope) {
        double[] ratios = new double[signs.length];
        double[] scores = new double[slope.length];
        for (int j = 0; j < ratios.length; j++) {
            double[] sign = signs[j];
            Arrays.setAll(scores, i -> slope[i] * sign[i]);
            ratios[j] = Holdout.varianceOfSum(rows.hash, scores) / (Double.MIN_NORMAL + Vectors.dot(scores, scores));
        }
        return Math.max(1, Stats.median(ratios));
    }
}
