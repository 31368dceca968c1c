package localsvm.core.model;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import localsvm.core.data.TaskType;
import localsvm.core.loss.Loss;
import localsvm.core.loss.LossSpec;
import localsvm.core.settings.Settings;

/** Calibrates a regression's quantiles on held-out residuals, and measures its loss there. */
final class ResidualFit {
    private static final int BISECTIONS = 200;

    private ResidualFit() {}

    static Calibrated of(Settings settings, LabelledScores rows, LabelledScores byFold) {
        double[] levels = settings.quantiles();
        double[] shifts =
                levels.length == 0 ? new double[0] : Conformal.of(rows, byFold).quantileShifts(levels);
        Loss own = settings.loss().create(TaskType.REGRESSION);
        // Far from 0 every Lipschitz loss is a pinball loss, which needs no label scale.
        boolean lipschitz = Double.isFinite(own.lipschitz());
        double level = own.upper(0) / (own.upper(0) - own.lower(0));
        Loss loss = lipschitz ? LossSpec.pinball(level) : own;
        boolean symmetric = loss.value(1, 0) == loss.value(-1, 0);
        double size = symmetric ? 1 / loss.value(1, 0) : 1;
        double constant = bestConstant(loss, rows);
        return new Calibrated(
                new Calibration(1, new double[0], 1, shifts),
                lipschitz
                        ? (symmetric ? "mean absolute error" : "pinball loss")
                        : (symmetric ? "mean squared error" : "expectile loss"),
                rows.each(i -> size * loss.value(rows.label()[i], rows.scores()[i][0])),
                rows.each(i -> size * loss.value(rows.label()[i], constant)));
    }

    private static double bestConstant(Loss loss, LabelledScores rows) {
        DoubleSummaryStatistics labels = Arrays.stream(rows.label()).summaryStatistics();
        double low = labels.getMin();
        double high = labels.getMax();
        for (int step = 0; step < BISECTIONS && Math.nextUp(low) < high; step++) {
            double middle = low / 2 + high / 2;
            if (rows.mean(i -> loss.negativeGradient(rows.label()[i], middle)) > 0) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }
}
