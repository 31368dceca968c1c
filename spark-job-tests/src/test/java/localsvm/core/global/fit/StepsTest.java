package localsvm.core.global.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import localsvm.core.Fit;
import localsvm.core.data.Rows;
import localsvm.core.global.Axis;
import localsvm.core.global.CrossFitting;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class StepsTest {
    private static final double[] KNOTS = {-2, -1, 0, 1, 2};

    /** The knots for residuals of unit variance around the given mean. */
    private static double[] knots(long seed, DoubleUnaryOperator missed) {
        Random random = new Random(seed);
        Rows rows = Fit.labelled(
                Fit.uniformPoints(random, 4_000, 1), x -> missed.applyAsDouble(x[0]) + random.nextGaussian());
        double[] curvatures = new double[rows.size()];
        Arrays.fill(curvatures, 1);
        return Steps.knots(
                Design.ofScaled(rows, new CrossFitting(seed, false, new long[0])),
                new Axis(0, null, KNOTS),
                rows.label,
                curvatures);
    }

    @Property(tries = 30, seed = "1")
    void noiseAloneAddsNoKnot(@ForAll long seed) {
        assertThat(knots(seed, x -> 0)).containsExactly(KNOTS);
    }

    @Property(tries = 30, seed = "2")
    void aStepThatTheCurveSmearsGetsAKnotOnEachSide(
            @ForAll long seed, @ForAll @DoubleRange(min = 0.1, max = 0.9) double at) {
        double[] found = knots(seed, x -> x < 0 || x > 1 ? 0 : 3 * ((x > at ? 1 : 0) - x));

        assertThat(found).hasSize(KNOTS.length + 2).isSorted();
        assertThat(new double[] {found[3], found[4]}).containsExactly(new double[] {at, at}, within(0.04));
    }

    @Test
    void aMonotoneModelFollowsAThreshold() {
        Random random = new Random(4);
        Rows rows = Fit.labelled(
                Fit.uniformPoints(random, 4_000, 2), x -> (x[0] > 0.37 ? 2 : 0) + x[1] + 0.3 * random.nextGaussian());

        double[] predicted = Fit.train(
                        Settings.DEFAULTS.withText(Catalog.INCREASING, "x1").with(Catalog.EFFORT, 0.1), 0, rows)
                .predict(new double[][] {{0.33, 0}, {0.41, 0}});

        assertThat(predicted[1] - predicted[0]).isBetween(1.8, 2.2);
    }
}
