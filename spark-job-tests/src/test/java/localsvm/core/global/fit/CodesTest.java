package localsvm.core.global.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Objects;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.global.Grouping;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Test;

/** Numbers whose values each have an effect of their own. */
class CodesTest {
    private static final int CODES = 200;
    private static final int ROWS_PER_CODE = 30;

    private final Random random = new Random(1);
    private final double[] effects = Stream.generate(random::nextGaussian)
            .limit(CODES)
            .mapToDouble(x -> x)
            .toArray();

    private double byCode(double[] x) {
        return effects[(int) x[0]] + x[1];
    }

    private double[][] points(int count) {
        return points(count, 1);
    }

    private double[][] points(int count, int others) {
        return Stream.generate(() -> IntStream.rangeClosed(0, others)
                        .mapToDouble(j -> j == 0 ? random.nextInt(CODES) : random.nextGaussian())
                        .toArray())
                .limit(count)
                .toArray(double[][]::new);
    }

    private Fit fit(Settings settings, ToDoubleFunction<double[]> truth) {
        return Fit.train(
                settings.with(Catalog.EFFORT, 0.1),
                0,
                Fit.labelled(points(CODES * ROWS_PER_CODE), x -> truth.applyAsDouble(x) + random.nextGaussian()));
    }

    private static boolean hasTable(Fit fit) {
        return Objects.requireNonNull(fit.plan().features().global()).machine().kernels().get(0).terms().stream()
                .anyMatch(term -> term.cells() instanceof Grouping.Values);
    }

    @Test
    void eachCodeIsLearnedAboutAsWellAsItsOwnRowsAllow() {
        Fit fit = fit(Settings.DEFAULTS, this::byCode);

        assertThat(hasTable(fit)).isTrue();
        assertThat(fit.error(points(1_000), this::byCode)).isLessThan(1.25 / Math.sqrt(ROWS_PER_CODE));
    }

    @Test
    void eachCodeGetsASlopeOfItsOwn() {
        ToDoubleFunction<double[]> truth =
                x -> 2 * effects[(int) x[0]] + effects[CODES - 1 - (int) x[0]] * x[1] + x[2] + x[3] * x[4];

        Fit fit = Fit.train(
                Settings.DEFAULTS.with(Catalog.EFFORT, 0.1),
                0,
                Fit.labelled(points(CODES * ROWS_PER_CODE, 6), x -> truth.applyAsDouble(x) + random.nextGaussian()));

        // A level and a slope from 30 rows err by 0.2, and without the slopes the error is 0.64.
        assertThat(fit.error(points(1_000, 6), truth)).isLessThan(0.4);
    }

    @Test
    void aSmoothEffectOfWholeNumbersGetsOnlyItsCurve() {
        Fit fit = fit(Settings.DEFAULTS, x -> x[0] / 50 + x[1]);

        assertThat(hasTable(fit)).isFalse();
        assertThat(fit.predict(new double[][] {{100.5, 0}})[0]).isCloseTo(2, within(0.15));
    }

    @Test
    void aRuleLeavesNoRoomForCodes() {
        assertThat(hasTable(fit(Settings.DEFAULTS.withText(Catalog.INCREASING, "x1"), this::byCode)))
                .isFalse();
    }
}
