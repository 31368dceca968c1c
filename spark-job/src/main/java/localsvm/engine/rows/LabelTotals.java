package localsvm.engine.rows;

import java.io.Serializable;
import java.util.Arrays;
import localsvm.core.data.Stats;

/** What the survey learns of a numeric label's total, to which each row adds its weight times its label. */
public final class LabelTotals implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final int FEW_ROWS = 5;

    /** One row counts for at most this share of what all but the largest few add up to. */
    private static final double MAX_ROW_SHARE = 0.1;

    /** Ascending. */
    private final double[] largest = new double[FEW_ROWS];

    private long negative;
    private long zero;
    private long positive;
    private double total;
    private double weight;

    void add(double label, double rowWeight) {
        negative += label < 0 ? 1 : 0;
        zero += label == 0 ? 1 : 0;
        positive += label > 0 ? 1 : 0;
        // As floats, the parts add up alike in any order.
        double part = (float) (rowWeight * label);
        total += part;
        weight += rowWeight;
        offer(part);
    }

    private void offer(double part) {
        if (part > largest[0]) {
            largest[0] = part;
            Arrays.sort(largest);
        }
    }

    void merge(LabelTotals other) {
        negative += other.negative;
        zero += other.zero;
        positive += other.positive;
        total += other.total;
        weight += other.weight;
        Arrays.stream(other.largest).forEach(this::offer);
    }

    public long negative() {
        return negative;
    }

    public long zero() {
        return zero;
    }

    public long positive() {
        return positive;
    }

    /** The share of the total that its five largest parts make up. */
    public double shareOfLargest() {
        return Stats.sum(largest) / total;
    }

    /** The weighted mean, in which a part that is above {@code alwaysKept} counts for no more than its share. */
    public double limitedMean(double alwaysKept) {
        double rest = Math.max(0, total - Stats.sum(largest));
        double limit = Math.max(alwaysKept, MAX_ROW_SHARE * rest);
        return (float) ((rest
                        + Arrays.stream(largest)
                                .map(part -> Math.min(part, limit))
                                .sum())
                / weight);
    }

    public double mean() {
        return limitedMean(Double.POSITIVE_INFINITY);
    }
}
