package localsvm.core.robustness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import localsvm.core.Fit;
import localsvm.core.data.Rows;
import localsvm.core.model.Calibration;
import localsvm.core.model.Classification;
import localsvm.core.model.Readout;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The certificate of one decision, against an adversary who searches for the worst rows, adds them and refits. */
class CertifierTest {
    private static final int WIDTH = 4;

    private final Random random = new Random(7);
    private final Rows rows = Fit.labelled(
            Fit.uniformPoints(random, 2_500, WIDTH),
            x -> random.nextDouble() < 1 / (1 + Math.exp(0.5 - x[0] - Math.sin(2 * x[1]))) ? 1 : 0);

    private Fit fit(int regions, int landmarks, double lambda) {
        Settings settings = Settings.DEFAULTS
                .with(Catalog.GLOBAL, "additive")
                .with(Catalog.METRIC, "none")
                .with(Catalog.REGIONS, regions)
                .with(Catalog.LANDMARKS, landmarks)
                .with(Catalog.GAMMA, 0.5)
                .with(Catalog.LAMBDA, lambda);
        Fit fit = Fit.train(settings, 2, rows);
        assertThat(fit.plan().leverageCap()).isPresent();
        return fit;
    }

    private double moved(Fit fit, double[] target, double[] x, int label, int copies) {
        Rows added = Rows.of(new double[][] {x}, new double[] {label});
        added.weight[0] = copies;
        double[][] at = {target};
        return Math.abs(fit.refit(Fit.plus(rows, added)).predict(at)[0] - fit.predict(at)[0]);
    }

    /** Climbs from the target itself, with the label that the model least expects, by random steps of all sizes. */
    private double worstMove(Fit fit, double[] target, int copies) {
        int label = fit.predict(new double[][] {target})[0] > 0 ? 0 : 1;
        double[] best = target;
        double worst = moved(fit, target, best, label, copies);
        for (int step = 0; step < 2 * WIDTH; step++) {
            double[] next = best.clone();
            next[step % WIDTH] += random.nextGaussian() * (step < WIDTH ? 5 : 0.5);
            double move = moved(fit, target, next, label, copies);
            best = move > worst ? next : best;
            worst = Math.max(worst, move);
        }
        return worst;
    }

    @ParameterizedTest
    @CsvSource({"1, 64, 0.2, 1", "1, 64, 0.2, 3", "3, 0, 0.02, 1"})
    void theAdversaryComesNearTheBoundAndNeverPassesIt(int regions, int landmarks, double lambda, int added) {
        Fit fit = fit(regions, landmarks, lambda);
        Certifier certifier = new Certifier(fit.head());

        for (double[] target : new double[][] {{0.5, 0.5, 0, 0}, {-1.9, 1.9, 1.9, -1.9}}) {
            double bound = certifier.at(target).maxShift(added);
            double worst = worstMove(fit, target, added);
            assertThat(worst).isBetween(bound / 6, bound);
            assertThat(bound).isLessThan(added * fit.bounds(0).maxShiftPerRow() / 5);
        }
    }

    @Test
    void rowsToFlipIsTheFirstCountWhoseBoundReachesTheBorder() {
        Fit fit = fit(1, 64, 0.2);
        Certifier certifier = new Certifier(fit.head());
        Set<Integer> counts = new HashSet<>();

        for (double[] x : Fit.uniformPoints(random, 200, WIDTH)) {
            double[] scores = fit.predictor().scores(x);
            Certifier.At at = certifier.at(x);
            int count = at.rowsToFlip(scores);
            counts.add(count);
            assertThat(at.maxShift(count)).isGreaterThanOrEqualTo(Math.abs(scores[0]));
            assertThat(count == 1 ? 0 : at.maxShift(count - 1)).isLessThan(Math.abs(scores[0]));
        }
        assertThat(counts).contains(1, 2, 3, 4);
    }

    @Test
    void aRefitOnOtherRowsKeepsTheCapAndItsBoundHolds() {
        Fit fit = fit(1, 64, 0.2);
        Rows fewer = rows.head(2_000);
        Fit refitted = fit.refit(fewer);
        double[][] at = Fit.uniformPoints(random, 50, WIDTH);
        double[] before = refitted.predict(at);
        double[] after = refitted.refit(Fit.plus(fewer, Rows.of(new double[][] {{9, -9, 9, 9}}, new double[] {0})))
                .predict(at);

        for (int i = 0; i < at.length; i++) {
            assertThat(new Certifier(refitted.head()).at(at[i]).maxShift(1))
                    .isBetween(Math.abs(after[i] - before[i]), 1.0)
                    .isGreaterThan(new Certifier(fit.head()).at(at[i]).maxShift(1));
        }
    }

    @Test
    void theInfluenceFunctionCountsACappedRowAsTheFitDoes() {
        Fit fit = fit(1, 64, 0.2);
        double[][] at = Fit.uniformPoints(random, 20, WIDTH);
        Rows z = Rows.of(new double[][] {{9, -9, 9, 9}}, new double[] {0});
        double[] curve = fit.influence(rows, z, at)[1];
        double[] before = fit.predict(at);
        double[] after = fit.refit(Fit.plus(rows, z)).predict(at);
        Arrays.setAll(after, i -> (rows.size() + 1) * (after[i] - before[i]));

        assertThat(after).containsExactly(curve, within(0.1 * Fit.largestDifference(curve, new double[at.length])));
    }

    @Test
    void theMarginFollowsTheCalibrationAndTheThresholds() {
        Calibration calibration = new Calibration(2, new double[] {0, 1}, 1, new double[0]);
        Readout two =
                new Readout(new Classification(2), calibration, new double[0], false, 0, new double[] {1, Math.exp(3)});
        Readout three =
                new Readout(new Classification(3), Calibration.identity(3), new double[0], false, 0, new double[0]);

        assertThat(two.margin(new double[] {1.5})).isCloseTo(0.5, within(1e-12));
        assertThat(two.prediction(new double[] {0.99})).isNotEqualTo(two.prediction(new double[] {1.01}));
        assertThat(three.margin(new double[] {-4, 3, 1})).isEqualTo(1);
    }
}
