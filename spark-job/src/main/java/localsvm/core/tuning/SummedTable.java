package localsvm.core.tuning;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;

/**
 * A classifier's table with one row for each point and class, whose weight counts its cases. Any other weight, however large, belongs
 * to one case.
 */
public final class SummedTable {
    /** The share of the rows that may be repeated, or have a weight that is no count. */
    private static final double STRAY_SHARE = 0.02;

    private static final double WHOLE_TOLERANCE = 1e-3;

    /** Weights that are not whole numbers show their unit if the lightest row has at most so many cases. */
    private static final int MAX_LEAST_COUNT = 50;

    /** Counts that are often 0 are also often 1. Sums of amounts skip from 0 to many units. */
    private static final int MAX_ZEROS_PER_ONE = 4;

    private SummedTable() {}

    /** The weight of one case, if a sample of raw rows is such a table. */
    public static Optional<Float> unit(Rows sample) {
        if (sample.size() == 0
                || Arrays.stream(sample.weight).allMatch(weight -> weight == sample.weight[0])
                || Arrays.stream(sample.copies).filter(copies -> copies > 1).count() > STRAY_SHARE * sample.size()) {
            return Optional.empty();
        }
        double[] shared = Repeats.weightsAtSharedPoints(sample);
        if (Stats.sum(shared) <= sample.totalWeight() / 2) {
            return Optional.empty();
        }
        double[] sorted = Stats.sorted(sample.weight);
        return DoubleStream.concat(
                        IntStream.rangeClosed(1, MAX_LEAST_COUNT).mapToDouble(count -> sorted[0] / count),
                        DoubleStream.of(Stats.quantileOfSorted(sorted, STRAY_SHARE), commonDivisor(sorted)))
                .filter(unit -> unit > 0 && counts(sorted, unit, sorted.length - shared.length))
                .mapToObj(unit -> (float) unit)
                .max(Comparator.naturalOrder());
    }

    private static double commonDivisor(double[] weights) {
        return Arrays.stream(weights)
                .mapToObj(weight -> BigInteger.valueOf(Math.round(weight)))
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .doubleValue();
    }

    /** @param zeros the points at which only one class was counted */
    private static boolean counts(double[] weights, double unit, int zeros) {
        long fractions = Arrays.stream(weights)
                .filter(weight -> Math.abs(Math.IEEEremainder(weight / unit, 1)) > WHOLE_TOLERANCE)
                .count();
        long ones = Arrays.stream(weights)
                .filter(weight -> Math.round(weight / unit) == 1)
                .count();
        return fractions <= STRAY_SHARE * weights.length
                && zeros <= MAX_ZEROS_PER_ONE * ones + STRAY_SHARE * weights.length;
    }

    /** The rows, with each unit of weight as a case of its own. */
    public static Rows counted(Rows rows, float unit) {
        float[] heaviest = new float[rows.size()];
        Arrays.fill(heaviest, unit);
        return rows.with(heaviest, rows.hash);
    }
}
