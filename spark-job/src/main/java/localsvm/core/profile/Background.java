package localsvm.core.profile;

import java.util.Arrays;
import java.util.List;
import localsvm.core.columns.InputColumn;
import localsvm.core.data.Hashing;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.features.Scaler;
import localsvm.core.kernel.Points;

/**
 * Made-up rows that stand for the training data. Each cell is a quantile of its column, so the columns' distributions are
 * kept. The cells of one row take their ranks from several neighbouring rows, which keeps some of their dependence and
 * copies no row.
 */
final class Background {
    private static final int MAX_ROWS = 64;
    private static final int MIN_ROWS = 4;
    private static final int CELLS = 6_400;
    private static final int NEIGHBOURS = 8;

    private Background() {}

    static double[][] of(Histograms training, Rows sample, Scaler scaler) {
        List<InputColumn> columns = training.columns();
        int count = (int) Stats.clamp(CELLS / (double) columns.size(), MIN_ROWS, MAX_ROWS);
        int[][] donors = donors(scaler, sample, count);
        int[] place = Stats.order(Arrays.stream(scaler.source()).asLongStream().toArray());
        double[][] rows = new double[count][sample.width];
        for (int c = 0; c < columns.size(); c++) {
            InputColumn column = columns.get(c);
            long salt = place[column.first()];
            double[] keys = new double[sample.size()];
            Arrays.setAll(
                    keys,
                    i -> column.isMissing(sample.values, i * sample.width)
                            ? Double.MAX_VALUE
                            : sample.value(i, column.first()));
            double[] donated = new double[count];
            Arrays.setAll(donated, b -> keys[donors[b][Math.floorMod(Hashing.combine(salt, b), donors[b].length)]]);
            int[] ranked = Stats.order(donated);
            int[] quantiles = evenlySpaced(sample, Stats.order(keys), count);
            Bins bins = training.each().get(c).bins();
            for (int rank = 0; rank < count; rank++) {
                double[] row = rows[ranked[rank]];
                System.arraycopy(
                        sample.values,
                        quantiles[rank] * sample.width + column.first(),
                        row,
                        column.first(),
                        column.count());
                if (!column.categorical()) {
                    row[column.first()] = rounded(row[column.first()], bins);
                    // Of a date's other parts, the hour would give a row's time away to the second.
                    for (int j = column.first() + 1; j < column.first() + column.count(); j++) {
                        row[j] = Math.floor(row[j]);
                    }
                }
            }
        }
        return rows;
    }

    private static double rounded(double value, Bins bins) {
        double step = Bins.step(bins.high() - bins.low());
        return Stats.clamp(step == 0 ? value : Math.rint(value / step) * step, bins.low(), bins.high());
    }

    /** The rows at even steps through the given order, each counted with its copies. */
    static int[] evenlySpaced(Rows sample, int[] order, int count) {
        int[] picked = new int[count];
        double step = sample.totalCopies() / (double) count;
        long passed = 0;
        int next = 0;
        for (int i : order) {
            passed += sample.copies[i];
            while (next < count && (next + 0.5) * step <= passed) {
                picked[next++] = i;
            }
        }
        return picked;
    }

    private static int[][] donors(Scaler scaler, Rows sample, int count) {
        Rows points = scaler.apply(sample);
        Space space = scaler.space();
        Points index = new Points(space, space.unitScales(), points.values);
        float[] squared = new float[index.padded()];
        return Arrays.stream(evenlySpaced(sample, Stats.range(sample.size()), count))
                .mapToObj(seed -> {
                    index.squaredDistances(points.values, seed * points.width, squared);
                    int wanted = Math.min(NEIGHBOURS, sample.size());
                    return Arrays.copyOf(Stats.positionsOfLeast(squared, sample.size(), wanted), wanted);
                })
                .toArray(int[][]::new);
    }
}
