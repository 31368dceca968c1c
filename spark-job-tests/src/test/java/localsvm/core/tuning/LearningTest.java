package localsvm.core.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.Rows;
import localsvm.core.format.PlanCodec;
import localsvm.core.kernel.KernelType;
import localsvm.core.metric.Importances;
import localsvm.core.model.RegionSummary;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LearningTest {
    private final Random random = new Random(13);

    private static double wave(double[] x) {
        return Math.sin(2 * x[0]) * Math.cos(x[1]);
    }

    @ParameterizedTest
    @ValueSource(strings = {"kmeans", "tree"})
    void withCauchyNoiseTheDistanceToTheTruthFallsAsTheRowsGrow(String regionalizer) {
        Settings settings = Fit.PLAIN
                .with(Catalog.REGIONALIZER, regionalizer)
                .with(Catalog.REGIONS, 4)
                .with(Catalog.KERNEL, "gaussian")
                .with(Catalog.GAMMA, 1.0)
                .with(Catalog.LAMBDA_SCHEDULE, new double[] {0.02, 0.4});
        double[][] at = Fit.uniformPoints(random, 500, 2);
        double[] distance = IntStream.of(250, 1_500, 9_000)
                .mapToDouble(n -> Fit.train(
                                settings,
                                0,
                                Fit.labelled(
                                        Fit.uniformPoints(random, n, 2),
                                        x -> wave(x) + 0.5 * Math.tan(Math.PI * random.nextDouble())))
                        .error(at, LearningTest::wave))
                .toArray();

        assertThat(distance[1]).isLessThan(0.75 * distance[0]);
        assertThat(distance[2]).isLessThan(0.75 * distance[1]);
    }

    @Test
    void wildLabelsHardlyMoveTheDefaultModelAndHurtLeastSquares() {
        double[][] points = Fit.uniformPoints(random, 3_000, 3);
        double[][] at = Fit.uniformPoints(random, 2_000, 3);
        ToDoubleFunction<double[]> noisy = x -> 5 + wave(x) + 0.3 * new Random(Arrays.hashCode(x)).nextGaussian();
        Rows wild = Fit.labelled(points, x -> noisy.applyAsDouble(x) * (random.nextDouble() < 0.05 ? 100 : 1));
        double clean =
                Fit.train(Settings.DEFAULTS, 0, Fit.labelled(points, noisy)).error(at, noisy);

        assertThat(Fit.train(Settings.DEFAULTS, 0, wild).error(at, noisy)).isLessThan(1.1 * clean);
        assertThat(Fit.train(Settings.DEFAULTS.with(Catalog.LOSS, "least-squares"), 0, wild)
                        .error(at, noisy))
                .isGreaterThan(1.3 * clean);
    }

    @Test
    void farFromTheRowsLeastSquaresPredictsTheMeanAndTheDefaultLossTheMedian() {
        Rows skewed = Fit.labelled(Fit.uniformPoints(random, 600, 2), x -> -Math.log(random.nextDouble()));
        Settings gaussian = Settings.DEFAULTS.with(Catalog.METRIC, "none").with(Catalog.KERNEL, "gaussian");
        double[][] far = {{1e6, 1e6}};

        // An exponential variable has mean 1 and median ln 2.
        assertThat(Fit.train(gaussian.with(Catalog.LOSS, "least-squares"), 0, skewed)
                        .predict(far)[0])
                .isBetween(0.9, 1.1);
        assertThat(Fit.train(gaussian, 0, skewed).predict(far)[0]).isBetween(0.6, 0.8);
    }

    @Test
    void theMetricFindsTheColumnsThatMatter() {
        Rows rows = Fit.labelled(Fit.uniformPoints(random, 2_000, 10), x -> wave(x) + 0.1 * random.nextGaussian());
        double[][] at = Fit.uniformPoints(random, 500, 10);
        ToDoubleFunction<String> error = metric -> Fit.train(Settings.DEFAULTS.with(Catalog.METRIC, metric), 0, rows)
                .error(at, LearningTest::wave);
        Fit learned = Fit.train(Settings.DEFAULTS, 0, rows);
        double[] importances = Importances.of(
                learned.plan().features(), rows, learned.plan().space().unitScales(), 1);
        double plain = error.applyAsDouble("none");

        assertThat(learned.error(at, LearningTest::wave)).isLessThan(0.3 * plain);
        assertThat(error.applyAsDouble("local")).isLessThan(0.7 * plain);
        assertThat(importances[0] + importances[1]).isGreaterThan(0.7);
    }

    @Test
    void aSignalInTheGapBetweenTwoCloseNumbersIsFoundAndSaved() {
        double[][] points = Stream.generate(() -> {
                    double balance = Math.exp(random.nextGaussian());
                    return new double[] {balance, 3 * balance + 0.01 * random.nextGaussian(), random.nextDouble()};
                })
                .limit(2_500)
                .toArray(double[][]::new);
        ToDoubleFunction<double[]> truth = x -> Math.tanh(100 * Math.abs(x[1] - 3 * x[0]));
        double[][] fresh = Arrays.copyOfRange(points, 2_000, 2_500);

        Fit fit = Fit.train(
                Settings.DEFAULTS.with(Catalog.EFFORT, 0.1),
                0,
                Fit.labelled(Arrays.copyOf(points, 2_000), x -> truth.applyAsDouble(x) + 0.1 * random.nextGaussian()));
        Fit saved = new Fit(PlanCodec.decode(PlanCodec.encode(fit.plan())), fit.rows(), fit.regions());

        assertThat(fit.error(fresh, truth)).isLessThan(0.08);
        assertThat(saved.predict(fresh)).isEqualTo(fit.predict(fresh));
    }

    @Test
    void eachRegionPicksItsOwnKernel() {
        Rows rows = Fit.labelled(
                Fit.uniformPoints(random, 600, 1),
                x -> (x[0] < 0 ? 3 * x[0] : Math.sin(9 * x[0])) + 0.05 * random.nextGaussian());
        Fit fit = Fit.train(
                Fit.PLAIN
                        .with(Catalog.KERNEL, "linear,gaussian")
                        .with(Catalog.GAMMA, 30.0)
                        .with(Catalog.LAMBDA, 0.01)
                        .with(Catalog.REGIONS, 4)
                        .with(Catalog.OVERLAP, 0.0)
                        .with(Catalog.REGIONALIZER, "tree"),
                0,
                rows);

        assertThat(fit.regions().get(0).summary().kernel()).isEqualTo(KernelType.LINEAR);
        assertThat(fit.regions().get(3).summary().kernel()).isEqualTo(KernelType.GAUSSIAN);
    }

    @Test
    void aFewFrequentCasesAreLearnedThoughNoNeighbourHelps() {
        Rows rows = Fit.labelled(
                Stream.generate(() -> new double[] {random.nextInt(2), random.nextInt(2)})
                        .limit(400)
                        .toArray(double[][]::new),
                x -> x[0] == x[1] ? 1 : 0);

        assertThat(Arrays.stream(Fit.train(Settings.DEFAULTS, 2, rows)
                                .predict(new double[][] {{0, 0}, {0, 1}, {1, 0}, {1, 1}}))
                        .map(Math::signum)
                        .toArray())
                .containsExactly(1, -1, -1, 1);
    }

    @Test
    void aRegionThatRunsOutOfPassesSaysSo() {
        Rows rows = Fit.labelled(Fit.uniformPoints(random, 300, 2), x -> random.nextInt(2));
        RegionSummary region = Fit.train(
                        Fit.PLAIN
                                .with(Catalog.KERNEL, "gaussian")
                                .with(Catalog.GAMMA, 0.1)
                                .with(Catalog.LAMBDA, 1e-9)
                                .with(Catalog.MAX_ITER, 1),
                        2,
                        rows)
                .regions()
                .get(0)
                .summary();

        assertThat(region.converged()).isFalse();
        assertThat(region.dualityGap()).isGreaterThan(1e-3).isFinite();
    }
}
