package localsvm.core.robustness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The bounds and diagnostics of a model with a global machine, against refits that solve both levels again. */
class TwoLevelsTest {
    private final Random random = new Random(5);
    private final double[][] points = Fit.uniformPoints(random, 360, 3);
    private final double[][] at = Fit.uniformPoints(random, 40, 3);

    private static double signal(double[] x) {
        return 2 * x[0] + Math.sin(2 * x[1]) + 0.5 * x[0] * x[2];
    }

    private Rows rows(int classes) {
        return Fit.labelled(points, x -> {
            double noisy = signal(x) + 1.5 * random.nextGaussian();
            return classes == 0 ? noisy : noisy > 0 ? 1 : 0;
        });
    }

    private static Settings settings(String loss, int regions, int landmarks) {
        return Settings.DEFAULTS
                .with(Catalog.GLOBAL, "additive")
                .with(Catalog.METRIC, "none")
                .with(Catalog.LOSS, loss)
                .with(Catalog.REGIONS, regions)
                .with(Catalog.LANDMARKS, landmarks)
                .with(Catalog.GAMMA, 0.5)
                .with(Catalog.TOL, 1e-13);
    }

    private static Fit fit(String loss, int classes, int regions, int landmarks, Rows rows) {
        Fit fit = Fit.train(settings(loss, regions, landmarks).with(Catalog.LAMBDA, 0.003), classes, rows);
        assertThat(fit.plan().solvedGlobal()).isPresent();
        return fit;
    }

    private static double[] difference(double[] after, double[] before, double factor) {
        return IntStream.range(0, after.length)
                .mapToDouble(i -> factor * (after[i] - before[i]))
                .toArray();
    }

    private static double largest(double[] values) {
        return Fit.largestDifference(values, new double[values.length]);
    }

    @ParameterizedTest
    @CsvSource({"logistic, 0, 0", "logistic, 2, 0", "logistic, 2, 40", "least-squares, 0, 40"})
    void theInfluenceFunctionIsTheLimitOfAFiniteDifference(String loss, int classes, int landmarks) {
        Rows rows = rows(classes);
        Fit fit = fit(loss, classes, 1, landmarks, rows);
        Rows z = Rows.of(new double[][] {{1.5, 0.3, 1}}, new double[] {0});
        double[] influence = fit.influence(rows, z, at)[0];
        z.weight[0] = 0x1p-7;

        assertThat(difference(fit.refit(Fit.plus(rows, z)).predict(at), fit.predict(at), rows.size() / z.weight[0]))
                .containsExactly(influence, within(0.02 * largest(influence)));
    }

