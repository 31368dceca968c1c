package localsvm.core.tuning;

import java.util.Arrays;
import localsvm.core.data.Stats;
import localsvm.core.model.Conformal;
import localsvm.core.model.LabelledScores;
import localsvm.core.model.NoiseMachine;

/** Chooses how closely an interval's width follows the noise level, and how much further one end reaches than the other. */
final class IntervalShape {
    /**
     * Of the noise level. Where most errors are near 0, as with a label that is mostly zero, that level says little of the large
     * ones, and a factor that covered those would blow up every other row's width.
     */
    private static final double[] POWERS = {1, 0.85, 0.7, 0.55, 0.4, 0.2, 0};

    /** With so many rows in each tail, half of their skew is believed. */
    private static final double PRIOR_TAIL_ROWS = 10;

    private static final double MAX_SKEW = 0.9;

    private IntervalShape() {}

    /** @param rows with the machine's noise level as their last score */
    static NoiseMachine fitted(NoiseMachine machine, LabelledScores rows, double level) {
        double[] merits = Arrays.stream(POWERS)
                .parallel()
                .map(power -> -intervalScore(raised(rows, power), level))
                .toArray();
        double power = POWERS[Stats.argMax(merits)];
        return machine.shaped(power, skew(raised(rows, power), level));
    }

    private static LabelledScores raised(LabelledScores rows, double power) {
        return rows.withNoise(i -> Math.pow(rows.noise(i), power));
    }

    /** Winkler's score times (1 − level)/2, less the mean |residual|, so that a wild label cannot swamp it. */
    private static double intervalScore(LabelledScores rows, double level) {
        double skew = skew(rows, level);
        double factor = Conformal.ofIndependent(rows).intervalFactor(skew, level);
        return rows.mean(i -> {
            double reach = factor * rows.noise(i);
            double residual = rows.residual(i, 0);
            return (1 - level) * reach - Math.min(Math.abs(residual), reach * (1 + Math.signum(residual) * skew));
        });
    }

    /** Leaves as many labels below the interval as above it. */
    private static double skew(LabelledScores rows, double level) {
        double tail = (1 - level) / 2;
        double[] relative = rows.each(i -> rows.residual(i, 0) / rows.noise(i));
        double low = Stats.quantile(relative, rows.weight(), tail);
        double high = Stats.quantile(relative, rows.weight(), 1 - tail);
        double skew = (high + low) / (high - low);
        double tailRows = tail * rows.observations();
        return Double.isNaN(skew)
                ? 0
                : Stats.clamp(skew, -MAX_SKEW, MAX_SKEW) * tailRows / (tailRows + PRIOR_TAIL_ROWS);
    }
}
