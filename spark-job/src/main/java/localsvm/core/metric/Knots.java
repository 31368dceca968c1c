package localsvm.core.metric;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;

/** Where a feature's curves may bend. */
final class Knots {
    /** A curve reaches this many times the data's own range beyond it. Values further out are all alike. */
    private static final double REACH = 4;

    private Knots() {}

    /** Half are quantiles of the rows and half of the distinct values, so a mostly-zero column gets its share. */
    static double[] of(double[] values, int count) {
        double[] sorted = Stats.sorted(values);
        double[] distinct = IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                .mapToDouble(i -> sorted[i])
                .toArray();
        if (distinct.length <= 2) {
            return distinct;
        }
        double low = Math.min(Stats.quantileOfSorted(sorted, 0.01), Stats.quantileOfSorted(distinct, 0.3));
        double high = Math.max(Stats.quantileOfSorted(sorted, 0.99), Stats.quantileOfSorted(distinct, 0.7));
        double lowFence = low - REACH * (high - low);
        double highFence = high + REACH * (high - low);
        DoubleStream.Builder knots = DoubleStream.builder().add(lowFence).add(highFence);
        if (distinct.length <= 1.5 * count) {
            Arrays.stream(distinct).forEach(knots);
        } else {
            knots.add(low).add(high);
            for (int k = 0; k < count / 2; k++) {
                knots.add(Stats.quantileOfSorted(sorted, (k + 0.25) / (count / 2.0)));
                knots.add(Stats.quantileOfSorted(distinct, (k + 0.75) / (count / 2.0)));
            }
        }
        return knots.build()
                .filter(knot -> knot >= lowFence && knot <= highFence)
                .sorted()
                .distinct()
                .toArray();
    }
}
