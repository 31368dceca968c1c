package localsvm.core.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import java.util.function.ToDoubleFunction;
import localsvm.core.Fit;
import localsvm.core.data.Rows;
import localsvm.core.model.Means;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Test;

class RateScaleTest {
    private static final Settings GAMMA = Settings.DEFAULTS
            .with(Catalog.LOSS, "tweedie")
            .with(Catalog.POWER, 2.0)
            .with(Catalog.EFFORT, 0.1);

    private final Random random = new Random(3);

    /** Gamma amounts of shape 4, whose dispersion is a quarter. */
    private Rows amounts(ToDoubleFunction<double[]> mean) {
        return Fit.labelled(
                Fit.uniformPoints(random, 4_000, 2),
                x -> mean.applyAsDouble(x)
                        * random.doubles(4).map(u -> -Math.log(1 - u)).sum()
                        / 4);
    }

    private static Means means(Fit fit) {
        return (Means) fit.plan().task();
    }

    @Test
    void aSmallDearSegmentKeepsItsOwnMean() {
        Fit fit = Fit.train(GAMMA, 0, amounts(x -> x[0] > 1.8 ? 10_000 : 100));

        double[] scores = fit.predict(new double[][] {{1.9, 0}, {0, 0}});

        assertThat(means(fit).unit() * Math.exp(scores[0])).isCloseTo(10_000, withinPercentage(15));
        assertThat(means(fit).unit() * Math.exp(scores[1])).isCloseTo(100, withinPercentage(15));
    }

    @Test
    void theDispersionIsTheNoiseAndNotTheSignal() {
        Means means = means(Fit.train(GAMMA, 0, amounts(x -> Math.exp(2 * x[0]))));

        assertThat(means.dispersion()).isCloseTo(0.25, withinPercentage(20));
    }

    @Test
    void aFewWildClaimsDoNotRaiseTheCap() {
        Rows clean = amounts(x -> 100 * Math.exp(x[0] / 2));
        Rows wild = Fit.plus(clean, Fit.labelled(Fit.uniformPoints(random, 5, 2), x -> 1e8));

        Means before = means(Fit.train(GAMMA, 0, clean));
        Means after = means(Fit.train(GAMMA, 0, wild));

        assertThat(after.cap() * after.unit()).isCloseTo(before.cap() * before.unit(), withinPercentage(5));
    }
}
