package localsvm.core.model;

import localsvm.core.data.Holdout;
import localsvm.core.data.Stats;

/**
 * Quantiles of held-out residuals that hold on new rows.
 *
 * @param groups how many independent rows would find such a quantile as badly as chance in the rows' groups or periods does; infinite if
 *     the rows are independent
 */
public record Conformal(LabelledScores rows, double groups) {
    /** Whether a group's rows pass this quantile of |residual| together says how far they err together. */
    private static final double TELLING_LEVEL = 0.9;

    public static Conformal ofIndependent(LabelledScores rows) {
        return new Conformal(rows, Double.POSITIVE_INFINITY);
    }

    /**
     * K groups with a correlation of ρ within each count as K/ρ. The validation rows may be one group, which cannot show ρ, so the
     * folds' rows do, if there are any.
     */
    public static Conformal of(LabelledScores rows, LabelledScores byFold) {
        if (byFold.size() == 0) {
            return ofIndependent(rows);
        }
        double[] sizes = byFold.each(i -> Math.abs(byFold.residual(i, 0)));
        double quantile = Stats.quantile(sizes, byFold.weight(), TELLING_LEVEL);
        double share = byFold.mean(i -> sizes[i] > quantile ? 1 : 0);
        double inFolds = byFold.varianceFromGroups(i -> sizes[i] > quantile ? 1 : 0) / (share * (1 - share));
        // The latest rows have all their periods in one bucket.
        double timesFewer = Math.min((double) byFold.buckets() / rows.buckets(), 1 / Holdout.VALIDATION_SHARE);
        return inFolds > 0 ? new Conformal(rows, Math.max(1, 1 / (timesFewer * inFolds))) : ofIndependent(rows);
    }

    /** The quantile of the residuals, each relative to the noise level on its side of the prediction. */
    public double intervalFactor(double skew, double level) {
        double[] reaches = rows.each(i -> {
            double relative = rows.residual(i, 0) / rows.noise(i);
            return Math.max(relative / (1 + skew), -relative / (1 - skew));
        });
        return quantile(reaches, level) * (1 + widening((1 + level) / 2));
    }

    /** A level beyond what so few rows can show may move only outwards. */
    double quantileShift(int output, double level) {
        double[] residuals = rows.each(i -> rows.residual(i, output));
        double shift = quantile(residuals, level);
        // The same groups also find the centre, and spread less about their own.
        shift += (widening(level) + 1 / groups) * (shift - quantile(residuals, 0.5));
        if (Math.min(level, 1 - level) * (rows.size() + 1) >= 1) {
            return shift;
        }
        return level > 0.5 ? Math.max(0, shift) : Math.min(0, shift);
    }

    /**
     * Student's quantile over the normal one z, less 1, to first order, with Tukey's formula for z. A higher quantile of the rows would
     * widen too, but soon be their largest, which one wild label sets.
     */
    private double widening(double level) {
        double z = 4.91 * (Math.pow(level, 0.14) - Math.pow(1 - level, 0.14));
        return (z * z + 1) / (4 * groups);
    }

    /** A new value lies below the k-th of n with probability k / (n + 1), so this takes the k nearest to the level. */
    private double quantile(double[] values, double level) {
        int n = values.length;
        return Stats.quantile(values, rows.weight(), Stats.clamp((level * (n + 1) - 0.5) / n, 0, 1));
    }
}
