package localsvm.core.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.kernel.KernelType;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.Fences;
import localsvm.core.model.Plan;
import localsvm.core.model.SharedTuning;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalDesignTest {
    private static final Settings QUICK = Settings.DEFAULTS.with(Catalog.EFFORT, 0.2);

    private final Random random = new Random(3);

    private Rows noisy(int count) {
        return Fit.labelled(
                Fit.uniformPoints(random, count, 4),
                x -> random.nextDouble() < 1 / (1 + Math.exp(-0.5 * x[0] - 0.3 * x[1])) ? 1 : 0);
    }

    @Test
    void noisyDataGetsLargeRegionsOnLandmarks() {
        Fit fit = Fit.train(QUICK, 2, noisy(6_000));

        assertThat(fit.regions()).hasSize(1);
        assertThat(fit.machine(0).plan().landmarks()).isNotNull();
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 11, 12, 13})
    void aFewClaimsDoNotWinExactRegionsByChance(int seed) {
        Random claims = new Random(seed);
        Rows rows = Fit.labelled(
                Fit.uniformPoints(claims, 6_000, 4),
                x -> claims.nextDouble() < 0.003 * Math.exp(x[0]) ? claims.nextExponential() : 0);

        Fit fit = Fit.train(QUICK.with(Catalog.LOSS, "tweedie"), 0, rows);

        assertThat(fit.plan().settings().landmarks()).isPositive();
    }

    @Test
    void whereTheGlobalMachineLeavesNothingFewLandmarksDo() {
        assertThat(Fit.train(Settings.DEFAULTS, 2, noisy(6_000))
                        .plan()
                        .settings()
                        .landmarks())
                .isEqualTo(64);
    }

    @Test
    void aWaveAcrossAFewOfManyColumnsIsFound() {
        double[][] points = Stream.generate(() ->
                        DoubleStream.generate(random::nextGaussian).limit(40).toArray())
                .limit(12_000)
                .toArray(double[][]::new);
        ToDoubleFunction<double[]> odds = x -> x[9] + 2 * Math.sin(1.2 * (x[0] + x[1] + x[2] + x[3] + x[4]));
        Fit fit = Fit.train(
                Settings.DEFAULTS,
                2,
                Fit.labelled(
                        Arrays.copyOf(points, 11_000),
                        x -> random.nextDouble() < 1 / (1 + Math.exp(-odds.applyAsDouble(x))) ? 1 : 0));

        double[] scores = fit.predict(Arrays.copyOfRange(points, 11_000, 12_000));

        assertThat(IntStream.range(0, scores.length)
                        .filter(i -> scores[i] * odds.applyAsDouble(points[11_000 + i]) > 0)
                        .count())
                .isGreaterThan(800);
    }

    /** Without the metric the error is over 0.1. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2, 4})
    void aMetricOutlivesBadLuckInTheFewRowsThatCheckIt(int seed) {
        Random draws = new Random(seed);
        ToDoubleFunction<double[]> wave = x -> Math.sin(x[0] + x[1] + x[2]);
        Rows rows = Fit.labelled(
                Fit.uniformPoints(draws, 1_200, 6), x -> wave.applyAsDouble(x) + 0.2 * draws.nextGaussian());
        Arrays.setAll(
                rows.label,
                i -> Holdout.NONE.inTenth(rows.hash[i]) ? 0.4 * rows.label[i] + draws.nextGaussian() : rows.label[i]);
        double[][] fresh = Fit.uniformPoints(draws, 1_000, 6);

        double[] scores = Fit.train(Settings.DEFAULTS, 0, rows).predict(fresh);

        double squares = IntStream.range(0, fresh.length)
                .mapToDouble(i -> Math.pow(scores[i] - wave.applyAsDouble(fresh[i]), 2))
                .sum();
        assertThat(Math.sqrt(squares / fresh.length)).isLessThan(0.09);
    }

    @Test
    void sharpDataKeepsSmallExactMachines() {
        Fit fit = Fit.train(
                QUICK,
                2,
                Fit.labelled(
                        Fit.uniformPoints(random, 4_000, 3),
                        x -> Math.sin(3 * x[0]) * Math.sin(3 * x[1]) * Math.sin(3 * x[2]) > 0 ? 1 : 0));

        assertThat(fit.regions())
                .hasSize(4)
                .allSatisfy(region ->
                        assertThat(region.machine().plan().landmarks()).isNull());
    }

    /** Forty letters. Two classes spell a word at a place of their own, with slips, and the third spells parts of the words. */
    private Rows spelt(int count) {
        double[] classes = random.ints(count, 0, 3).asDoubleStream().toArray();
        double[][] letters = new double[count][];
        for (int i = 0; i < count; i++) {
            letters[i] = random.ints(40, 0, 4).asDoubleStream().toArray();
            int first = classes[i] < 2 ? 6 * (int) classes[i] : 3 * random.nextInt(4);
            for (int j = first; j < first + (classes[i] < 2 ? 6 : 3); j++) {
                letters[i][j] = random.nextDouble() < 0.85 ? j % 4 : letters[i][j];
            }
        }
        return Rows.of(letters, classes);
    }

    @Test
    void fewRowsWithAPatternAcrossManyColumnsGetOneGaussianMachineThatFollowsThem() {
        FeatureSchema schema = new FeatureSchema(IntStream.range(0, 40)
                .mapToObj(j -> new FeatureSchema.Feature("letter" + j, List.of("a", "b", "c", "d")))
                .toList());
        Rows rows = spelt(1_200);
        Rows fresh = spelt(4_000);

        Fit fit = Fit.train(Settings.DEFAULTS, schema, 3, rows);
        Fit others = Fit.train(Settings.DEFAULTS.with(Catalog.KERNEL, "laplacian"), schema, 3, rows);

        assertThat(fit.regions()).hasSize(1);
        assertThat(fit.plan().features().global()).isNull();
        double[] scales = fit.plan().shared().scales();
        assertThat(Arrays.stream(scales, 0, 12).min().orElseThrow())
                .isGreaterThan(Arrays.stream(scales, 12, 40).max().orElseThrow());
        assertThat((double) errors(fit, fresh)).isLessThan(1.05 * errors(others, fresh));
        assertThat(others.machine(0).plan().kernel().type()).isEqualTo(KernelType.LAPLACIAN);
    }

    private static long errors(Fit fit, Rows rows) {
        ComposedPredictor predictor = fit.predictor();
        return IntStream.range(0, rows.size())
                .filter(i -> Stats.argMax(predictor.scores(rows.row(i))) != rows.label[i])
                .count();
    }

    @Test
    void whereRowsRepeatANewCopyIsRecalledAndOtherRowsLoseLittle() {
        ToDoubleFunction<double[]> truth = x -> x[0] + Math.sin(2 * x[1] * x[2]);
        double[][] points = Fit.uniformPoints(random, 2_000, 6);
        Rows once = Fit.labelled(points, x -> truth.applyAsDouble(x) + 0.5 * random.nextGaussian());
        Settings exact = Settings.DEFAULTS.with(Catalog.LANDMARKS, 0);
        Fit plain = Fit.train(exact, 0, once);
        Fit repeated = Fit.train(exact, 0, Rows.concat(once.width, List.of(once, once.head(400))));
        double[][] fresh = Fit.uniformPoints(random, 1_000, 6);

        assertThat(squaredResiduals(repeated, points, once.label))
                .isLessThan(0.5 * squaredResiduals(plain, points, once.label));
        assertThat(Math.hypot(0.5, repeated.error(fresh, truth)))
                .isLessThan(1.05 * Math.hypot(0.5, plain.error(fresh, truth)));
    }

    @Test
    void anExactRegionLeavesTheSharedTuningOnlyForALargeGain() {
        Rows rows = Fit.labelled(
                Fit.uniformPoints(random, 6_000, 4),
                x -> Math.sin(2 * x[0] * x[1] + x[2] * x[3]) + 0.3 * random.nextGaussian());
        Fit fit = Fit.train(QUICK.with(Catalog.LANDMARKS, 0).with(Catalog.REGION_SIZE, 300), 0, rows);
        SharedTuning shared = fit.plan().shared();
        Plan tooStiff = fit.plan().withShared(shared.withCost(shared.cost() / 16));
        Rows mapped = fit.plan().map(rows.merged());
        List<Rows> regions = fit.plan().regions().router().group(mapped).values().stream()
                .map(mapped::select)
                .toList();

        assertThat(regions)
                .hasSize(20)
                .allSatisfy(region ->
                        assertThat(cost(fit.plan(), region)).isCloseTo(shared.cost(), withinPercentage(1e-6)));
        assertThat(regions.stream().filter(region -> cost(tooStiff, region) > shared.cost() / 8))
                .hasSizeGreaterThan(10);
    }

    private static double cost(Plan plan, Rows region) {
        return 1
                / (2
                        * region.size()
                        * new RegionTuner(plan, region, () -> {})
                                .train(0, false)
                                .summary()
                                .lambda());
    }

    private static double squaredResiduals(Fit fit, double[][] points, double[] labels) {
        double[] scores = fit.predict(points);
        return IntStream.range(0, labels.length)
                .mapToDouble(i -> Math.pow(scores[i] - labels[i], 2))
                .sum();
    }

    @Test
    void aGivenRegionSizeIsKeptAndMostRegionsKeepTheSharedCost() {
        Fit fit = Fit.train(QUICK.with(Catalog.REGION_SIZE, 300), 2, noisy(3_000));
        double cost = fit.plan().shared().cost();

        assertThat(fit.regions())
                .hasSize(10)
                .allSatisfy(region ->
                        assertThat(region.machine().plan().landmarks()).isNull());
        assertThat(fit.regions())
                .filteredOn(region -> Math.abs(
                                2 * region.summary().lambda() * region.summary().distinctRows() * cost - 1)
                        < 1e-9)
                .hasSizeGreaterThanOrEqualTo(7);
    }

    @Test
    void thePureSettingHasNoOffset() {
        Fit fit = Fit.train(
                QUICK.with(Catalog.GLOBAL, "none"),
                0,
                Fit.labelled(Fit.uniformPoints(random, 600, 2), x -> 3 * x[0] + random.nextGaussian()));

        assertThat(fit.rows().get(0).offset).containsOnly(0);
        assertThat(fit.bounds(0.01).influenceBound()).isEqualTo(fit.bounds(0.01).localInfluenceBound());
    }

    /** With 20 distinct points and 200 landmarks among them, the landmarks span all that the exact machine can use. */
    @ParameterizedTest
    @ValueSource(strings = {"logistic", "pinball", "least-squares"})
    void landmarksThatSpanTheRowsGiveTheExactMachine(String loss) {
        double[][] distinct = Fit.uniformPoints(random, 20, 2);
        Rows rows = Fit.labelled(
                IntStream.range(0, 400).mapToObj(i -> distinct[i % 20]).toArray(double[][]::new),
                x -> x[0] + random.nextGaussian());
        Settings settings = Fit.PLAIN
                .with(Catalog.LOSS, loss)
                .with(Catalog.GAMMA, 1.0)
                .with(Catalog.LAMBDA, 0.01)
                .with(Catalog.TOL, 1e-9);
        Fit onLandmarks = Fit.train(settings.with(Catalog.LANDMARKS, 200), 0, rows);

        assertThat(onLandmarks.regions().get(0).summary().supportVectors()).isEqualTo(200);
        assertThat(onLandmarks.predict(distinct))
                .containsExactly(Fit.train(settings, 0, rows).predict(distinct), within(2e-3));
    }

    @Test
    void labelsThatAreAHundredTimesTooLargeAreIgnoredAndAHeavyTailIsNot() {
        Random random = new Random(4);
        double[][] points = Fit.uniformPoints(random, 1_500, 3);
        ToDoubleFunction<double[]> truth = x -> 3 + Math.sin(2 * x[0] * x[1] * x[2]);
        Rows clean = Fit.labelled(points, x -> truth.applyAsDouble(x) + 0.05 * random.nextGaussian());
        Rows wild = Rows.of(
                points,
                Arrays.stream(clean.label)
                        .map(y -> random.nextDouble() < 0.05 ? 100 * y : y)
                        .toArray());
        Settings settings = Settings.DEFAULTS.with(Catalog.EFFORT, 0.2);
        double[][] at = Fit.uniformPoints(random, 500, 3);

        Fit fit = Fit.train(settings, 0, wild);

        assertThat(fit.plan().fences()).isNotNull();
        assertThat(fit.error(at, truth))
                .isLessThan(1.15 * Fit.train(settings, 0, clean).error(at, truth));
        assertThat(Fences.of(
                        random.doubles(5_000).map(u -> Math.tan(Math.PI * u)).toArray()))
                .isEmpty();
    }
}
