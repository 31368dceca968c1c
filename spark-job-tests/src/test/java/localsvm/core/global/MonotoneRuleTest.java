package localsvm.core.global;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.linalg.Vectors;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.tuning.MonotoneColumns;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class MonotoneRuleTest {
    @Property(tries = 12, seed = "1")
    void thePredictionIsMonotoneEverywhereEvenWhereTheDataIsNot(
            @ForAll long seed, @ForAll @IntRange(max = 2) int task) {
        Random random = new Random(seed);
        Rows rows = Fit.labelled(Fit.uniformPoints(random, 400, 3), x -> {
            double y =
                    x[0] + Math.sin(4 * x[0]) - x[1] * x[2] - x[1] + Math.cos(2 * x[2]) + 0.5 * random.nextGaussian();
            return task == 0 ? y : task == 1 ? (y > 0 ? 1 : 0) : Math.floor(Math.exp(y / 3));
        });
        Settings settings = Settings.DEFAULTS
                .with(Catalog.LOSS, task == 2 ? "poisson" : "logistic")
                .with(Catalog.REGIONS, 3)
                .with(Catalog.EFFORT, 0.1)
                .withText(Catalog.INCREASING, "x1")
                .withText(Catalog.DECREASING, "x2");
        Fit fit = Fit.train(settings, task == 1 ? 2 : 0, rows);
        double[] values = DoubleStream.concat(random.doubles(200, -3, 3), DoubleStream.of(-1e12, 1e12))
                .sorted()
                .toArray();

        for (double[] x : Fit.uniformPoints(random, 5, 3)) {
            double[] rising = fit.predict(Arrays.stream(values)
                    .mapToObj(v -> new double[] {v, x[1], x[2]})
                    .toArray(double[][]::new));
            double[] falling = fit.predict(Arrays.stream(values)
                    .mapToObj(v -> new double[] {x[0], -v, x[2]})
                    .toArray(double[][]::new));
            assertThat(rising).isSorted();
            assertThat(falling).isSorted();
            assertThat(rising[rising.length - 1] - rising[0]).isGreaterThan(0.5);
        }
    }

    @Property(tries = 1, seed = "3")
    void aTableOfFewDistinctPointsTakesARule(@ForAll long seed) {
        Random random = new Random(seed);
        double[][] points = IntStream.range(0, 4_000)
                .mapToObj(i -> new double[] {i % 20, Math.floorDiv(i, 20) % 10})
                .toArray(double[][]::new);
        Rows rows = Fit.labelled(points, x -> x[0] + 5 * random.nextGaussian() > 10 ? 1 : 0);

        Fit fit = Fit.train(Settings.DEFAULTS.with(Catalog.EFFORT, 0.1).withText(Catalog.INCREASING, "x1"), 2, rows);

        assertThat(fit.predict(Arrays.copyOf(points, 20))).isSorted();
    }

    @Property(tries = 1, seed = "4")
    void anotherColumnMakesUpForWhatARuleForbids(@ForAll long seed) {
        Random random = new Random(seed);
        double[][] points = IntStream.range(0, 3_000)
                .mapToObj(i -> new double[] {i % 3, (i % 3 == 0 ? 1 : 0) + 0.2 * random.nextGaussian()})
                .toArray(double[][]::new);
        ToDoubleFunction<double[]> truth = x -> x[0] == 0 ? 1 : x[0] == 1 ? 0 : 3;
        Rows rows = Fit.labelled(points, x -> truth.applyAsDouble(x) + 0.3 * random.nextGaussian());

        Fit fit = Fit.train(Settings.DEFAULTS.with(Catalog.EFFORT, 0.1).withText(Catalog.INCREASING, "x1"), 0, rows);

        GlobalMachine global = fit.plan().solvedGlobal().orElseThrow().machine();
        double[] scores = Stream.of(new double[] {0, 1}, new double[] {1, 0})
                .mapToDouble(x -> score(fit.plan(), global, x))
                .toArray();
        assertThat(scores).containsExactly(new double[] {1, 0}, within(0.15));
    }

    @Property(tries = 3, seed = "5")
    void rulesThatTheTruthKeepsCostLittleWhereEffectsOverlap(@ForAll long seed) {
        Random random = new Random(seed);
        // Delays come together, and a second one adds little to the first.
        double[][] points = Stream.generate(() -> {
                    double lateness = random.nextGaussian();
                    return random.doubles(4)
                            .map(luck -> Math.max(0, Math.floor(1.5 * (lateness + 2 * luck) - 1.5)))
                            .toArray();
                })
                .limit(8_000)
                .toArray(double[][]::new);
        ToDoubleFunction<double[]> truth = x -> 3 * Math.tanh(Stats.sum(x) / 2);
        Rows rows = Fit.labelled(points, x -> truth.applyAsDouble(x) + 0.5 * random.nextGaussian());
        Settings settings = Settings.DEFAULTS.with(Catalog.EFFORT, 0.1).withText(Catalog.INCREASING, "x1,x2,x3,x4");

        Plan plan = Fit.train(settings, 0, rows).plan();
        GlobalMachine global = plan.solvedGlobal().orElseThrow().machine();
        AdditiveKernel kernel = global.kernels().get(0);
        ToDoubleFunction<AdditiveKernel> error = under -> {
            GlobalMachine machine = new GlobalMachine(
                    List.of(under), global.folds(), global.coefficients(), new double[1], 1, 0, true, List.of());
            return Arrays.stream(points)
                    .mapToDouble(x -> Math.pow(score(plan, machine, x) - truth.applyAsDouble(x), 2))
                    .average()
                    .orElseThrow();
        };

        double free = error.applyAsDouble(kernel.withRules(List.of()).withCorrections(List.of()));
        double termByTerm = error.applyAsDouble(kernel.withCorrections(List.of()));
        assertThat(error.applyAsDouble(kernel) - free).isLessThan((termByTerm - free) / 2);
    }

    @Property(tries = 1, seed = "6")
    void aSurfaceStaysSmallBetweenMonotoneNumbersOfManyRepeatedValues(@ForAll long seed) {
        Random random = new Random(seed);
        double[][] points = Stream.generate(() -> new double[] {random.nextInt(120), random.nextInt(110)})
                .limit(20_000)
                .toArray(double[][]::new);
        Rows rows = Fit.labelled(points, x -> x[0] * x[1] / 5_000 + 0.5 * random.nextGaussian());

        Fit fit = Fit.train(Settings.DEFAULTS.with(Catalog.EFFORT, 0.1).withText(Catalog.INCREASING, "x1,x2"), 0, rows);

        assertThat(fit.plan()
                        .solvedGlobal()
                        .orElseThrow()
                        .machine()
                        .kernels()
                        .get(0)
                        .terms())
                .anyMatch(term -> term.kind().equals("surface"))
                .allMatch(term -> term.nodes() < 1_000);
        assertThat(fit.error(Arrays.copyOf(points, 500), x -> x[0] * x[1] / 5_000))
                .isLessThan(0.03);
    }

    @Property(tries = 2, seed = "7")
    void aTrueRuleKeepsAnEffectThatAnotherColumnMasks(@ForAll long seed) {
        Random random = new Random(seed);
        double[][] points = random.doubles(5_000, -2, 2)
                .mapToObj(x -> new double[] {x, x + 0.2 * random.nextGaussian()})
                .toArray(double[][]::new);
        Rows rows = Fit.labelled(points, x -> x[0] - 2 * x[1] + 0.3 * random.nextGaussian());

        Fit fit = Fit.train(Settings.DEFAULTS.with(Catalog.EFFORT, 0.1).withText(Catalog.INCREASING, "x1"), 0, rows);

        double[] ends = fit.predict(new double[][] {{-0.2, 0}, {0.2, 0}});
        assertThat((ends[1] - ends[0]) / 0.4).isCloseTo(1, within(0.25));
    }

    @Property(tries = 2, seed = "8")
    void aRefitFindsAnEffectThatBrokeTheRuleInTraining(@ForAll long seed) {
        Random random = new Random(seed);
        double[][] points = Fit.uniformPoints(random, 3_000, 2);
        Fit contrary = Fit.train(
                Settings.DEFAULTS.with(Catalog.EFFORT, 0.1).withText(Catalog.INCREASING, "x1"),
                0,
                Fit.labelled(points, x -> x[1] - x[0] + 0.3 * random.nextGaussian()));

        Fit refitted = contrary.refit(Fit.labelled(points, x -> x[1] + x[0] + 0.3 * random.nextGaussian()));

        assertThat(contrary.error(points, x -> x[1])).isLessThan(0.15);
        assertThat(refitted.error(points, x -> x[1] + x[0])).isLessThan(0.15);
    }

    @Property(tries = 1, seed = "10")
    void aRefitWarnsWhereAnotherColumnStillMakesUpForAnEffectThatHasGone(@ForAll long seed) {
        Random random = new Random(seed);
        double[][] points = random.doubles(3_000, -2, 2)
                .mapToObj(x -> new double[] {x, x + 0.6 * random.nextGaussian()})
                .toArray(double[][]::new);
        Supplier<Rows> contrary = () -> Fit.labelled(points, x -> x[1] - x[0] + 0.3 * random.nextGaussian());
        Fit fit = Fit.train(
                Settings.DEFAULTS.with(Catalog.EFFORT, 0.1).withText(Catalog.INCREASING, "x1"), 0, contrary.get());
        Rows alike = contrary.get();
        Rows changed = Fit.labelled(points, x -> x[1] + 0.3 * random.nextGaussian());

        assertThat(MonotoneColumns.refitWarning(fit.refit(alike).plan(), alike)).isEmpty();
        assertThat(MonotoneColumns.refitWarning(fit.refit(changed).plan(), changed))
                .hasValueSatisfying(warning -> assertThat(warning).contains("Run train"));
    }

    @Property(tries = 1, seed = "9")
    void eachLevelOfALargeCategoryGetsItsOwnMonotoneCurve(@ForAll long seed) {
        Random random = new Random(seed);
        double[] slopes = random.doubles(600, 0, 2).toArray();
        double[][] points = Stream.generate(() -> new double[] {random.nextDouble(-2, 2), random.nextInt(600)})
                .limit(20_000)
                .toArray(double[][]::new);
        ToDoubleFunction<double[]> truth = x -> slopes[(int) x[1]] * x[0];
        FeatureSchema schema = new FeatureSchema(List.of(
                new FeatureSchema.Feature("discount", List.of()),
                new FeatureSchema.Feature(
                        "item", IntStream.range(0, 600).mapToObj(k -> "i" + k).toList())));

        Fit fit = Fit.train(
                Settings.DEFAULTS.with(Catalog.EFFORT, 0.1).withText(Catalog.INCREASING, "discount"),
                schema,
                0,
                Fit.labelled(points, x -> truth.applyAsDouble(x) + 0.3 * random.nextGaussian()));

        assertThat(fit.error(Arrays.copyOf(points, 1_000), truth)).isLessThan(0.12);
    }

    private static double score(Plan plan, GlobalMachine machine, double[] x) {
        double[] scaled = new double[x.length];
        plan.features().scaler().apply(x, 0, scaled, 0);
        return machine.score(0, CrossFitting.FULL, Stats.narrowed(scaled), 0);
    }

    @Property(tries = 200, seed = "2")
    void imposingARuleMovesNoFurtherThanTheCurveDoes(@ForAll long seed) {
        Random random = new Random(seed);
        MonotoneRule rule = new MonotoneRule(0, 1, random.doubles(12).toArray());
        double[] curve = random.doubles(12).toArray();
        double[] moved = Arrays.stream(curve)
                .map(value -> value + random.nextDouble(-0.1, 0.1))
                .toArray();
        double before = Fit.largestDifference(curve, moved);
        double mean = Vectors.dot(curve, rule.mass());
        Term term = new Term(new Grouping.Whole(), new Axis[] {new Axis(0, null, new double[12])}, new double[12][1]);

        rule.impose(term, curve);
        rule.impose(term, moved);

        assertThat(curve).isSorted();
        assertThat(Vectors.dot(curve, rule.mass())).isCloseTo(mean, within(1e-12));
        assertThat(Fit.largestDifference(curve, moved)).isLessThanOrEqualTo(before + 1e-12);
    }
}
