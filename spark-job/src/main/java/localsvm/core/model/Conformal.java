package localsvm.core.model;

import java.util.function.IntToDoubleFunction;
import localsvm.core.data.Holdout;
import localsvm.core.data.Stats;

/**
 * Quantiles of held-out residuals that hold on new rows.
 *
 * @param byFold the folds' rows, if any, which show how far the rows of a group or period err together. The validation rows may be one
 *     group, which cannot show that.
 */
public record Conformal(LabelledScores rows, LabelledScores byFold) {
    /** For rows that count as independent. */
    public Conformal(LabelledScores rows) {
        this(rows, rows.filter(i -> false));
    }

    /** The quantile of the residuals, each relative to the noise level on its side of the prediction. */
    public double intervalFactor(double skew, double level) {
        double[] reaches = rows.each(i -> {
            double relative = rows.residual(i, 0) / rows.noise(i);
            return Math.max(relative / (1 + skew), -relative / (1 - skew));
        });
        return quantile(reaches, level, effectiveSize(level));
    }

    /** A level beyond what so few rows can show may move only outwards. */
    double quantileShift(int output, double level) {
        double n = effectiveSize(byFold.each(i -> byFold.residual(i, output)), level);
        double shift = quantile(rows.each(i -> rows.residual(i, output)), level, n);
        if (Math.min(level, 1 - level) * (n + 1) >= 1) {
            return shift;
        }
        return level > 0.5 ? Math.max(0, shift) : Math.min(0, shift);
    }

    /** How many independent rows would find this quantile of |residual| as well as the rows do. */
    public double effectiveSize(double level) {
        return effectiveSize(byFold.each(i -> Math.abs(byFold.residual(i, 0))), level);
    }

    /** Kish's: 1/n + ρ/K for K groups, with ρ the correlation of passing the quantile within one. */
    private double effectiveSize(double[] foldValues, double level) {
        if (byFold.size() == 0) {
            return rows.size();
        }
        double quantile = Stats.quantile(foldValues, byFold.weight(), level);
        IntToDoubleFunction passes = i -> foldValues[i] > quantile ? 1 : 0;
        double share = byFold.mean(passes);
        double error = byFold.standardErrorOfCopies(passes);
        double ofGroups = error * error / (share * (1 - share)) - 1 / byFold.observations();
        // The latest rows have all their periods in one bucket.
        double timesFewer = Math.min((double) byFold.buckets() / rows.buckets(), 1 / Holdout.VALIDATION_SHARE);
        return ofGroups > 0 ? 1 / (1.0 / rows.size() + timesFewer * ofGroups) : rows.size();
    }

    /** A new value lies below the k-th of n with probability k / (n + 1), so this takes the k nearest to the level. */
    private double quantile(double[] values, double level, double n) {
        return Stats.quantile(values, rows.weight(), Stats.clamp((level * (n + 1) - 0.5) / n, 0, 1));
    }
}
