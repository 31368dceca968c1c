package localsvm.core.metric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.features.TreeTrend;
import localsvm.core.features.Trend;
import localsvm.core.format.PlanCodec;
import localsvm.core.model.Classification;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.tuning.Planner;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TreeFitTest {
    private static final int ROWS = 36_000;
    private static final int ENTITIES = 60;

    private final Random random = new Random(5);
    private final double[] strength = random.doubles(ENTITIES, -3, 3).toArray();

    /** Three entities to a row, each with an effect that its number does not reveal, and one column of noise. */
    private double[][] teams(int count) {
        return Stream.generate(() -> new double[] {
                    random.nextInt(ENTITIES), random.nextInt(ENTITIES), random.nextInt(ENTITIES), random.nextGaussian()
                })
                .limit(count)
                .toArray(double[][]::new);
    }

    private double teamLogOdds(double[] x) {
        return strength[(int) x[0]] + strength[(int) x[1]] + strength[(int) x[2]];
    }

    private static double probability(double logOdds) {
        return 1 / (1 + Math.exp(-logOdds));
    }

    private Rows drawn(double[][] points, ToDoubleFunction<double[]> logOdds) {
        return Fit.labelled(points, x -> random.nextDouble() < probability(logOdds.applyAsDouble(x)) ? 1 : 0)
                .merged();
    }

    private static Plan plan(Rows rows) {
        Settings quick = Settings.DEFAULTS.with(Catalog.EFFORT, 0.25);
        return Planner.plan(
                quick,
                new Classification(2),
                FeatureSchema.numeric(rows.width),
                new double[] {1, 1},
                rows,
                rows.size());
    }

    private static @Nullable Trend trend(Plan plan) {
        return plan.features().metric() == null
                ? null
                : plan.features().metric().trend();
    }

    @Test
    void treesFindTheTrueProbabilities() {
        double[][] points = Fit.uniformPoints(random, ROWS, 3);
        ToDoubleFunction<double[]> logOdds = x -> x[0] > 0 && x[1] > 0 ? 2 : -1;
        TreeTrend trend = TreeFit.fit(drawn(points, logOdds)).orElseThrow();

        assertThat(Arrays.stream(Fit.uniformPoints(random, 2_000, 3))
                        .mapToDouble(x -> Math.abs(probability(trend.at(x, 0)) - probability(logOdds.applyAsDouble(x))))
                        .average()
                        .orElseThrow())
                .isLessThan(0.05);
    }

    @Test
    void aRampJoinsItsTwoSides() {
        TreeTrend.Tree ramp = new TreeTrend.Ramp(1, 2, 6, new TreeTrend.Leaf(-1), new TreeTrend.Leaf(3));

        assertThat(Stream.of(-9.0, 2.0, 3.0, 6.0, 9.0).map(x -> ramp.at(new double[] {0, x}, 0)))
                .containsExactly(-1.0, -1.0, 0.0, 3.0, 3.0);
    }

    @Test
    void effectsThatRegionsCannotPoolJoinThePlanAndSurviveASave() {
        Rows rows = drawn(teams(ROWS), this::teamLogOdds);
        Plan plan = plan(rows);
        Rows some = rows.head(500);
        double[] importances =
                Importances.of(plan.features(), some, plan.space().unitScales());

        assertThat(trend(plan)).isInstanceOf(TreeTrend.class);
        assertThat(Arrays.stream(plan.map(some).offset)).allMatch(offset -> offset == 0);
        assertThat(Objects.requireNonNull(trend(PlanCodec.decode(PlanCodec.encode(plan)))))
                .isEqualTo(trend(plan));
        assertThat(importances[3]).isLessThan(0.1);
    }

    @Test
    void aSmoothBorderGetsNoTrees() {
        Rows rows = drawn(Fit.uniformPoints(random, ROWS, 3), x -> 20 * Math.sin(2 * (x[0] + x[1] + x[2])));

        assertThat(trend(plan(rows))).isNull();
    }

    @Test
    void fewRowsOrManyClassesGetNoTrees() {
        assertThat(TreeFit.fit(drawn(teams(5_000), this::teamLogOdds))).isEmpty();
        assertThat(TreeFit.fit(Fit.labelled(teams(ROWS), x -> x[0] % 3))).isEmpty();
    }
}
