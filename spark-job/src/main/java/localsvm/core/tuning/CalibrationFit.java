package localsvm.core.tuning;

import java.util.Arrays;
import localsvm.core.data.Stats;
import localsvm.core.linalg.Cholesky;
import localsvm.core.model.Calibration;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;

/**
 * Fits a {@link Calibration} on held-out scores: a multinomial logistic regression by Newton's method, with one slope
 * and a bias per class, or the conformal quantile of the residuals relative to the noise level.
 */
public final class CalibrationFit {
    /** A weak prior towards a slope of one per typical score and no bias, which keeps separable data finite. */
    private static final double PRIOR_ROWS = 0.1;

    private static final double MIN_SLOPE = 1e-3;
    private static final int MAX_STEPS = 40;

    private final HeldOut rows;
    private final int classes;
    private final double unitWeight;
    private final double unitScore;

    private CalibrationFit(HeldOut rows, int classes) {
        this.rows = rows;
        this.classes = classes;
        unitWeight = Stats.sum(rows.weight()) / rows.weight().length;
        unitScore = Stats.typicalDeparture(
                Arrays.stream(rows.scores())
                        .mapToDouble(scores -> scores[Stats.argMax(scores)])
                        .toArray(),
                0);
    }

    public static Calibration of(Plan plan, HeldOut rows) {
        if (!(Stats.sum(rows.weight()) > 0)) {
            return Calibration.identity(plan.classes());
        }
        if (plan.classes() > 0) {
            return new CalibrationFit(rows, plan.classes()).newton();
        }
        return new Calibration(
                1,
                new double[0],
                plan.settings()
                        .find(Catalog.INTERVAL)
                        .map(level -> conformalFactor(rows, level))
                        .orElse(1.0));
    }

    private static double conformalFactor(HeldOut rows, double level) {
        int n = rows.label().length;
        double[] ratio = new double[n];
        Arrays.setAll(
                ratio,
                i -> rows.weight()[i] > 0 ? Math.abs(rows.label()[i] - rows.scores()[i][0]) / rows.scores()[i][1] : 0);
        return Stats.quantile(ratio, rows.weight(), Math.min(1, level * (n + 1) / n));
    }

    /** The parameters are the biases, then the slope per typical score. */
    private Calibration newton() {
        double[] parameters = new double[classes + 1];
        parameters[classes] = 1;
        for (int step = 0; step < MAX_STEPS; step++) {
            double[] gradient = new double[classes + 1];
            double[][] hessian = new double[classes + 1][classes + 1];
            accumulate(parameters, gradient, hessian);
            if (parameters[classes] <= MIN_SLOPE && gradient[classes] > 0) {
                // Scores that do not help must not be turned upside down, so the slope stays at its floor.
                hessian[classes][classes] = Double.MAX_VALUE;
            }
            double[] change = new Cholesky(hessian, PRIOR_ROWS).solve(gradient);
            double largest = Arrays.stream(change).map(Math::abs).max().orElseThrow();
            // A full step can overshoot far from the optimum, so its length is held within a shrinking radius.
            double damping = Math.min(1, 2 * Math.pow(0.9, step) / largest);
            Arrays.setAll(parameters, k -> parameters[k] - damping * change[k]);
            parameters[classes] = Math.max(MIN_SLOPE, parameters[classes]);
            if (largest < 1e-3) {
                break;
            }
        }
        return calibration(parameters);
    }

    private Calibration calibration(double[] parameters) {
        return new Calibration(parameters[classes] / unitScore, Arrays.copyOf(parameters, classes), 1);
    }

    private void accumulate(double[] parameters, double[] gradient, double[][] hessian) {
        Calibration current = calibration(parameters);
        double[] score = new double[classes];
        for (int i = 0; i < rows.label().length; i++) {
            addRow(current.probabilities(rows.scores()[i]), i, score, gradient, hessian);
        }
        for (int k = 0; k <= classes; k++) {
            gradient[k] += PRIOR_ROWS * (parameters[k] - (k == classes ? 1 : 0));
            hessian[k][k] += PRIOR_ROWS;
        }
    }

    private void addRow(double[] p, int i, double[] score, double[] gradient, double[][] hessian) {
        double weight = rows.weight()[i] / unitWeight;
        int label = (int) rows.label()[i];
        double mean = 0;
        for (int k = 0; k < classes; k++) {
            score[k] = Calibration.classScore(rows.scores()[i], classes, k) / unitScore;
            mean += p[k] * score[k];
        }
        gradient[label] -= weight;
        gradient[classes] += weight * (mean - score[label]);
        for (int k = 0; k < classes; k++) {
            double mass = weight * p[k];
            gradient[k] += mass;
            hessian[k][k] += mass;
            for (int other = k; other < classes; other++) {
                hessian[k][other] -= mass * p[other];
            }
            hessian[k][classes] += mass * (score[k] - mean);
            hessian[classes][classes] += mass * (score[k] - mean) * (score[k] - mean);
        }
    }
}
