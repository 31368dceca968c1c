package localsvm.core.robustness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import localsvm.core.Fit;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.model.RegionPlan;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InfluenceTest {
    private final Random random = new Random(12);
    private final Rows rows =
            Fit.labelled(Fit.uniformPoints(random, 120, 2), x -> 5 * Math.sin(x[0]) + random.nextGaussian());
    private final double[][] at = Fit.uniformPoints(random, 30, 2);

    private Fit fit(String loss, int regions) {
        return Fit.train(
                Settings.DEFAULTS
                        .with(Catalog.LOSS, loss)
                        .with(Catalog.GLOBAL, "none")
                        .with(Catalog.C1, 0.5)
                        .with(Catalog.REGIONS, regions)
                        .with(Catalog.LAMBDA, 0.002)
                        .with(Catalog.TOL, 1e-15),
                0,
                rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "asymmetric-logistic", "least-squares"})
    void theInfluenceFunctionIsTheLimitOfAFiniteDifference(String loss) {
        Fit fit = fit(loss, 1);
        Rows z = Rows.of(new double[][] {at[0]}, new double[] {30});
        double[] influence = fit.influence(z, at)[0];
        z.weight[0] = 1e-3;
        double share = z.weight[0] / (rows.size() + z.weight[0]);
        double[] before = fit.predict(at);
        double[] after = fit.refit(Fit.plus(rows, z)).predict(at);

        assertThat(IntStream.range(0, at.length)
                        .mapToDouble(i -> (after[i] - before[i]) / share)
                        .toArray())
                .containsExactly(influence, within(0.01 * Math.abs(influence[0])));
    }

    @Test
    void aRowsEffectIsWhatRemovingItChanges() {
        Fit fit = fit("least-squares", 1);
        Rows region = fit.rows().get(0);
        double[] effects = new RowEffects(fit.plan(), fit.machine(0), region, 0, Fit.NEVER_CANCELLED)
                .at(fit.plan()
                        .features()
                        .apply(Rows.of(at, new double[at.length]))
                        .row(0))
                .own();
        double[] without = RowEffects.scoresWithout(fit.plan(), fit.machine(0), region, Fit.NEVER_CANCELLED)[0];
        for (int k = 0; k < 10; k++) {
            int removed = Integer.parseInt(region.ids[k][0]);
            // The others' weight makes up for the removed row, so that their cost per row stays as it was.
            Rows rest = rows.filter(i -> i != removed);
            RegionPlan plan = fit.machine(0).plan();
            RegionPlan sameCost = new RegionPlan(
                    plan.kernel(),
                    plan.scales(),
                    new double[] {0.002 * 120 / 119},
                    plan.shifts(),
                    plan.labelScale(),
                    0,
                    0,
                    null,
                    null);
            double[] refitted =
                    Fit.under(fit.plan(), List.of(sameCost), rest).predict(new double[][] {at[0], rows.row(removed)});

            assertThat(effects[k]).isCloseTo(fit.predict(at)[0] - refitted[0], within(1e-4));
            assertThat(without[k]).isCloseTo(refitted[1], within(1e-4));
        }
    }

    @Test
    void aRowThatPullsTheMachineFarIsScoredAsByARefitWithoutIt() {
        double lambda = 1e-4;
        Rows spoiled = Fit.plus(rows, Rows.of(new double[][] {{4, 4}}, new double[] {25}));
        Fit fit = Fit.train(
                Fit.PLAIN
                        .with(Catalog.GLOBAL, "none")
                        .with(Catalog.REGIONS, 1)
                        .with(Catalog.GAMMA, 0.5)
                        .with(Catalog.LAMBDA, lambda),
                0,
                spoiled);
        Rows region = fit.rows().get(0);
        RegionPlan plan = fit.machine(0).plan();
        RegionPlan sameCost = new RegionPlan(
                plan.kernel(),
                plan.scales(),
                new double[] {lambda * 121 / 120},
                plan.shifts(),
                plan.labelScale(),
                0,
                0,
                null,
                null);
        double[][] far = {{4, 4}};
        double refitted = Fit.under(fit.plan(), List.of(sameCost), rows).predict(far)[0];

        assertThat(fit.predict(far)[0] - refitted).isGreaterThan(10);
        assertThat(
                        RowEffects.scoresWithout(fit.plan(), fit.machine(0), region, Fit.NEVER_CANCELLED)[0][
                                Stats.argMax(region.label)])
                .isCloseTo(refitted, within(0.1));
    }
}
