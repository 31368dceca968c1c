package localsvm.core.global.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import localsvm.core.Fit;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.features.FeatureMap;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalMachine;
import localsvm.core.global.Grouping;
import localsvm.core.global.Term;
import localsvm.core.linalg.Vectors;
import localsvm.core.loss.Loss;
import localsvm.core.metric.GlobalMetric;
import localsvm.core.model.Plan;
import localsvm.core.model.Regression;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.tuning.GlobalFit;
import localsvm.core.tuning.Planner;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GlobalMachineTest {
    private static final int LEVELS = 3_000;
    private static final FeatureSchema SCHEMA = new FeatureSchema(List.of(
            new FeatureSchema.Feature("a", List.of()),
            new FeatureSchema.Feature("b", List.of()),
            new FeatureSchema.Feature("noise", List.of()),
            new FeatureSchema.Feature(
                    "shop",
                    IntStream.range(0, LEVELS).mapToObj(Integer::toString).toList())));
    private static final Settings SETTINGS = Settings.DEFAULTS
            .with(Catalog.GLOBAL, "additive")
            .with(Catalog.METRIC, "none")
            .with(Catalog.GAMMA, 1.0)
            .with(Catalog.LAMBDA, 1.0);
    private static final double[] SHOP_EFFECT =
            new Random(1).doubles(LEVELS, -1, 1).toArray();

    private static double truth(double[] x) {
        return Math.abs(x[0]) + 0.6 * x[0] * x[1] + (x[3] < LEVELS ? SHOP_EFFECT[(int) x[3]] : 0);
    }

    /** Shops with low numbers are common, and most of the others are rare. */
    private static double[][] points(Random random, int count) {
        double[][] points = Fit.uniformPoints(random, count, 4);
        Arrays.stream(points).forEach(x -> x[3] = Math.floor(Math.pow(LEVELS, random.nextDouble())) - 1);
        return points;
    }

    private static Rows rows(int count, long seed) {
        Random random = new Random(seed);
        return Fit.labelled(points(random, count), x -> truth(x) + random.nextGaussian())
                .merged();
    }

    private static Plan plan(Settings settings, Rows rows) {
        return Planner.plan(settings, new Regression(), SCHEMA, new double[0], rows);
    }

    @Test
    void completingMappedRowsGivesTheBitsOfMappingThemAgain() {
        Rows raw = rows(2_000, 5);
        FeatureMap plain = plan(SETTINGS, raw).features();
        Rows extended = plain.crossFitted(raw);
        FeatureMap warped = plain.withMetric(GlobalMetric.unlearned(plain.space(), extended));

        for (FeatureMap map :
                List.of(plain, warped.withGlobal(plain.global().withShare(0.7)), warped.withGlobal(null))) {
            assertThat(map.completed(extended)).usingRecursiveComparison().isEqualTo(map.crossFitted(raw));
        }
    }

    @Test
    void aCompactModelHasTheSameGlobalMachine() {
        Rows raw = rows(2_000, 6);
        double[][] points = points(new Random(7), 50);

        assertThat(scores(plan(SETTINGS.with(Catalog.COMPACT, true), raw), points))
                .isEqualTo(scores(plan(SETTINGS, raw), points));
    }

    private static double[] scores(Plan plan, double[]... points) {
        return plan.features().apply(Rows.of(points, new double[points.length])).offset;
    }

    private static double error(Plan plan) {
        double[][] fresh = points(new Random(99), 2_000);
        double[] scores = scores(plan, fresh);
        return IntStream.range(0, fresh.length)
                .mapToDouble(i -> Math.pow(scores[i] - truth(fresh[i]), 2))
                .average()
                .orElseThrow();
    }

    @Test
    void theErrorKeepsFallingAsRowsGrow() {
        double few = error(plan(SETTINGS, rows(2_000, 1)));

        assertThat(few).isLessThan(0.3);
        assertThat(error(plan(SETTINGS, rows(40_000, 1)))).isLessThan(0.4 * few);
    }

    @Test
    void fitsThatShareAPassGetTheSumsOfTheirOwnPasses() {
        Rows rows = rows(20_000, 2);
        Plan plan = plan(SETTINGS, rows);
        GlobalMachine machine = plan.features().global().machine();
        RowSum.Source source = GlobalRows.of(plan.features().scaler().apply(rows), 0)
                .source(machine.kernels(), GlobalFit.targets(plan.objective()), machine.folds());
        List<Pass> passes = IntStream.range(0, CrossFitting.FITS)
                .mapToObj(fit -> new Pass(
                        0,
                        fit,
                        machine.coefficients(0, 5 - fit),
                        null,
                        fit == 2 ? Pass.Curvature.BY_TERM : Pass.Curvature.NONE))
                .toList();

        assertThat(machine.kernels().get(0).terms()).extracting(Term::kind).contains("table", "curve", "surface");
        assertThat(SharedPass.run(passes, machine.kernels(), source))
                .zipSatisfy(
                        source.run(passes), (shared, own) -> assertThat(shared).containsExactly(own, within(1e-8)));
    }

    @Test
    void itFindsThePairThatMatters() {
        AdditiveKernel kernel = plan(SETTINGS, rows(5_000, 2))
                .features()
                .global()
                .machine()
                .kernels()
                .get(0);

        assertThat(kernel.terms())
                .filteredOn(term -> term.kind().equals("surface"))
                .anySatisfy(term -> assertThat(term.coordinates()).containsExactly(0, 1));
    }

    @Test
    void aRareLevelShrinksAndAnUnseenOneGetsThePrior() {
        Rows usual = rows(5_000, 3);
        Rows rest = usual.filter(i -> usual.value(i, 3) < LEVELS - 2);
        Plan plan = plan(
                SETTINGS,
                Fit.plus(rest, Rows.of(new double[][] {{0, 0, 0, LEVELS - 1}}, new double[] {1e6}))
                        .merged());
        double[] scores =
                scores(plan, new double[] {0, 0, 0, LEVELS - 1}, new double[] {0, 0, 0, LEVELS - 2}, new double[] {
                    0, 0, 0, LEVELS
                });

        assertThat(scores[1]).isEqualTo(scores[2]).isCloseTo(0, within(0.5));
        assertThat(scores[0] - scores[1]).isBetween(0.05, 1.5);
    }

    @Test
    void aRowsOffsetDoesNotDependOnItsLabel() {
        Rows rows = rows(1_000, 4);
        Plan plan = plan(SETTINGS.with(Catalog.TOL, 1e-12), rows);
        Rows changed = rows.filter(i -> true);
        changed.label[0] += 50;
        Plan refitted = GlobalFit.refit(
                plan,
                plan.solvedGlobal().orElseThrow(),
                GlobalRows.of(plan.features().scaler().apply(changed), 0));

        assertThat(refitted.map(rows).offset[0]).isCloseTo(plan.map(rows).offset[0], within(1e-5));
        assertThat(scores(refitted, rows.row(0))[0]).isGreaterThan(scores(plan, rows.row(0))[0] + 1e-3);
    }

    @Test
    void frequentPointsAreLeftOutOfNoFit() {
        Random random = new Random(5);
        Rows rows = Fit.labelled(
                        IntStream.range(0, 400)
                                .mapToObj(i -> new double[] {i < 200 ? 7 : i})
                                .toArray(double[][]::new),
                        x -> random.nextGaussian())
                .merged();
        CrossFitting folds = GlobalRows.of(rows, 0).folds();

        assertThat(folds.fitOf(new float[] {7}, 0, 1, 0)).isEqualTo(CrossFitting.FULL);
        assertThat(folds.fitOf(new float[] {300}, 0, 1, 0)).isLessThan(CrossFitting.FOLDS);
    }

    /** The objective is worked out here point by point, by none of the solver's loops. */
    @Property(tries = 4, seed = "6")
    void noStepFromTheSolutionLowersTheObjective(@ForAll long seed) {
        Rows rows = rows(600, seed);
        Plan plan = plan(SETTINGS.with(Catalog.TOL, 1e-12), rows);
        GlobalMachine machine = plan.features().global().machine();
        AdditiveKernel kernel = machine.kernels().get(0);
        Rows mapped = plan.map(rows);
        Loss loss = plan.objective().loss();
        ToDoubleFunction<double[]> objective = coefficients -> {
            double[][] values = kernel.values(coefficients);
            return kernel.lambda() * Vectors.dot(coefficients, coefficients)
                    + IntStream.range(0, rows.size())
                            .mapToDouble(i -> loss.value(
                                    (rows.label[i] - kernel.centre()) / kernel.scale(),
                                    IntStream.range(0, values.length)
                                            .mapToDouble(t ->
                                                    kernel.terms().get(t).at(values[t], mapped.scaled, i * rows.width))
                                            .sum()))
                            .average()
                            .orElseThrow();
        };
        double[] solution = machine.coefficients(0, CrossFitting.FULL);
        double[] direction = new Random(seed).doubles(solution.length, -1, 1).toArray();
        double up = objective.applyAsDouble(Vectors.plus(solution, 1e-4, direction));
        double down = objective.applyAsDouble(Vectors.plus(solution, -1e-4, direction));

        assertThat((up - down) / 2e-4).isCloseTo(0, within(1e-5));
        assertThat(Math.min(up, down)).isGreaterThan(objective.applyAsDouble(solution));
    }

    @Property(tries = 3, seed = "7")
    void noPointExceedsTheKernelsSupremum(@ForAll long seed) {
        Plan plan = plan(SETTINGS, rows(1_500, seed));
        GlobalMachine machine = plan.features().global().machine();
        AdditiveKernel kernel = machine.kernels().get(0);
        Random random = new Random(seed);
        for (double[] x : points(random, 50)) {
            x[0] *= Math.exp(5 * random.nextDouble());
            double[] features = new double[kernel.size()];
            Design.of(plan.features().apply(Rows.of(new double[][] {x}, new double[1])), machine.folds())
                    .addByCoefficient(kernel, new double[] {1}, features);

            assertThat(Math.sqrt(Vectors.dot(features, features))).isLessThanOrEqualTo(kernel.sup());
            assertThat(kernel.centre()
                            + kernel.scale() * Vectors.dot(features, machine.coefficients(0, CrossFitting.FULL)))
                    .isCloseTo(scores(plan, x)[0], within(1e-5));
        }
    }

    @Test
    void twoTablesOverTheSameCategoriesKeepTheirOwnCells() {
        Design rows = Design.ofScaled(
                Rows.of(new double[][] {{1, 1}}, new double[1]), new CrossFitting(0, false, new long[0]));
        long own = Grouping.Pairs.key(1, 1);

        assertThat(rows.cells(new Grouping.Pairs(0, 1, new long[] {0, own}))).containsExactly(1);
        assertThat(rows.cells(new Grouping.Pairs(0, 1, new long[] {own}))).containsExactly(0);
    }
}
