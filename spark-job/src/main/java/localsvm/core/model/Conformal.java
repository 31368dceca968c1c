package localsvm.core.model;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Stats;

/**
 * Quantiles of held-out residuals that hold on new rows.
 *
 * @param groups how many independent rows would find such a quantile as badly as chance in the rows' groups or periods does; infinite, or
 *     nearly, for independent rows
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
        if (byFold.size() == 0 || rows.size() == 0) {
            return ofIndependent(rows);
        }
        double ofSizes = correlationOfPassing(byFold, i -> Math.abs(byFold.residual(i, 0)), TELLING_LEVEL);
        // A few groups may all lie near the centre. For normal errors the signs' correlation, squared, is about the
        // same, and steadier.
        double ofSigns = correlationOfPassing(byFold, i -> byFold.residual(i, 0), 0.5);
        // The latest rows have all their periods in one bucket.
        double groups = Math.max(rows.buckets(), Holdout.VALIDATION_SHARE * byFold.buckets());
        return new Conformal(rows, Math.max(1, groups / Math.max(ofSizes, ofSigns * ofSigns)));
    }

    /** Between two rows of one group, of whether a value passes its quantile. At least 0. */
    private static double correlationOfPassing(LabelledScores rows, IntToDoubleFunction value, double level) {
        double[] values = rows.each(value);
        double quantile = Stats.quantile(values, rows.weight(), level);
        IntToDoubleFunction passes = i -> values[i] > quantile ? 1 : 0;
        double share = rows.mean(passes);
        double correlation = rows.buckets() * rows.varianceFromGroups(passes) / (share * (1 - share));
        return correlation > 0 ? correlation : 0;
    }

    /** The quantile of the residuals, each relative to the noise level on its side of the prediction. */
    public double intervalFactor(double skew, double level) {
        double[] reaches = rows.each(i -> {
            double relative = rows.residual(i, 0) / rows.noise(i);
            return Math.max(relative / (1 + skew), -relative / (1 - skew));
        });
        return quantile(reaches, level) * (1 + widening((1 + level) / 2));
    }

    /** For the outputs after the first, which have these levels. */
    double[] quantileShifts(double[] levels) {
        return IntStream.range(0, levels.length)
                .mapToDouble(k -> quantileShift(1 + k, levels[k]))
                .toArray();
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
