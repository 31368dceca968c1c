package localsvm.core.profile;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The population stability index of new rows against the training rows: Σ (q − p) ln(q / p) over the bins.
 *
 * @param chance the most that two samples of these sizes from one distribution give, in all but the stated share of cases
 */
public record Psi(double raw, double chance) {
    /** The share of batches from the training distribution in which any column passes its chance level. */
    private static final double FALSE_ALARMS = 0.002;

    private static final double PRIOR_ROWS = 0.5;
    private static final double UNSEEN_STANDARD_ERRORS = 4;

    /** For one of so many columns that are compared together. */
    public static Psi of(Histogram training, Histogram fresh, int compared) {
        Bins bins = training.bins();
        double m = training.rows();
        double n = fresh.rows();
        double[] counts =
                Arrays.stream(fresh.counts(), 0, bins.size()).asDoubleStream().toArray();
        // As many unseen levels as the rare ones foretell are no change, and count as rare.
        double foretold = n * bins.unseenShare();
        double usual =
                Math.min(counts[bins.unseen()], foretold + UNSEEN_STANDARD_ERRORS * Math.sqrt(foretold * (1 + n / m)));
        counts[bins.unseen()] -= usual;
        counts[bins.rest()] += usual;

        int[] used = IntStream.range(0, bins.size())
                .filter(k -> counts[k] > 0 || training.counts()[k] > 0)
                .toArray();
        double prior = PRIOR_ROWS * used.length;
        double sum = 0;
        for (int k : used) {
            double p = (training.counts()[k] + PRIOR_ROWS) / (m + prior);
            double q = (counts[k] + prior * p) / (n + prior);
            sum += (q - p) * Math.log(q / p);
        }
        return new Psi(sum, chiSquared(Math.max(1, used.length - 1), FALSE_ALARMS / compared) * (1 / n + 1 / m));
    }

    /** The upper quantile, by Wilson and Hilferty's cube, with the normal one to within 0.1. */
    private static double chiSquared(int degrees, double tail) {
        double z = Math.sqrt(-2 * Math.log(tail)) - 0.6;
        double variance = 2.0 / (9 * degrees);
        return degrees * Math.pow(1 - variance + z * Math.sqrt(variance), 3);
    }

    /** What is left once chance is taken off. */
    public double beyondChance() {
        return Math.max(0, raw - chance);
    }
}
