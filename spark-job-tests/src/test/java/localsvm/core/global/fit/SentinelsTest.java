package localsvm.core.global.fit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.Stats;
import localsvm.core.global.Axis;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Numbers in which a far value stands for "unknown". */
class SentinelsTest {
    private static final double UNKNOWN = -999;

    private static double[] with(DoubleStream ordinary, int copies, double... far) {
        return Stats.sorted(DoubleStream.concat(
                        ordinary,
                        Arrays.stream(far)
                                .flatMap(value ->
                                        DoubleStream.generate(() -> value).limit(copies)))
                .toArray());
    }

    private static DoubleStream normal(long seed) {
        return DoubleStream.generate(new Random(seed)::nextGaussian).limit(2_000);
    }

    @Property(tries = 30, seed = "1")
    void farValuesThatRowsShareAreFoundAndLeaveTheOtherKnotsAlone(
            @ForAll long seed, @ForAll @IntRange(min = 8, max = 3_000) int copies) {
        double[] sorted = with(normal(seed), copies, -99, -98, 50);
        double[] plain = with(normal(seed), 0);

        assertThat(Sentinels.among(sorted).ordinary(sorted)).containsExactly(plain);
        assertThat(Knots.ofCurve(12).among(sorted))
                .containsExactly(with(Arrays.stream(Knots.ofCurve(12).among(plain)), 1, -99, -98, 50));
    }

    @Property(tries = 30, seed = "2")
    void aHeavyTailHasNone(@ForAll long seed) {
        double[] sorted = with(normal(seed).map(z -> Math.exp(3 * z)), 0);

        assertThat(Sentinels.among(sorted).ordinary(sorted)).containsExactly(sorted);
    }

    @Test
    void wavesStayFiniteOnTwoOrdinaryKnots() {
        double[] sorted = with(IntStream.range(-20_000, 16).mapToDouble(i -> Math.max(0, i)), 10, -999, 999);

        Marginal number = Marginal.of(new Axis(0, null, new double[] {-999, 0, 15, 999}), sorted);

        assertThat(Arrays.stream(number.waves()).flatMapToDouble(Arrays::stream))
                .allMatch(Double::isFinite);
    }

    private static double[][] points(Random random, int count) {
        return Stream.generate(
                        () -> DoubleStream.generate(() -> random.nextInt(10) == 0 ? UNKNOWN : random.nextGaussian())
                                .limit(6)
                                .toArray())
                .limit(count)
                .toArray(double[][]::new);
    }

    private static double known(double value) {
        return value == UNKNOWN ? 0 : value;
    }

    private static Fit fit(Settings settings, ToDoubleFunction<double[]> truth) {
        Random random = new Random(3);
        return Fit.train(
                settings.with(Catalog.EFFORT, 0.1),
                0,
                Fit.labelled(points(random, 6_000), x -> truth.applyAsDouble(x) + random.nextGaussian()));
    }

    @Test
    void aProductOfSuchColumnsIsLearned() {
        ToDoubleFunction<double[]> truth =
                x -> known(x[0]) * known(x[1]) + known(x[2]) * known(x[4]) + known(x[5]) + (x[3] == UNKNOWN ? 1 : 0);

        assertThat(fit(Settings.DEFAULTS, truth).error(points(new Random(4), 2_000), truth))
                .isLessThan(0.15);
    }

    @Test
    void farValuesThatAreRealEachKeepTheirOwnSlope() {
        Random random = new Random(6);
        double[][] orders = Stream.generate(() -> new double[] {
                    random.nextInt(16) == 0 ? 200 * random.nextInt(1, 4) : random.nextInt(1, 21),
                    random.nextDouble(1, 10)
                })
                .limit(3_000)
                .toArray(double[][]::new);

        Fit fit = Fit.train(
                Settings.DEFAULTS.with(Catalog.EFFORT, 0.1),
                0,
                Fit.labelled(orders, x -> x[0] * x[1] + random.nextGaussian()));

        assertThat(fit.error(new double[][] {{200, 2}, {200, 9}, {600, 2}, {600, 9}}, x -> x[0] * x[1]))
                .isLessThan(20);
    }

    @Test
    void aRuleHoldsAcrossThem() {
        Fit fit = fit(Settings.DEFAULTS.withText(Catalog.INCREASING, "x1"), x -> known(x[0]) * (2 + known(x[1])));

        for (double[] point : points(new Random(5), 50)) {
            double[][] along = DoubleStream.of(-2_000, UNKNOWN, -500, -3, -1, 0, 1, 3, 500)
                    .mapToObj(value -> DoubleStream.concat(
                                    DoubleStream.of(value), Arrays.stream(point).skip(1))
                            .toArray())
                    .toArray(double[][]::new);
            assertThat(fit.predict(along)).isSorted();
        }
    }
}
