package localsvm.core.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.format.PlanCodec;
import localsvm.core.format.Xz;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.Grouping;
import localsvm.core.linalg.Vectors;
import localsvm.core.model.GlobalShift;
import localsvm.core.model.Plan;
import localsvm.core.model.Task;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Test;

class CompactGlobalTest {
    private static final int LEVELS = 60;
    private static final Settings SETTINGS = Settings.DEFAULTS.with(Catalog.GLOBAL, "additive");
    private static final FeatureSchema CATEGORIES = new FeatureSchema(Stream.of("a", "b", "c")
            .map(name -> new FeatureSchema.Feature(
                    name, IntStream.range(0, LEVELS).mapToObj(Integer::toString).toList()))
            .toList());

    private static Plan plan(Settings settings, FeatureSchema schema, Rows rows) {
        return Planner.plan(settings, Task.ofClasses(2), schema, new double[] {1, 1}, rows.merged());
    }

    /** Three categories, of which the first two agree in about the given share of the rows. */
    private static double[][] points(Random random, int count, double agreeing) {
        double[][] points = new double[count][];
        Arrays.setAll(points, i -> random.ints(3, 0, LEVELS).asDoubleStream().toArray());
        Arrays.stream(points).forEach(x -> x[1] = random.nextDouble() < agreeing ? x[0] : x[1]);
        return points;
    }

    /** As many pairs are one level apart as agree, so only a table tells them apart. */
    private static double[][] pointsForTables(Random random, int count) {
        double[][] points = points(random, count, 0.3);
        Arrays.stream(points).forEach(x -> x[1] = (x[1] + random.nextInt(2)) % LEVELS);
        return points;
    }

    private static List<Grouping.Rarity> rarities(Plan plan) {
        return plan.features().global().planned().kernels().get(0).terms().stream()
                .flatMap(term -> term.cells() instanceof Grouping.Rarity rarity ? Stream.of(rarity) : Stream.empty())
                .toList();
    }

    /** The label says whether the first two categories agree, and is wrong in a tenth of the rows. */
    private static Plan planOfPairs(double[][] points, boolean compact) {
        Random random = new Random(3);
        Rows rows = Fit.labelled(points, x -> (x[0] != x[1]) == (random.nextDouble() < 0.9) ? 1 : 0);
        Settings quick =
                SETTINGS.with(Catalog.METRIC, "none").with(Catalog.GAMMA, 1.0).with(Catalog.LAMBDA, 1.0);
        return plan(quick.with(Catalog.COMPACT, compact), CATEGORIES, rows);
    }

    private static double[] offsets(Plan plan, double[][] points) {
        return plan.features().apply(Rows.of(points, new double[points.length])).offset;
    }

    @Test
    void whereRowsRepeatTheirLevelsRarePairsShareOneBand() {
        Random random = new Random(1);
        double[][] points = points(random, 3_000, 0.6);

        Plan full = planOfPairs(points, false);
        Plan compact = planOfPairs(points, true);

        assertThat(rarities(full))
                .isNotEmpty()
                .allMatch(rarity -> rarity.sample().hashes().length > 1_000);
        assertThat(rarities(compact)).isNotEmpty().allSatisfy(rarity -> {
            assertThat(rarity.sample().hashes()).isEmpty();
            assertThat(Arrays.stream(rarity.counts())).allMatch(count -> count >= 4);
        });
        double[][] fresh = points(random, 1_000, 0.6);
        assertThat(right(compact, fresh))
                .isGreaterThanOrEqualTo(right(full, fresh) - 10)
                .isGreaterThan(900);
    }

    @Test
    void whereTheyDoNotNewRowsGetTheFullModelsScoresWithNoHash() {
        Random random = new Random(1);
        double[][] points = pointsForTables(random, 2_000);
        double[][] fresh = Arrays.stream(pointsForTables(random, 500))
                .filter(x -> Arrays.stream(points).noneMatch(seen -> Arrays.equals(seen, x)))
                .toArray(double[][]::new);

        Plan compact = planOfPairs(points, true);

        assertThat(rarities(compact))
                .isNotEmpty()
                .allMatch(rarity -> rarity.sample().hashes().length == 0);
        assertThat(offsets(compact, fresh)).containsExactly(offsets(planOfPairs(points, false), fresh));
    }

    @Test
    void whatIsSavedIsFarSmallerAndItsBoundsStillHold() throws IOException {
        Random random = new Random(1);
        Plan solved = planOfPairs(pointsForTables(random, 2_000), true);
        double[][] fresh = pointsForTables(random, 2_000);

        byte[] bytes = PlanCodec.encode(solved.afterSolving());
        Plan saved = PlanCodec.decode(bytes);

        assertThat(Xz.pack(bytes).length).isLessThan(Xz.pack(PlanCodec.encode(solved)).length / 4);
        double[] change = Vectors.plus(offsets(saved, fresh), -1, offsets(solved, fresh));
        assertThat(Vectors.dot(change, change) / change.length).isPositive().isLessThan(SETTINGS.get(Catalog.TOL));
        GlobalLevel before = solved.features().global();
        GlobalLevel after = saved.features().global();
        assertThat(GlobalShift.perShare(after, 1)).isEqualTo(GlobalShift.perShare(before, 1));
        assertThat(GlobalShift.solverError(after) - GlobalShift.solverError(before))
                .isGreaterThan(Fit.largestDifference(change, new double[change.length]));
    }

    @Test
    void aTrainingRowKeepsItsCrossFittedCoordinatesForARefit() {
        Random random = new Random(1);
        Rows rows = Fit.labelled(points(random, 6_500, 0), x -> random.nextDouble() * LEVELS < x[1] ? 1 : 0)
                .merged();
        Plan solved = plan(SETTINGS.with(Catalog.COMPACT, true).with(Catalog.EFFORT, 0.1), CATEGORIES, rows);

        Plan saved = PlanCodec.decode(PlanCodec.encode(solved.afterSolving()));

        assertThat(saved.features().global().coordinates()).isNotEmpty();
        assertThat(saved.map(rows).values)
                .isEqualTo(solved.map(rows).values)
                .isNotEqualTo(saved.features().apply(rows).values);
    }

    private static long right(Plan plan, double[][] points) {
        double[] scores = offsets(plan, points);
        return IntStream.range(0, points.length)
                .filter(i -> (scores[i] > 0) == (points[i][0] != points[i][1]))
                .count();
    }

    @Test
    void droppingTheCapLeavesTheMetricAndTheTuningAsTheyWere() {
        Random random = new Random(2);
        Rows rows = Fit.labelled(
                Fit.uniformPoints(random, 3_000, 8),
                x -> Arrays.stream(x).map(v -> Math.sin(4 * v)).sum() + 2 * random.nextGaussian() > 0 ? 1 : 0);

        Plan full = plan(SETTINGS, FeatureSchema.numeric(8), rows);
        Plan compact = plan(SETTINGS.with(Catalog.COMPACT, true), FeatureSchema.numeric(8), rows);

        assertThat(full.leverageCap()).isPresent();
        assertThat(compact.leverageCap()).isEmpty();
        assertThat(compact.features().metric())
                .isNotNull()
                .usingRecursiveComparison()
                .isEqualTo(full.features().metric());
        assertThat(compact.shared()).isNotNull().usingRecursiveComparison().isEqualTo(full.shared());
    }
}
