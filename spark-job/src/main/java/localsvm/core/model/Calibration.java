package localsvm.core.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.linalg.Vectors;

/**
 * From composed scores to probabilities or an interval, as fitted on held-out rows.
 *
 * @param slope a class's logit is slope · score + its bias; with two classes, class 0 has a score of 0
 * @param intervalFactor an interval with no skew reaches this many noise levels to each side
 * @param quantileShifts what is added to each quantile; none in format 1
 * @param totalFactor multiplies a mean under a log link
 * @param floor no prediction, quantile, end of an interval or probability is below it
 */
public record Calibration(
        double slope, double[] bias, double intervalFactor, double[] quantileShifts, double totalFactor, double floor)
        implements Serializable {
    public Calibration(double slope, double[] bias, double intervalFactor, double[] quantileShifts) {
        this(slope, bias, intervalFactor, quantileShifts, 1, Double.NEGATIVE_INFINITY);
    }

    public Calibration withIntervalFactor(double factor) {
        return new Calibration(slope, bias, factor, quantileShifts, totalFactor, floor);
    }

    public Calibration withTotalFactor(double factor) {
        return new Calibration(slope, bias, intervalFactor, quantileShifts, factor, floor);
    }

    public Calibration withFloor(double newFloor) {
        return new Calibration(slope, bias, intervalFactor, quantileShifts, totalFactor, newFloor);
    }

    public static Calibration identity(int classes) {
        return ofClasses(1, new double[classes]);
    }

    static Calibration ofClasses(double slope, double[] bias) {
        return new Calibration(slope, bias, 1, new double[0]);
    }

    public static double classScore(double[] scores, int classes, int k) {
        return classes > 2 ? scores[k] : k == 1 ? scores[0] : 0;
    }

    /** The calibrated scores, in the layout of the raw ones. */
    double[] logOdds(double[] scores) {
        return bias.length == 2
                ? new double[] {slope * scores[0] + bias[1] - bias[0]}
                : IntStream.range(0, bias.length)
                        .mapToDouble(k -> slope * scores[k] + bias[k])
                        .toArray();
    }

    /** This calibration, and then another of its {@link #logOdds}. */
    Calibration followedBy(Calibration next) {
        return ofClasses(next.slope * slope, Vectors.plus(next.bias, next.slope, bias));
    }

    public double[] probabilities(double[] scores) {
        double[] p = softmax(scores);
        if (floor > 0) {
            Arrays.setAll(p, k -> floor + (1 - p.length * floor) * p[k]);
        }
        return p;
    }

    /** The probabilities before their floor. Decisions follow these, whose logarithms are linear in the scores. */
    double[] softmax(double[] scores) {
        double[] p = new double[bias.length];
        for (int k = 0; k < p.length; k++) {
            p[k] = slope * classScore(scores, p.length, k) + bias[k];
        }
        double largest = p[Stats.argMax(p)];
        double total = 0;
        for (int k = 0; k < p.length; k++) {
            p[k] = Math.exp(p[k] - largest);
            total += p[k];
        }
        for (int k = 0; k < p.length; k++) {
            p[k] /= total;
        }
        return p;
    }
}
