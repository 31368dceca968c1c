package localsvm.core.metric;

import java.util.Arrays;
import java.util.List;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.linalg.Vectors;

/**
 * Finds columns, such as a latitude and a longitude, in which near rows share their residuals. The global machine has taken the coarse part
 * of such an effect, and a probe across all the columns cannot see the rest, so its gradient would never lead there.
 */
final class FineStructure {
    /** On each side of a row. */
    private static final int NEIGHBOURS = 8;

    private static final int RANK_BITS = 16;
    private static final double MIN_STANDARD_ERRORS = 5;
    private static final double MIN_GAIN = 0.005;

    /** The favoured coordinates add this many times as much to a squared distance as all the others. */
    private static final double DOMINANCE = 10;

    private final Rows rows;
    private final int numeric;
    private final double[][] residuals;

    /** @param residuals by output, for each of the rows */
    FineStructure(Rows rows, int numeric, double[][] residuals) {
        this.rows = rows;
        this.numeric = numeric;
        this.residuals = residuals;
    }

    /** The scales, changed so that the best of the suspected sets of coordinates makes most of a distance, if it gains. */
    double[] favour(double[] scales, List<List<Integer>> suspects) {
        double[] gains = suspects.parallelStream().mapToDouble(this::gain).toArray();
        if (gains.length == 0 || gains[Stats.argMax(gains)] < MIN_GAIN) {
            return scales;
        }
        List<Integer> best = suspects.get(Stats.argMax(gains));
        double own = best.stream().mapToDouble(j -> scales[j] * scales[j]).sum();
        double factor = Math.sqrt(Math.max(1, DOMINANCE * (Vectors.dot(scales, scales) - own) / own));
        double[] favoured = scales.clone();
        best.forEach(j -> favoured[j] *= factor);
        return favoured;
    }

    /** The share of the residuals' variance that their neighbours' explain, or 0 if chance could give it. */
    private double gain(List<Integer> coordinates) {
        int[] order = alongCurve(coordinates);
        int[] fold = Arrays.stream(order).map(i -> Holdout.fold(rows.hash[i])).toArray();
        double products = 0;
        double squaredProducts = 0;
        double ownSquares = 0;
        double nearSquares = 0;
        for (double[] output : residuals) {
            double[] own = Arrays.stream(order)
                    .mapToDouble(i -> rows.weight[i] * output[i])
                    .toArray();
            double mean = Stats.sum(own) / own.length;
            Arrays.setAll(own, i -> own[i] - mean);
            for (int i = 0; i < own.length; i++) {
                double near = 0;
                for (int k = Math.max(0, i - NEIGHBOURS); k < Math.min(own.length, i + NEIGHBOURS + 1); k++) {
                    // What one group or period shares is of no use for new ones.
                    near += fold[k] == fold[i] ? 0 : own[k];
                }
                products += own[i] * near;
                squaredProducts += own[i] * near * own[i] * near;
                ownSquares += own[i] * own[i];
                nearSquares += near * near;
            }
        }
        return products > MIN_STANDARD_ERRORS * Math.sqrt(2 * squaredProducts)
                ? products * products / ownSquares / nearSquares
                : 0;
    }

    /** The rows by their level of any category, and then along Morton's curve through the numbers' ranks. */
    private int[] alongCurve(List<Integer> coordinates) {
        long[] keys = new long[rows.size()];
        for (int a = 0; a < coordinates.size(); a++) {
            double[] values = rows.column(coordinates.get(a));
            if (coordinates.get(a) < numeric) {
                interleaveRanks(values, a, keys);
            } else {
                Arrays.setAll(keys, i -> keys[i] | ((long) values[i] << (2 * RANK_BITS)));
            }
        }
        return Stats.order(keys);
    }

    /** Into the keys' even bits, or their odd ones. Equal values share a rank. */
    private static void interleaveRanks(double[] values, int firstBit, long[] keys) {
        int[] order = Stats.order(values);
        long rank = 0;
        for (int k = 0; k < order.length; k++) {
            rank = k > 0 && values[order[k]] == values[order[k - 1]] ? rank : ((long) k << RANK_BITS) / order.length;
            for (int bit = 0; bit < RANK_BITS; bit++) {
                keys[order[k]] |= (rank >> bit & 1) << (2 * bit + firstBit);
            }
        }
    }
}
