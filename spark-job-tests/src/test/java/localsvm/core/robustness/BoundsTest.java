package localsvm.core.robustness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Rows;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundsTest {
    enum BoundedLoss {
        LOGISTIC_CLASSES("logistic", 2),
        HINGE("hinge", 2),
        LOGISTIC("logistic", 0),
        ASYMMETRIC_LOGISTIC("asymmetric-logistic", 0),
        EPSILON_INSENSITIVE("epsilon-insensitive", 0),
        HUBER("huber", 0),
        PINBALL("pinball", 0);

        private final String key;
        private final int classes;

        BoundedLoss(String key, int classes) {
            this.key = key;
            this.classes = classes;
        }

        Settings settings() {
            return Settings.DEFAULTS
                    .with(Catalog.LOSS, key)
                    .with(Catalog.REGIONS, 3)
                    .with(Catalog.TOL, 1e-10)
                    .with(Catalog.TAU, 0.8)
                    .with(Catalog.C1, 0.5);
        }

        Rows data(Random random) {
            return Fit.labelled(Fit.uniformPoints(random, 150, 2), x -> {
                double y = 10 * Math.sin(2 * x[0]) + 3 * random.nextGaussian();
                return classes == 0 ? y : y > 0 ? 1 : 0;
            });
        }

        Rows wild(Random random, double[] x) {
            return Rows.of(
                    new double[][] {x}, new double[] {classes == 0 ? 1e8 * random.nextGaussian() : random.nextInt(2)});
        }
    }

    private static Fit fit(BoundedLoss loss, Rows rows, Random random) {
        return Fit.train(
                loss.settings()
                        .with(Catalog.LAMBDA, Math.pow(10, random.nextDouble(-3, 0)))
                        .with(Catalog.KERNEL, random.nextBoolean() ? "gaussian" : "laplacian"),
                loss.classes,
                rows);
    }

    private static double shift(Fit before, Fit after, double[][] at) {
        return Fit.largestDifference(before.predict(at), after.predict(at))
                - before.bounds(0).solverError()
                - after.bounds(0).solverError();
    }

    @Property(tries = 105, seed = "8")
    void oneWildRowStaysWithinEveryBound(@ForAll BoundedLoss loss, @ForAll long seed) {
        Random random = new Random(seed);
        Rows rows = loss.data(random);
        Fit fit = fit(loss, rows, random);
        double[][] at = Fit.uniformPoints(random, 100, 2);
        at[0][0] *= random.nextBoolean() ? 1 : 100;
        Rows wild = loss.wild(random, at[0]);
        Certificate bounds = fit.bounds(0);

        assertThat(shift(fit, fit.refit(Fit.plus(rows, wild)), at)).isLessThanOrEqualTo(bounds.maxShiftPerRow());
        assertThat(bounds.tightInfluenceBound()).isLessThanOrEqualTo(bounds.influenceBound());
        Fit after = fit.refit(Fit.plus(rows, wild));
        for (double[] x : Arrays.copyOf(at, 10)) {
            assertThat(new Certifier(fit.head()).at(x).maxShift(1))
                    .isBetween(
                            Math.min(shift(fit, after, new double[][] {x}), bounds.maxShiftPerRow()),
                            bounds.maxShiftPerRow() * (1 + 1e-9));
        }
        double[][] curves = fit.influence(wild, at);
        for (int curve = bounds.influenceExists() ? 0 : 1; curve < 2; curve++) {
            assertThat(Fit.largestDifference(curves[curve], new double[at.length]))
                    .isLessThanOrEqualTo(bounds.tightInfluenceBound() * (1 + 1e-6));
        }
    }

    @Property(tries = 70, seed = "9")
    void aShareOfWildRowsInEachRegionStaysWithinMaxbias(@ForAll BoundedLoss loss, @ForAll long seed) {
        Random random = new Random(seed);
        Rows rows = loss.data(random);
        Fit fit = fit(loss, rows, random);
        double[][] at = Fit.uniformPoints(random, 100, 2);
        Rows mixed = rows;
        for (int i = random.nextInt(30); i >= 0; i--) {
            mixed = Fit.plus(mixed, loss.wild(random, at[i]));
        }
        Fit after = fit.refit(mixed);
        double share = IntStream.range(0, 3)
                .mapToDouble(b -> 1
                        - fit.rows().get(b).totalWeight() / after.rows().get(b).totalWeight())
                .max()
                .orElseThrow();

        assertThat(shift(fit, after, at))
                .isLessThanOrEqualTo(share * fit.bounds(share).tightInfluenceBound())
                .isLessThanOrEqualTo(fit.bounds(share).maxbias());
    }

    @Property(tries = 10, seed = "11")
    void theSolversErrorKeepsToABudgetBesideAStifferQuantile(@ForAll long seed) {
        Rows rows = BoundedLoss.LOGISTIC.data(new Random(seed));
        Settings settings = Fit.PLAIN
                .with(Catalog.REGIONS, 1)
                .with(Catalog.TOL, 0.05)
                .with(Catalog.MAX_SHIFT, 10.0)
                .with(Catalog.QUANTILES, new double[] {0.9});
        Plan plan = Fit.train(settings, 0, rows).plan();
        RegionPlan region =
                RegionPlan.plain(plan.space(), settings.kernels().get(0).withGamma(1), 1e-4, 1e-2);

        assertThat(Fit.under(plan, List.of(region), rows).bounds(0).solverError())
                .isLessThanOrEqualTo(0.1);
    }

    @Property(tries = 35, seed = "10")
    void aBudgetHoldsWhateverTheRow(@ForAll BoundedLoss loss, @ForAll long seed) {
        Random random = new Random(seed);
        Rows rows = loss.data(random);
        Fit fit = Fit.train(loss.settings().with(Catalog.TOL, 1e-3).with(Catalog.MAX_SHIFT, 0.2), loss.classes, rows);
        double[][] at = Fit.uniformPoints(random, 100, 2);

        assertThat(fit.bounds(0).maxShiftPerRow()).isLessThanOrEqualTo(0.2 * (1 + 1e-9));
        assertThat(fit.bounds(0).solverError()).isLessThanOrEqualTo(0.002);
        assertThat(Fit.largestDifference(
                        fit.predict(at),
                        fit.refit(Fit.plus(rows, loss.wild(random, at[0]))).predict(at)))
                .isLessThanOrEqualTo(0.2);
        assertThat(BoundNotes.budgetCost(fit.head())).isPositive();
        assertThat(fit.bounds(0).note()).contains("in validation loss");
    }

    @Property(tries = 35, seed = "11")
    void retrainingOnNewRowsStaysWithinTheDriftBound(
            @ForAll BoundedLoss loss, @ForAll long seed, @ForAll boolean global) {
        Random random = new Random(seed);
        Fit fit = Fit.train(
                loss.settings()
                        .with(Catalog.REGIONS, 1)
                        .with(Catalog.LAMBDA, 1.0)
                        .with(Catalog.GLOBAL, global ? "additive" : "none"),
                loss.classes,
                loss.data(random));
        Rows fresh = loss.data(random);
        RegionDrift drift = new RegionDrift(fit.plan(), fit.machine(0));
        drift.add(fit.plan().map(fresh));
        double moved = shift(fit, fit.refit(fresh), Fit.uniformPoints(random, 100, 2));

        // At this λ the local bound is nearly tight, so a loose one would show too.
        double offsetShift = fit.plan()
                .solvedGlobal()
                .map(level -> level.share() * fit.response(fresh).maxMove())
                .orElse(0.0);
        double local = drift.result(0, 0).bound();
        assertThat(moved)
                .isBetween(
                        offsetShift > 0 ? 0 : local / 20,
                        drift.result(0, offsetShift).bound());
    }

    @ParameterizedTest
    @CsvSource({
        "least-squares, laplacian, not Lipschitz",
        "expectile, gaussian, not Lipschitz",
        "logistic, linear, unbounded",
        "huber, polynomial, unbounded"
    })
    void noNumberIsGivenWhereThereIsNoBound(String loss, String kernel, String reason) {
        Certificate bounds = Fit.train(
                        Settings.DEFAULTS.with(Catalog.LOSS, loss).with(Catalog.KERNEL, kernel),
                        0,
                        BoundedLoss.HUBER.data(new Random(1)))
                .bounds(0.01);

        assertThat(Stream.of(
                        bounds.influenceBound(),
                        bounds.tightInfluenceBound(),
                        bounds.maxShiftPerRow(),
                        bounds.maxbias()))
                .containsOnlyNulls();
        assertThat(bounds.note()).contains(reason);
    }

    @Test
    void aBoundWiderThanTheLabelsPointsToTheBudget() {
        Rows rows = BoundedLoss.HINGE.data(new Random(1));

        assertThat(Fit.train(BoundedLoss.HINGE.settings().with(Catalog.LAMBDA, 1e-4), 2, rows)
                        .bounds(0.01)
                        .note())
                .contains("Wider than the labels' range", "maxShift", "not proved to exist");
        assertThat(Fit.train(BoundedLoss.HINGE.settings().with(Catalog.LAMBDA, 100.0), 2, rows)
                        .bounds(0.01)
                        .note())
                .doesNotContain("Wider");
    }

    @Test
    void aFixedLambdaThatBreaksTheBudgetIsRefused() {
        Settings settings =
                BoundedLoss.HINGE.settings().with(Catalog.LAMBDA, 1e-6).with(Catalog.MAX_SHIFT, 0.1);

        assertThatThrownBy(() -> Fit.train(settings, 2, BoundedLoss.HINGE.data(new Random(1))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("breaks maxShift");
    }
}
