package localsvm.core.global.fit;

import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.global.Grouping;

/** Finds the numbers that stand for categories, such as postal codes. */
final class Codes {
    private static final int ROWS_PER_CODE = 5;

    /** Neighbouring values must differ by this many times their noise, in variance. */
    private static final double MIN_SIGNAL = 3;

    /** And by this share of what any two values differ by. */
    private static final double MIN_ROUGHNESS = 0.5;

    private Codes() {}

    /** A cell for each value that several rows share, if there are any. */
    static Optional<Grouping> shared(int coordinate, double[] sorted) {
        double[] shared = IntStream.range(ROWS_PER_CODE - 1, sorted.length)
                .filter(i -> sorted[i] == sorted[i - ROWS_PER_CODE + 1]
                        && (i == sorted.length - 1 || sorted[i + 1] > sorted[i]))
                .mapToDouble(i -> sorted[i] + 0.0)
                .toArray();
        return shared.length == 0
                ? Optional.empty()
                : Optional.of(new Grouping.Values(coordinate, Stats.narrowed(shared)));
    }

    /** Whether the values have effects, and neighbours are hardly more alike than any two (von Neumann, 1941). */
    static boolean unordered(Design rows, Grouping values, Likelihood fit) {
        int[] cell = rows.cells(values);
        double[] scores = fit.scores();
        double[] precision = new double[values.count() + 1];
        double[] sum = new double[precision.length];
        for (int i = 0; i < cell.length; i++) {
            precision[cell[i]] += fit.curvature()[i];
            sum[cell[i]] += fit.curvature()[i] * scores[i] + fit.slope()[i];
        }
        int[] seen =
                IntStream.range(0, values.count()).filter(k -> precision[k] > 0).toArray();
        double mean = Stats.sum(sum) / Stats.sum(precision);
        double ofNeighbours = 0;
        double ofAll = 0;
        for (int k = 1; k < seen.length; k++) {
            double before = sum[seen[k - 1]] / precision[seen[k - 1]] - mean;
            double effect = sum[seen[k]] / precision[seen[k]] - mean;
            double noise = 1 / precision[seen[k - 1]] + 1 / precision[seen[k]];
            ofNeighbours += (effect - before) * (effect - before) / noise;
            ofAll += (effect * effect + before * before) / noise;
        }
        return ofNeighbours > Math.max(MIN_SIGNAL * seen.length, MIN_ROUGHNESS * ofAll);
    }
}
