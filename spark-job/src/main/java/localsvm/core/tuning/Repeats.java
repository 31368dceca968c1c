package localsvm.core.tuning;

import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.global.CrossFitting;

/**
 * How a sample repeats itself, which new data will do too. Each is a share of the input rows.
 *
 * @param points those whose features another has
 * @param rows those whose features and label another has
 * @param contested those of the latter whose features also occur with another label
 */
record Repeats(double points, double rows, double contested) {
    static final Repeats NONE = new Repeats(0, 0, 0);

    private static final double MANY = 0.15;
    private static final double NOTABLY_CONTESTED = 0.05;

    /** Of raw rows. A group or a period is held out whole, and so its repeats say nothing of new data. */
    static Repeats of(Rows sample, Holdout holdout) {
        if (!holdout.independent()) {
            return NONE;
        }
        long[] keys = CrossFitting.keys(0, sample);
        int[] order = Stats.order(keys);
        double points = 0;
        double rows = 0;
        double contested = 0;
        for (int k = 0; k < order.length; k++) {
            long copies = sample.cases(order[k]);
            boolean otherLabel = sharesPoint(keys, order, k);
            points += copies > 1 || otherLabel ? copies : 0;
            rows += copies > 1 ? copies : 0;
            contested += copies > 1 && otherLabel ? copies : 0;
        }
        long total = sample.totalCases();
        return new Repeats(points / total, rows / total, contested / total);
    }

    private static boolean sharesPoint(long[] keys, int[] order, int k) {
        return (k > 0 && keys[order[k - 1]] == keys[order[k]])
                || (k + 1 < order.length && keys[order[k + 1]] == keys[order[k]]);
    }

    /** Of the rows whose features also occur with another label. */
    static double[] weightsAtSharedPoints(Rows sample) {
        long[] keys = CrossFitting.keys(0, sample);
        int[] order = Stats.order(keys);
        return IntStream.range(0, order.length)
                .filter(k -> sharesPoint(keys, order, k))
                .mapToDouble(k -> sample.weight[order[k]])
                .toArray();
    }

    boolean ofPoints() {
        return points > MANY;
    }

    /**
     * Whether copies are observations of their own, as in a table of rating cells. Holding out all of a row's copies would then
     * leave its point with the other labels alone, and the model would look far worse than it is.
     */
    boolean byChance() {
        return rows > MANY && contested > NOTABLY_CONTESTED * rows;
    }

    /** Whether rows repeat with one label to a point. They may be duplicates by accident, so folds keep a few copies together. */
    boolean ofRecords() {
        return rows > MANY && !byChance();
    }
}
