package localsvm.core.global.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.global.Axis;
import localsvm.core.global.Grouping;
import localsvm.core.linalg.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * How one number is spread over its knots, and the features that a curve of it is built from. Each has a mean of 0.
 *
 * @param mass the share of the rows at each knot
 * @param ties the share that equals the knot exactly; 0 where that is only a few rows
 * @param waveCount how many features it gives to a pair
 */
record Marginal(Axis axis, double[] mass, double[] ties, Sentinels sentinels, int waveCount) {
    private static final int MIN_TIES = 8;
    private static final int SMOOTH_WAVES = 5;

    /** A wave can have one value at all of a few ordinary knots. */
    private static final double NO_SPREAD = 1e-14;

    /** From a column's sorted values, which must not all be equal. */
    static Marginal of(int coordinate, Axis.@Nullable Difference difference, double[] sorted, Knots knots) {
        return of(new Axis(coordinate, difference, knots.among(sorted)), sorted);
    }

    static Marginal of(Axis axis, double[] sorted) {
        double[] mass = new double[axis.knots().length];
        double[] ties = new double[mass.length];
        for (double value : sorted) {
            float position = axis.position(value);
            int knot = (int) position;
            mass[knot] += (knot + 1.0 - position) / sorted.length;
            mass[knot + 1] += (position - (double) knot) / sorted.length;
            int nearest = Math.round(position);
            ties[nearest] += value == axis.knots()[nearest] ? 1 : 0;
        }
        Arrays.setAll(ties, knot -> ties[knot] < MIN_TIES ? 0 : ties[knot] / sorted.length);
        return new Marginal(axis, mass, ties, Sentinels.among(sorted), mass.length - 1);
    }

    Marginal withWavesUpTo(int count) {
        return new Marginal(axis, mass, ties, sentinels, Math.min(count, waveCount));
    }

    /** For each knot, one of at most so many bins. They share the roots of the masses, so a frequent value gets its own. */
    int[] bins(int count) {
        double[] roots = Arrays.stream(mass).map(Math::sqrt).toArray();
        int[] bin = new int[mass.length];
        double below = 0;
        for (int knot = 0; knot < roots.length; knot++) {
            double share = roots[knot] / Stats.sum(roots);
            bin[knot] = roots.length <= count ? knot : Math.min(count - 1, (int) ((below + share / 2) * count));
            below += share;
        }
        return bin;
    }

    /** A straight line, smooth waves, a random walk, and a spike at each likely code. */
    Shape curve() {
        int knots = mass.length;
        List<double[]> features = new ArrayList<>(List.of(overOrdinary(k -> axis.knots()[k])));
        IntStream.Builder group = IntStream.builder().add(0);
        for (int wave = 1; wave <= Math.min(SMOOTH_WAVES, knots - 2); wave++) {
            features.add(wave(wave, 2));
            group.add(1);
        }
        for (int step = 1; step < knots && knots > 2; step++) {
            int from = step;
            features.add(centred(k -> k >= from ? Math.sqrt(2.0 / knots) : 0));
            group.add(2);
        }
        for (int knot = 0; knot < knots && knots > 3; knot++) {
            int at = knot;
            if (ties[knot] > 0 || sentinels.include(axis.knots()[knot])) {
                features.add(centred(k -> k == at ? 0.5 : 0));
                group.add(3);
            }
        }
        return new Shape(
                new Grouping.Whole(),
                new Axis[] {axis},
                features.toArray(double[][]::new),
                group.build().toArray());
    }

    /** Features for a pair, the smoothest and largest first. */
    double[][] waves() {
        return IntStream.rangeClosed(1, waveCount).mapToObj(k -> wave(k, 1)).toArray(double[][]::new);
    }

    /** More features for a pair: one for each sentinel, since a far value may be a real one, such as a bulk order. */
    List<double[]> spikes() {
        return IntStream.range(0, mass.length)
                .filter(knot -> sentinels.include(axis.knots()[knot]))
                .mapToObj(knot -> unit(k -> k == knot ? 1 : 0))
                .toList();
    }

    /** A feature that is 0 at the sentinels, whose place among the values means nothing. */
    private double[] overOrdinary(IntToDoubleFunction atKnot) {
        IntPredicate ordinary = k -> !sentinels.include(axis.knots()[k]);
        double[] shares = IntStream.range(0, mass.length)
                .mapToDouble(k -> ordinary.test(k) ? mass[k] : 0)
                .toArray();
        double mean =
                Vectors.dot(IntStream.range(0, mass.length).mapToDouble(atKnot).toArray(), shares) / Stats.sum(shares);
        return unit(k -> ordinary.test(k) ? atKnot.applyAsDouble(k) : mean);
    }

    private double[] wave(int frequency, int decay) {
        double[] wave =
                overOrdinary(k -> frequency == 1 ? k : StrictMath.cos(Math.PI * frequency * (k + 0.5) / mass.length));
        Arrays.setAll(wave, k -> wave[k] / Math.pow(frequency, decay));
        return wave;
    }

    private double[] centred(IntToDoubleFunction atKnot) {
        double[] values = IntStream.range(0, mass.length).mapToDouble(atKnot).toArray();
        double mean = Vectors.dot(values, mass);
        Arrays.setAll(values, k -> values[k] - mean);
        return values;
    }

    /** At unit spread, unless a rare value would then stand out by more than a few times. */
    private double[] unit(IntToDoubleFunction atKnot) {
        double[] values = centred(atKnot);
        double[] squares = Arrays.stream(values).map(value -> value * value).toArray();
        double size = Math.sqrt(Math.max(Vectors.dot(squares, mass), squares[Stats.argMax(squares)] / 16));
        Arrays.setAll(values, k -> size < NO_SPREAD ? 0 : values[k] / size);
        return values;
    }
}
