package localsvm.core.global.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.global.Axis;
import localsvm.core.linalg.Vectors;

/**
 * Finds numbers that move together, such as this month's balance and last month's. What matters is often how far one
 * departs from the other, which is a strip too thin for a surface's grid. It reads no label.
 */
final class Differences {
    private static final int ROWS = 2_000;
    private static final int KNOT_ROWS = 10_000;
    private static final int MAX_NUMBERS = 128;
    private static final int MIN_VALUES = 20;
    private static final int PARTNERS = 4;
    private static final double MIN_RANK_CORRELATION = 0.5;

    private Differences() {}

    /** The differences of each of the given coordinates from its closest partners among them. */
    static List<Marginal> of(Design rows, int[] numbers, int knots) {
        if (numbers.length > MAX_NUMBERS) {
            return List.of();
        }
        int[] varied = Arrays.stream(numbers)
                .filter(j -> Arrays.stream(rows.column(j, ROWS))
                                .distinct()
                                .limit(MIN_VALUES)
                                .count()
                        == MIN_VALUES)
                .toArray();
        double[][] ranks = Arrays.stream(varied)
                .parallel()
                .mapToObj(j -> unitRanks(rows.column(j, ROWS)))
                .toArray(double[][]::new);
        return IntStream.range(0, varied.length)
                .boxed()
                .flatMap(a ->
                        partners(ranks, a).stream().map(b -> List.of(varied[Math.min(a, b)], varied[Math.max(a, b)])))
                .distinct()
                .toList()
                .parallelStream()
                .flatMap(pair -> difference(rows, pair.get(0), pair.get(1), knots).stream())
                .toList();
    }

    private static List<Integer> partners(double[][] ranks, int of) {
        double[] closeness = Arrays.stream(ranks)
                .mapToDouble(other -> Math.abs(Vectors.dot(ranks[of], other)))
                .toArray();
        return IntStream.range(0, ranks.length)
                .filter(other -> other != of && closeness[other] > MIN_RANK_CORRELATION)
                .boxed()
                .sorted(Comparator.comparingDouble(other -> -closeness[other]))
                .limit(PARTNERS)
                .toList();
    }

    /** Centred, and of length 1. Equal values share a rank. */
    private static double[] unitRanks(double[] values) {
        double[] sorted = Stats.sorted(values);
        double[] ranks = Arrays.stream(values)
                .map(value -> Arrays.binarySearch(sorted, value))
                .toArray();
        double mean = Stats.sum(ranks) / ranks.length;
        Arrays.setAll(ranks, i -> ranks[i] - mean);
        return Vectors.plus(new double[ranks.length], 1 / Math.sqrt(Vectors.dot(ranks, ranks)), ranks);
    }

    /** The line's slope is the median over pairs of rows (Theil and Sen). There is no difference if all rows lie on it. */
    private static Optional<Marginal> difference(Design rows, int coordinate, int other, int knots) {
        double[] y = rows.column(coordinate, KNOT_ROWS);
        double[] x = rows.column(other, KNOT_ROWS);
        double slope = Stats.median(IntStream.range(1, x.length)
                .filter(i -> x[i] != x[i - 1])
                .mapToDouble(i -> (y[i] - y[i - 1]) / (x[i] - x[i - 1]))
                .toArray());
        Axis.Difference difference = new Axis.Difference(other, slope, Stats.median(Vectors.plus(y, -slope, x)));
        double[] sorted = Stats.sorted(IntStream.range(0, x.length)
                .mapToDouble(i -> difference.of(y[i], x[i]))
                .toArray());
        return sorted[0] < sorted[sorted.length - 1]
                ? Optional.of(Marginal.of(coordinate, difference, sorted, Knots.ofCurve(knots)))
                : Optional.empty();
    }
}
