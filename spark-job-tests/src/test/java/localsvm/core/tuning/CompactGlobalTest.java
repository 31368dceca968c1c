package localsvm.core.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.global.Grouping;
import localsvm.core.model.Plan;
import localsvm.core.model.Task;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Test;

class CompactGlobalTest {
    private static final int LEVELS = 60;
    private static final Settings SETTINGS = Settings.DEFAULTS.with(Catalog.GLOBAL, "additive");

    private static Plan plan(Settings settings, FeatureSchema schema, Rows rows) {
        return Planner.plan(settings, Task.ofClasses(2), schema, new double[] {1, 1}, rows.merged());
    }

    /** Three categories, of which the first two mostly agree. */
    private static double[][] points(Random random, int count) {
        double[][] points = new double[count][];
        Arrays.setAll(points, i -> random.ints(3, 0, LEVELS).asDoubleStream().toArray());
        Arrays.stream(points).forEach(x -> x[1] = random.nextDouble() < 0.6 ? x[0] : x[1]);
        return points;
    }

    private static List<Grouping.Rarity> rarities(Plan plan) {
        return plan.features().global().planned().kernels().get(0).terms().stream()
                .flatMap(term -> term.cells() instanceof Grouping.Rarity rarity ? Stream.of(rarity) : Stream.empty())
                .toList();
    }

    @Test
    void rarePairsStillCountWithNoHashOfARow() {
        List<String> levels =
                IntStream.range(0, LEVELS).mapToObj(Integer::toString).toList();
        FeatureSchema schema = new FeatureSchema(Stream.of("a", "b", "c")
                .map(name -> new FeatureSchema.Feature(name, levels))
                .toList());
        Random random = new Random(1);
        Rows rows = Fit.labelled(points(random, 3_000), x -> (x[0] != x[1]) == (random.nextDouble() < 0.9) ? 1 : 0);
        Settings quick =
                SETTINGS.with(Catalog.METRIC, "none").with(Catalog.GAMMA, 1.0).with(Catalog.LAMBDA, 1.0);

        Plan full = plan(quick, schema, rows);
        Plan compact = plan(quick.with(Catalog.COMPACT, true), schema, rows);

        assertThat(rarities(full))
                .isNotEmpty()
                .allMatch(rarity -> rarity.sample().hashes().length > 1_000);
        assertThat(rarities(compact)).isNotEmpty().allSatisfy(rarity -> {
            assertThat(rarity.sample().hashes()).isEmpty();
            assertThat(Arrays.stream(rarity.counts())).allMatch(count -> count >= 4);
        });
        double[][] fresh = points(random, 1_000);
        assertThat(right(compact, fresh))
                .isGreaterThanOrEqualTo(right(full, fresh) - 10)
                .isGreaterThan(900);
    }

    private static long right(Plan plan, double[][] points) {
        double[] scores = plan.features().apply(Rows.of(points, new double[points.length])).offset;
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
