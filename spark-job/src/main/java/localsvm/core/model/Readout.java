package localsvm.core.model;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Stats;

/**
 * Turns a row's composed scores into what a user sees. Spark, the command line and serving all go through it.
 *
 * @param skew as {@link NoiseMachine#skew}
 */
public record Readout(
        Task task, Calibration calibration, double[] levels, boolean intervals, double skew, double[] thresholds)
        implements Serializable {
    public int classes() {
        return task.classes();
    }

    public double[] probabilities(double[] scores) {
        return calibration.probabilities(scores);
    }

    /** The predicted value, or the index of the likeliest class after any thresholds. */
    public double prediction(double[] scores) {
        return task.prediction(this, scores);
    }

    /** How far each of a classifier's scores must be able to move before its decision can change. */
    public double margin(double[] scores) {
        int chosen = (int) prediction(scores);
        double gap = IntStream.range(0, classes())
                .filter(k -> k != chosen)
                .mapToDouble(k -> merit(scores, chosen) - merit(scores, k))
                .min()
                .orElseThrow();
        return gap / (calibration.slope() * (classes() > 2 ? 2 : 1));
    }

    /** ln(probability / threshold), up to a constant. */
    private double merit(double[] scores, int k) {
        return calibration.slope() * Calibration.classScore(scores, classes(), k)
                + calibration.bias()[k]
                - (thresholds.length == 0 ? 0 : Math.log(thresholds[k]));
    }

    /** One value per level, sorted so that they never cross. */
    public double[] quantiles(double[] scores) {
        double[] shifts = Arrays.copyOf(calibration.quantileShifts(), levels.length);
        Arrays.setAll(shifts, k -> floored(shifts[k] + scores[1 + k]));
        return Stats.sorted(shifts);
    }

    public double lower(double[] scores) {
        return floored(scores[0] - (1 - skew) * calibration.intervalFactor() * scores[scores.length - 1]);
    }

    public double upper(double[] scores) {
        return floored(scores[0] + (1 + skew) * calibration.intervalFactor() * scores[scores.length - 1]);
    }

    /** Whether a row's interval holds its label. */
    public boolean covers(double label, double[] scores) {
        return label >= lower(scores) && label <= upper(scores);
    }

    double floored(double value) {
        return Math.max(calibration.floor(), value);
    }

    /** The columns that a regression adds beside its prediction. */
    public List<String> extraNames() {
        Stream<String> quantiles = Arrays.stream(levels)
                .mapToObj(level -> "quantile_"
                        + BigDecimal.valueOf(level).stripTrailingZeros().toPlainString());
        return Stream.concat(quantiles, intervals ? Stream.of("lower", "upper") : Stream.empty())
                .toList();
    }

    /** The values of those columns. */
    public double[] extras(double[] scores) {
        return DoubleStream.concat(
                        Arrays.stream(quantiles(scores)),
                        intervals ? DoubleStream.of(lower(scores), upper(scores)) : DoubleStream.empty())
                .toArray();
    }

    /** The one number by which a row's scores are watched: the raw score, or the class if there are more than two. */
    public double watched(double[] scores) {
        return classes() > 2 ? Stats.argMax(probabilities(scores)) : scores[0];
    }
}
