package localsvm.core.model;

import java.io.Serializable;
import localsvm.core.data.Stats;

/**
 * From composed scores to probabilities or an interval, as fitted on held-out rows.
 *
 * @param slope a class's logit is slope · score + its bias; with two classes, class 0 has a score of 0
 * @param intervalFactor an interval reaches this many noise levels to each side
 */
public record Calibration(double slope, double[] bias, double intervalFactor) implements Serializable {
    public static Calibration identity(int classes) {
        return new Calibration(1, new double[classes], 1);
    }

    public static double classScore(double[] scores, int classes, int k) {
        return classes > 2 ? scores[k] : k == 1 ? scores[0] : 0;
    }

    public double[] probabilities(double[] scores) {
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
