package localsvm.core.region;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;

/** One step of hierarchical k-means: Lloyd's algorithm with two centres, a category counting as its one-hot code. */
final class TwoMeans {
    private static final int SAMPLE = 768;
    private static final int ITERATIONS = 8;

    private final Space space;
    private final Rows rows;

    private TwoMeans(Space space, Rows rows) {
        this.space = space;
        this.rows = rows;
    }

    /** The bisector of the two centres, unless the rows all agree. */
    static Optional<Split> bisector(Space space, Rows rows, int[] members) {
        return new TwoMeans(space, rows.select(Stats.thin(members, SAMPLE))).run();
    }

    private Optional<Split> run() {
        // Rows come in hash order, so alternate rows are a random start.
        boolean[] right = new boolean[rows.size()];
        for (int i = 0; i < right.length; i += 2) {
            right[i] = true;
        }
        Optional<Split> best = Optional.empty();
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            Optional<Split> next = between(right);
            if (next.isEmpty()) {
                break;
            }
            best = next;
            for (int i = 0; i < right.length; i++) {
                right[i] = next.get().margin(rows.values, i * rows.width) > 0;
            }
        }
        return best;
    }

    private Optional<Split> between(boolean[] right) {
        int onRight =
                (int) IntStream.range(0, right.length).filter(i -> right[i]).count();
        if (onRight == 0 || onRight == right.length) {
            return Optional.empty();
        }
        double[] difference = new double[space.numeric()];
        double[][] shares = IntStream.range(0, space.levels().length)
                .mapToObj(c -> new double[space.cuts(c) ? space.levels()[c] + 1 : 0])
                .toArray(double[][]::new);
        addMeans(right, onRight, difference, shares);
        double squaredNorm = squaredNorm(difference);
        for (int c = 0; c < shares.length; c++) {
            squaredNorm += squaredNorm(shares[c]) * space.mismatch()[c] / 2;
        }
        if (squaredNorm == 0) {
            return Optional.empty();
        }
        double norm = Math.sqrt(squaredNorm);
        float[][] tables = new float[shares.length][];
        Arrays.setAll(tables, c -> scaled(shares[c], space.mismatch()[c] / 2 / norm));
        Split through0 = new Split.Plane(scaled(difference, 1 / norm), tables, 0);
        return Optional.of(through0.moved(midpoint(through0, right, onRight)));
    }

    /** The right side's mean less the left's: of the numbers, and of each category's one-hot code. */
    private void addMeans(boolean[] right, int onRight, double[] difference, double[][] shares) {
        for (int i = 0; i < right.length; i++) {
            double share = right[i] ? 1.0 / onRight : -1.0 / (right.length - onRight);
            for (int j = 0; j < difference.length; j++) {
                difference[j] += share * rows.value(i, j);
            }
            for (int c = 0; c < shares.length; c++) {
                if (space.cuts(c)) {
                    shares[c][(int) rows.value(i, difference.length + c)] += share;
                }
            }
        }
    }

    private double midpoint(Split through0, boolean[] right, int onRight) {
        double midpoint = 0;
        for (int i = 0; i < right.length; i++) {
            midpoint +=
                    through0.margin(rows.values, i * rows.width) / (2 * (right[i] ? onRight : right.length - onRight));
        }
        return midpoint;
    }

    private static double squaredNorm(double[] vector) {
        double sum = 0;
        for (double entry : vector) {
            sum += entry * entry;
        }
        return sum;
    }

    private static float[] scaled(double[] vector, double factor) {
        float[] scaled = new float[vector.length];
        for (int j = 0; j < scaled.length; j++) {
            scaled[j] = (float) (vector[j] * factor);
        }
        return scaled;
    }
}
