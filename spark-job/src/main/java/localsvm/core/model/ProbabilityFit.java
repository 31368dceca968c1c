package localsvm.core.model;

import java.util.Arrays;
import localsvm.core.data.Stats;
import localsvm.core.linalg.Minimizer;

/** Fits class probabilities to held-out scores: a multinomial logistic regression with one slope, and perhaps a bias per class. */
final class ProbabilityFit {
    /** The priors keep a calibration from few rows near none at all. Their deviations are in log odds. */
    private static final double BIAS_DEVIATION = 0.4;

    private static final double MIN_SLOPE_DEVIATION = 1;
    private static final double SLOPE_DEVIATION_SHARE = 0.5;

    /** A few rows that happen to hold no confident error all gain from a steeper slope, so a correction is wary of one. */
    private static final double STEEPER_DEVIATION_SHARE = 0.1;

    private static final double MIN_SLOPE = 1e-3;

    private final LabelledScores rows;
    private final int classes;
    private final boolean withBias;
    private final boolean calibrated;
    private final double totalWeight;
    private final double unitScore;

    /** @param calibrated whether the scores have been calibrated once */
    ProbabilityFit(LabelledScores rows, int classes, boolean withBias, boolean calibrated) {
        this.calibrated = calibrated;
        this.withBias = withBias;
        this.rows = rows;
        this.classes = classes;
        totalWeight = Stats.sum(rows.weight());
        unitScore = Stats.typicalDeparture(
                Arrays.stream(rows.scores())
                        .mapToDouble(scores -> scores[Stats.argMax(scores)])
                        .toArray(),
                0);
    }

    /** The parameters are the biases, then the slope per typical score. */
    Calibration fit(Minimizer minimizer) {
        double[] start = new double[classes + 1];
        start[classes] = 1;
        double[] best = minimizer.minimize(this::penalisedLogLoss, start);
        if (best[classes] < MIN_SLOPE) {
            // Scores that do not help must not be turned upside down. By convexity, the best slope is then the floor.
            start[classes] = MIN_SLOPE;
            best = minimizer.minimize(this::withSlopeFixed, start);
        }
        return Calibration.ofClasses(best[classes] / unitScore, Arrays.copyOf(best, classes));
    }

    private double withSlopeFixed(double[] parameters, double[] gradient) {
        double value = penalisedLogLoss(parameters, gradient);
        gradient[classes] = 0;
        return value;
    }

    private double penalisedLogLoss(double[] parameters, double[] gradient) {
        double value = 0;
        double[] odds = new double[classes];
        for (int i = 0; i < rows.label().length; i++) {
            value += addRow(i, parameters, gradient, odds);
        }
        for (int k = 0; k <= classes; k++) {
            double deviation = k == classes ? slopeDeviation(parameters[k]) : BIAS_DEVIATION;
            double prior = 1 / (deviation * deviation * rows.size());
            double departure = parameters[k] - (k == classes ? unitScore : 0);
            value += prior * departure * departure / 2;
            gradient[k] += prior * departure;
        }
        if (!withBias) {
            Arrays.fill(gradient, 0, classes, 0);
        }
        return value;
    }

    private double slopeDeviation(double slope) {
        return calibrated && slope > unitScore
                ? STEEPER_DEVIATION_SHARE * unitScore
                : Math.max(MIN_SLOPE_DEVIATION, SLOPE_DEVIATION_SHARE * unitScore);
    }

    /** Row i's share of the mean log loss. Adds its share of the gradient, and uses {@code odds} as scratch. */
    private double addRow(int i, double[] parameters, double[] gradient, double[] odds) {
        double weight = rows.weight()[i] / totalWeight;
        int label = (int) rows.label()[i];
        for (int k = 0; k < classes; k++) {
            odds[k] = parameters[classes] * score(i, k) + parameters[k];
        }
        double largest = odds[Stats.argMax(odds)];
        double shortfall = largest - odds[label];
        double total = 0;
        for (int k = 0; k < classes; k++) {
            odds[k] = odds[k] == largest ? 1 : StrictMath.exp(odds[k] - largest);
            total += odds[k];
        }
        for (int k = 0; k < classes; k++) {
            double excess = weight * (odds[k] / total - (k == label ? 1 : 0));
            gradient[k] += excess;
            gradient[classes] += excess * score(i, k);
        }
        return weight * (shortfall + StrictMath.log(total));
    }

    private double score(int i, int k) {
        return Calibration.classScore(rows.scores()[i], classes, k) / unitScore;
    }
}
