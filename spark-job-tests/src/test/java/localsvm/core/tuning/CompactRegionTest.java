package localsvm.core.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import localsvm.core.Fit;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Test;

/** A region that is tuned as an exact machine, and saved on landmarks. */
class CompactRegionTest {
    private static final int LETTERS = 30;
    private static final FeatureSchema WORDS = new FeatureSchema(IntStream.range(0, LETTERS)
            .mapToObj(j -> new FeatureSchema.Feature("letter" + j, List.of("a", "b", "c", "d")))
            .toList());
    private static final Settings ONE_REGION = Settings.DEFAULTS
            .with(Catalog.COMPACT, true)
            .with(Catalog.REGIONS, 1)
            .with(Catalog.METRIC, "none")
            .with(Catalog.GLOBAL, "none");
    private static final Settings NARROW =
            ONE_REGION.with(Catalog.KERNEL, "gaussian").with(Catalog.GAMMA, 0.08);

    private final Random random = new Random(1);

    private double[][] words(int count) {
        double[][] words = new double[count][];
        Arrays.setAll(words, i -> random.ints(LETTERS, 0, 4).asDoubleStream().toArray());
        return words;
    }

    private Rows spelt(int count) {
        return Fit.labelled(words(count), x -> (x[0] < 2) == (random.nextDouble() < 0.98) ? 1 : 0);
    }

    private static double meanSize(double[] scores) {
        return Arrays.stream(scores).map(Math::abs).average().orElseThrow();
    }

    @Test
    void theScoresThatCalibrateAClassifierAreAsLargeAsThoseOfNewRows() {
        Fit fit = Fit.train(NARROW.with(Catalog.LAMBDA, 1e-6), WORDS, 2, spelt(800));

        assertThat(fit.machine(0).plan().lambdas()).containsExactly(1e-6);
        TrainedRegion region = fit.regions().get(0);
        double[] unseen = region.byFold()[0].clone();
        Arrays.setAll(unseen, i -> Double.isNaN(unseen[i]) ? region.ofValidation()[0][i] : unseen[i]);
        assertThat(meanSize(unseen)).isCloseTo(meanSize(fit.predict(words(2_000))), withinPercentage(15));
    }

    @Test
    void aClassifierGetsALowerCostThanTheExactMachineThatFitsEveryLabel() {
        Rows rows = Fit.labelled(words(800), x -> x[0] < 2 ? 1 : 0);

        Fit full = Fit.train(NARROW.with(Catalog.COMPACT, false), WORDS, 2, rows);
        Fit compact = Fit.train(NARROW, WORDS, 2, rows);

        assertThat(compact.machine(0).plan().lambdas()[0])
                .isGreaterThan(full.machine(0).plan().lambdas()[0]);
        assertThat(compact.regions().get(0).summary().converged()).isTrue();
        double[][] fresh = words(500);
        double[] scores = compact.predict(fresh);
        assertThat(IntStream.range(0, fresh.length)).allMatch(i -> (scores[i] > 0) == (fresh[i][0] < 2));
    }

    @Test
    void aRegionOfCleanRowsConvergesAsTheExactMachineDoes() {
        Rows rows = Fit.labelled(Fit.uniformPoints(random, 600, 3), x -> Math.sin(x[0] * x[1]) + Math.cos(x[2]));
        Settings settings = ONE_REGION.with(Catalog.GAMMA, 0.1).with(Catalog.LAMBDA, 2e-7);

        assertThat(Fit.train(settings, 0, rows).regions().get(0).summary().converged())
                .isTrue();
    }
}
