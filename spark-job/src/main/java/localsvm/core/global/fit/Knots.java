package localsvm.core.global.fit;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;

/**
 * Where a number's knots go.
 *
 * @param outerShare of the rows, beyond each end of the central range
 * @param outwards from 0, for knots at even ranks, to 1, for Chebyshev's, which crowd towards the ends
 * @param tails whether the extremes and likely codes get knots too
 * @param maxValues up to so many distinct values each get a knot, given rows enough
 */
record Knots(int count, double outerShare, double outwards, boolean tails, int maxValues) {
    /** A curve follows a tail for this many times the central range. Values further out are all alike. */
    private static final double REACH = 4;

    /** A value that this share of the rows has may be a code, such as −1 for never, and gets knots of its own. */
    private static final double CODE_SHARE = 0.01;

    private static final int MAX_VALUE_KNOTS = 128;
    private static final int ROWS_PER_VALUE = 100;
    private static final double OUTER_SHARE = 0.01;

    /** Past so many rows, a pair's grid is refined. The rows beyond its ends then stay as few as they are here. */
    private static final double REFINED_FROM_ROWS = 1 << 17;

    /** For one output. A surface takes memory as the fourth power of its knots, and each output has its own. */
    private static final double MAX_REFINEMENT = 1.75;

    static Knots ofCurve(int count) {
        return new Knots(count, OUTER_SHARE, 0, true, MAX_VALUE_KNOTS);
    }

    /** For a curve whose knots its pairs have too, which cannot bear one for each of many values. */
    static Knots ofSharedCurve(int count) {
        return new Knots(count, OUTER_SHARE, 0, true, 0);
    }

    /**
     * The grid of a pair, in data of so many rows in all. More rows cannot take out a fixed grid's error, most of which
     * is in the wide outer cells. So knots are added as n^(1/5), and go outwards as far as leaves the middle no coarser.
     */
    static Knots ofPair(int count, double allRows, int outputs) {
        double most = Math.max(1, MAX_REFINEMENT / StrictMath.pow(outputs, 0.25));
        double refinement = Stats.clamp(StrictMath.pow(allRows / REFINED_FROM_ROWS, 0.2), 1, most);
        int refined = (int) (count * refinement);
        double ratio = refined / (double) count;
        return new Knots(
                refined,
                OUTER_SHARE / StrictMath.pow(ratio, 5),
                Math.min(1, (ratio - 1) / (Math.PI / 2 - 1)),
                false,
                0);
    }

    /** One at each sentinel, and the rest as if those were not there. */
    double[] among(double[] sorted) {
        Sentinels sentinels = Sentinels.among(sorted);
        return DoubleStream.concat(
                        Arrays.stream(sorted).filter(sentinels::include),
                        Arrays.stream(amongOrdinary(sentinels.ordinary(sorted))))
                .map(knot -> knot + 0.0)
                .sorted()
                .distinct()
                .toArray();
    }

    /** Spaced in a rank that counts a repeated value by the root of its rows, so ties leave knots for the rest. */
    private double[] amongOrdinary(double[] sorted) {
        int[] starts = IntStream.rangeClosed(0, sorted.length)
                .filter(i -> i == 0 || i == sorted.length || sorted[i] != sorted[i - 1])
                .toArray();
        int distinct = starts.length - 1;
        if (distinct <= Math.min(count, 3)) {
            return IntStream.range(0, distinct)
                    .mapToDouble(k -> sorted[starts[k]])
                    .toArray();
        }
        double cap = sorted.length / (double) count;
        double[] rank = new double[distinct];
        double total = 0;
        for (int k = 0; k < distinct; k++) {
            double rows = Math.min(cap, Math.pow(starts[k + 1] - starts[k], 0.75));
            rank[k] = total + rows / 2;
            total += rows;
        }
        double all = total;
        IntToDoubleFunction value = k -> sorted[starts[Math.min(distinct - 1, k < 0 ? -k - 1 : k)]];
        DoubleUnaryOperator quantile = level -> value.applyAsDouble(Arrays.binarySearch(rank, level * all));
        double low = Math.min(quantile.applyAsDouble(outerShare), value.applyAsDouble(distinct / 4));
        double high =
                Math.max(quantile.applyAsDouble(1 - outerShare), value.applyAsDouble(distinct - 1 - distinct / 4));
        DoubleStream.Builder knots = DoubleStream.builder().add(low).add(high);
        // Values that many rows share, such as round amounts, may each have an effect of their own.
        if (distinct <= count || (distinct <= maxValues && distinct * ROWS_PER_VALUE <= sorted.length)) {
            IntStream.range(0, distinct).mapToDouble(value).forEach(knots);
        } else {
            IntStream.range(1, count - 1).forEach(k -> knots.add(quantile.applyAsDouble(level(k / (count - 1.0)))));
        }
        if (tails) {
            knots.add(quantile.applyAsDouble(0.002)).add(quantile.applyAsDouble(0.998));
            knots.add(sorted[0]).add(sorted[sorted.length - 1]);
            for (int k = 0; k < distinct; k++) {
                if (starts[k + 1] - starts[k] >= Math.max(cap, CODE_SHARE * sorted.length)) {
                    // A neighbour on each side keeps a code's effect to itself.
                    knots.add(value.applyAsDouble(Math.max(0, k - 1)))
                            .add(value.applyAsDouble(k))
                            .add(value.applyAsDouble(k + 1));
                }
            }
        }
        return knots.build()
                .map(knot -> Stats.clamp(knot, low - REACH * (high - low), high + REACH * (high - low)) + 0.0)
                .sorted()
                .distinct()
                .toArray();
    }

    private double level(double even) {
        return even + outwards * ((1 - StrictMath.cos(Math.PI * even)) / 2 - even);
    }
}
