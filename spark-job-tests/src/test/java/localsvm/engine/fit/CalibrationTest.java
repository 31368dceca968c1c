package localsvm.engine.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import localsvm.core.model.Calibration;
import localsvm.core.model.Classification;
import localsvm.core.model.LabelledScores;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Test;

/** Calibration through Breeze, on scores whose true probabilities are known. */
class CalibrationTest {
    private static LabelledScores scores(int n, DoubleUnaryOperator probability) {
        Random random = new Random(1);
        LabelledScores rows = new LabelledScores(
                random.longs(n, 0, Long.MAX_VALUE).toArray(), new double[n], new double[n], new double[n][1]);
        for (int i = 0; i < n; i++) {
            rows.scores()[i][0] = random.nextGaussian();
            rows.label()[i] = random.nextDouble() < probability.applyAsDouble(rows.scores()[i][0]) ? 1 : 0;
            rows.weight()[i] = 1;
        }
        return rows;
    }

    private static Calibration fit(int n, DoubleUnaryOperator probability) {
        LabelledScores rows = scores(n, probability);
        return new Classification(2)
                .calibrate(Settings.DEFAULTS, rows, rows.filter(i -> false), new BreezeMinimizer())
                .calibration();
    }

    @Test
    void findsTheSlopeAndBiasThatMadeTheLabels() {
        Calibration fitted = fit(20_000, score -> 1 / (1 + Math.exp(1 - 3 * score)));

        assertThat(fitted.slope()).isCloseTo(3, within(0.15));
        assertThat(fitted.bias()[1] - fitted.bias()[0]).isCloseTo(-1, within(0.1));
    }

    @Test
    void scoresThatPointTheWrongWayGiveTheBaseRate() {
        Calibration fitted = fit(5_000, score -> score < 0 ? 0.5 : 0.1);

        assertThat(fitted.slope()).isBetween(1e-4, 1e-2);
        assertThat(fitted.probabilities(new double[] {0})[1]).isCloseTo(0.3, within(0.02));
    }

    @Test
    void separableScoresKeepAFiniteSlope() {
        assertThat(fit(200, score -> score > 0 ? 1 : 0).slope()).isBetween(3.0, 100.0);
    }

    @Test
    void scoresThatAreAlreadyLogOddsAreLeftAlone() {
        Calibration fitted = fit(500, score -> 1 / (1 + Math.exp(-score)));

        assertThat(fitted.slope()).isEqualTo(1);
        assertThat(fitted.bias()).containsOnly(0);
    }

    @Test
    void threeHundredEqualClassesGetNoBiasFromAFewRowsEach() {
        Random random = new Random(2);
        int n = 900;
        LabelledScores rows = new LabelledScores(
                random.longs(n, 0, Long.MAX_VALUE).toArray(), new double[n], new double[n], new double[n][]);
        for (int i = 0; i < n; i++) {
            rows.label()[i] = random.nextInt(300);
            rows.weight()[i] = 1;
            rows.scores()[i] =
                    DoubleStream.generate(random::nextGaussian).limit(300).toArray();
            rows.scores()[i][(int) rows.label()[i]] += 4;
        }

        Calibration fitted = new Classification(300)
                .calibrate(Settings.DEFAULTS, rows, rows.filter(i -> false), new BreezeMinimizer())
                .calibration();

        assertThat(fitted.bias()).containsOnly(0);
        assertThat(fitted.slope()).isCloseTo(4, within(0.5));
    }

    @Test
    void validationRowsCorrectFoldsThatFlatterTheScores() {
        LabelledScores flattering = scores(2_000, score -> 1 / (1 + Math.exp(1 - 4 * score)));
        LabelledScores honest = scores(2_000, score -> 1 / (1 + Math.exp(0.5 - score)));

        Calibration fitted = new Classification(2)
                .calibrate(Settings.DEFAULTS, honest, flattering, new BreezeMinimizer())
                .calibration();

        assertThat(fitted.slope()).isCloseTo(1, within(0.15));
        assertThat(fitted.bias()[1] - fitted.bias()[0]).isCloseTo(-0.5, within(0.15));
    }

    @Test
    void withManyClassesNoProbabilityIsBelowWhatSoFewRowsCanRuleOut() {
        int n = 1_000;
        LabelledScores rows = new LabelledScores(
                new Random(3).longs(n, 0, Long.MAX_VALUE).toArray(), new double[n], new double[n], new double[n][]);
        Arrays.fill(rows.weight(), 1);
        Arrays.fill(rows.scores(), new double[] {30, -30, -30});

        Calibration fitted = new Classification(3)
                .calibrate(Settings.DEFAULTS, rows, rows.filter(i -> false), new BreezeMinimizer())
                .calibration();

        assertThat(fitted.probabilities(rows.scores()[0]))
                .containsExactly(new double[] {0.998, 0.001, 0.001}, within(1e-9));
    }

    @Test
    void aFewValidationRowsWithNoErrorHardlySteepenTheSlope() {
        LabelledScores folds = scores(5_000, score -> 1 / (1 + Math.exp(-4 * score)));
        LabelledScores lucky = scores(100, score -> score > 0 ? 1 : 0);

        Calibration fitted = new Classification(2)
                .calibrate(Settings.DEFAULTS, lucky, folds, new BreezeMinimizer())
                .calibration();

        assertThat(fitted.slope()).isBetween(3.7, 4.8);
    }
}
