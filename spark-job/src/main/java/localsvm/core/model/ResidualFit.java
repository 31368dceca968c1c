package localsvm.core.model;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.loss.Loss;
import localsvm.core.loss.LossSpec;
import localsvm.core.settings.Settings;

/** Calibrates a regression's interval and quantiles on held-out residuals, and measures its loss there. */
public final class ResidualFit {
    private static final int BISECTIONS = 200;

    private ResidualFit() {}

    static Calibrated of(Settings settings, LabelledScores rows) {
        double[] levels = settings.quantiles();
        double[] shifts = IntStream.range(0, levels.length)
                .mapToDouble(k -> quantileShift(rows, 1 + k, levels[k]))
                .toArray();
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

    /** The conformal quantile of the residuals, each relative to the noise level on its side of the prediction. */
    public static double intervalFactor(LabelledScores rows, double skew, double level) {
        return conformal(
                rows,
                rows.each(i -> {
                    double relative = (rows.label()[i] - rows.scores()[i][0]) / rows.noise(i);
                    return Math.max(relative / (1 + skew), -relative / (1 - skew));
                }),
                level);
    }

    /** A level beyond what so few rows can show may move only outwards. */
    private static double quantileShift(LabelledScores rows, int output, double level) {
        double shift = conformal(rows, rows.each(i -> rows.label()[i] - rows.scores()[i][output]), level);
        if (Math.min(level, 1 - level) * (rows.size() + 1) >= 1) {
            return shift;
        }
        return level > 0.5 ? Math.max(0, shift) : Math.min(0, shift);
    }

    /** A new value lies below the k-th of n with probability k / (n + 1), so this takes the k nearest to the level. */
    private static double conformal(LabelledScores rows, double[] values, double level) {
        int n = values.length;
        return Stats.quantile(values, rows.weight(), Stats.clamp((level * (n + 1) - 0.5) / n, 0, 1));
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