    @ParameterizedTest
    @CsvSource({"logistic, 0, 0", "huber, 0, 0", "logistic, 2, 30"})
    void theSensitivityCurveIsWhatARefitChangesInEveryRegion(String loss, int classes, int landmarks) {
        Rows rows = rows(classes);
        Fit fit = Fit.train(
                settings(loss, 3, landmarks).with(Catalog.LAMBDA, 0.003).with(Catalog.OVERLAP, 0.0), classes, rows);
        Rows z = Rows.of(new double[][] {{1.5, 0.3, 1}}, new double[] {0});
        double[] curve = fit.influence(rows, z, at)[1];
        double[] moved = difference(fit.refit(Fit.plus(rows, z)).predict(at), fit.predict(at), 1);
        Rows mapped = fit.plan().features().apply(Rows.of(at, new double[at.length]));
        Arrays.setAll(
                moved,
                i -> moved[i]
                        * (fit.rows()
                                        .get(fit.plan().regions().router().home(mapped.row(i), 0))
                                        .size()
                                + 1));

        assertThat(moved).doesNotContain(0).containsExactly(curve, within(0.002 * largest(curve)));
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 0", "2, 1, 40", "0, 3, 0", "2, 3, 0"})
    void theRowsThatExplainAPredictionMoveItAsStated(int classes, int regions, int landmarks) {
        Rows rows = rows(classes);
        Fit fit = fit("logistic", classes, regions, landmarks, rows);
        Rows query = fit.plan().features().apply(Rows.of(at, new double[at.length]));
        double[] effects = new double[rows.size()];
        for (int region = 0; region < regions; region++) {
            Rows own = fit.rows().get(region);
            double[] part = new RegionExplanation(
                            fit.plan(),
                            region,
                            fit.machine(region),
                            own,
                            0,
                            fit.response(rows).inverse(0),
                            Fit.NEVER_CANCELLED)
                    .at(query, 0);
            for (int i = 0; i < own.size(); i++) {
                effects[Integer.parseInt(own.ids[i][0])] += part[i];
            }
        }
        int[] top = Arrays.copyOf(
                Stats.order(
                        Arrays.stream(effects).map(effect -> -Math.abs(effect)).toArray()),
                5);

        for (int removed : top) {
            double without = fit.refit(rows.filter(i -> i != removed)).predict(at)[0];
            assertThat(fit.predict(at)[0] - without).isCloseTo(effects[removed], within(0.25 * largest(effects)));
        }
    }

    @ParameterizedTest
    @CsvSource({"logistic, 0, 0", "huber, 0, 30", "logistic, 2, 0", "logistic, 2, 30"})
    void aBudgetHoldsAgainstOneWildRow(String loss, int classes, int landmarks) {
        Rows rows = rows(classes);
        Fit fit = Fit.train(settings(loss, 3, landmarks).with(Catalog.MAX_SHIFT, 0.2), classes, rows);
        double bound = fit.bounds(0.01).maxShiftPerRow();
        double worst = 0;
        for (double[] x : new double[][] {at[0], at[1], {2, 2, 2}, {-2, 2, -2}, {50, -50, 50}}) {
            for (double label : classes == 0 ? new double[] {-1e9, 1e9} : new double[] {0, 1}) {
                double[][] probes =
                        Stream.concat(Arrays.stream(at), Stream.of(x)).toArray(double[][]::new);
                Fit attacked = fit.refit(Fit.plus(rows, Rows.of(new double[][] {x}, new double[] {label})));
                worst = Math.max(worst, Fit.largestDifference(fit.predict(probes), attacked.predict(probes)));
            }
        }

        assertThat(fit.plan().solvedGlobal()).isPresent();
        assertThat(bound).isLessThanOrEqualTo(0.2);
        assertThat(worst).isBetween(bound / 20, bound);
    }

    @Test
    void theBoundCoversAMoveThatOnlyTheGlobalMachineMakes() {
        Rows rows = rows(0);
        Fit fit = Fit.train(settings("logistic", 1, 0).with(Catalog.LAMBDA, 1e6), 0, rows);
        Certificate bounds = fit.bounds(0.01);
        Rows wild = Fit.labelled(Arrays.copyOf(at, 3), x -> 1e9);
        double moved = Fit.largestDifference(
                fit.predict(at), fit.refit(Fit.plus(rows, wild)).predict(at));

        assertThat(moved)
                .isGreaterThan(bounds.localInfluenceBound())
                .isLessThan(3 * bounds.maxShiftPerRow())
                .isLessThan(bounds.maxbias());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 30})
    void theDriftBoundCoversARefitOnTheNewRows(int landmarks) {
        Fit fit = Fit.train(settings("logistic", 1, landmarks).with(Catalog.MAX_SHIFT, 0.2), 0, rows(0));
        Rows drifted = Fit.labelled(Fit.uniformPoints(random, 200, 3), x -> 3 - signal(x));
        RegionDrift drift = new RegionDrift(fit.plan(), fit.machine(0));
        drift.add(fit.plan().map(drifted));
        double bound = drift.result(0, fit.response(drifted).maxMove()).bound();

        assertThat(Fit.largestDifference(fit.predict(at), fit.refit(drifted).predict(at)))
                .isBetween(bound / 100, bound);
    }

    @Test
    void aRefitFollowsAShiftOfTheLabelsOnce() {
        Rows rows = rows(0);
        Fit fit = fit("logistic", 0, 3, 0, rows);
        Rows raised = Rows.of(points, Arrays.stream(rows.label).map(y -> y + 1).toArray());

        assertThat(fit.refit(rows).predict(at)).containsExactly(fit.predict(at), within(1e-5));
        assertThat(difference(fit.refit(raised).predict(at), fit.predict(at), 1))
                .containsExactly(DoubleStream.generate(() -> 1).limit(at.length).toArray(), within(0.02));
    }

    @Test
    void underALossWithAKinkTheGlobalMachineStaysInThePlan() {
        Fit fit =
                Fit.train(settings("pinball", 1, 0).with(Catalog.LAMBDA, 0.003).with(Catalog.TOL, 1e-6), 0, rows(0));

        assertThat(fit.plan().features().global()).isNotNull();
        assertThat(fit.plan().solvedGlobal()).isEmpty();
        assertThat(fit.bounds(0.01).note()).contains("part of the plan");
    }
}
