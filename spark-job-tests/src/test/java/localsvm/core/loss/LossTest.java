package localsvm.core.loss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import localsvm.core.Fit;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class LossTest {
    private static List<Tuple2<Loss, Double>> lossesAndLabels(LossType type, Random random) {
        LossSpec spec =
                new LossSpec(type, 0.2, 0.7, 0.8, 0.5, 2, random.nextInt(3) == 0 ? 2 : random.nextDouble(1.05, 1.95));
        return Arrays.stream(TaskType.values())
                .filter(type::serves)
                .map(task -> new Tuple2<>(
                        spec.create(task),
                        type.logLink()
                                ? (spec.power() < 2 && random.nextBoolean() ? 0 : random.nextDouble(0.1, 10))
                                : task == TaskType.REGRESSION
                                        ? 3 * random.nextGaussian()
                                        : random.nextBoolean() ? 1.0 : -1.0))
                .toList();
    }

    @Property(tries = 400, seed = "3")
    void derivativesShiftAndGapAgreeWithTheValue(@ForAll LossType type, @ForAll long seed) {
        Random random = new Random(seed);
        for (Tuple2<Loss, Double> pair : lossesAndLabels(type, random)) {
            Loss loss = pair._1();
            double y = pair._2();
            double t = 3 * random.nextGaussian();
            double h = 1e-6;
            assertThat(loss.negativeGradient(y, t))
                    .isCloseTo((loss.value(y, t - h) - loss.value(y, t + h)) / (2 * h), within(1e-6));
            assertThat(Math.abs(loss.negativeGradient(y, t))).isLessThanOrEqualTo(loss.lipschitz());
            assertThat(loss.shifted(y, t)).isCloseTo(loss.value(y, t) - loss.value(y, 0), within(1e-10));
            assertThat(loss.gap(y, loss.negativeGradient(y, t), loss.target(y) - t))
                    .isCloseTo(0, within(1e-10));
            assertThat(loss.gap(
                            y, Stats.clamp(random.nextGaussian(), loss.lower(y), loss.upper(y)), loss.target(y) - t))
                    .isGreaterThan(-1e-12);
            if (loss.smooth()) {
                assertThat(loss.curvature(y, t))
                        .isCloseTo(
                                (loss.negativeGradient(y, t - h) - loss.negativeGradient(y, t + h)) / (2 * h),
                                within(1e-6));
            }
        }
    }

    /** At the maximiser v, the residual less q(v − u) has the slope v, and so no gap. */
    @Property(tries = 400, seed = "5")
    void aStepFindsItsMaximiserFromAnyGuess(@ForAll LossType type, @ForAll long seed) {
        Random random = new Random(seed);
        for (Tuple2<Loss, Double> pair : lossesAndLabels(type, random)) {
            Loss loss = pair._1();
            double y = pair._2();
            double u = loss.negativeGradient(y, 3 * random.nextGaussian());
            double r = 3 * random.nextGaussian();
            double q = Math.exp(4 * random.nextGaussian());
            for (double guess : new double[] {r, loss.restingResidual(y, u), 40 * random.nextGaussian()}) {
                double v = loss.step(y, u, guess, r, q);

                assertThat(loss.gap(y, v, r - q * (v - u))).isLessThan(1e-6 + 0.01 * loss.gap(y, u, r));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "asymmetric-logistic", "epsilon-insensitive", "huber", "pinball"})
    void aHugeLabelPullsNoHarderThanALargeOne(String loss) {
        Random random = new Random(4);
        Rows clean = Fit.labelled(Fit.uniformPoints(random, 80, 2), x -> x[0] + 0.1 * random.nextGaussian());
        double[][] at = Fit.uniformPoints(random, 20, 2);
        Settings settings = Fit.PLAIN
                .with(Catalog.LOSS, loss)
                .with(Catalog.GAMMA, 0.5)
                .with(Catalog.LAMBDA, 1e-3)
                .with(Catalog.TOL, 1e-10);
        DoubleFunction<double[]> with =
                label -> Fit.train(settings, 0, Fit.plus(clean, Rows.of(new double[][] {{0, 0}}, new double[] {label})))
                        .predict(at);

        assertThat(with.apply(1e9)).containsExactly(with.apply(1e3), within(1e-3));
        assertThat(with.apply(1e300)).containsExactly(with.apply(1e3), within(1e-3));
    }
}
