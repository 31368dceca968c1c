package localsvm.core.profile;

import java.io.Serializable;
import java.util.Arrays;

/** How many values fall in each of some bins, and how many numbers lie outside their range. */
public final class Histogram implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Bins bins;
    /** By bin, and then the numbers outside the range and those far outside it. */
    private final long[] counts;

    public Histogram(Bins bins) {
        this(bins, new long[bins.size() + 2]);
    }

    public Histogram(Bins bins, long[] counts) {
        this.bins = bins;
        this.counts = counts;
    }

    public Bins bins() {
        return bins;
    }

    public long[] counts() {
        return counts;
    }

    public void add(double value, boolean missing, long copies) {
        counts[missing ? bins.missing() : bins.of(value)] += copies;
        if (!missing && !bins.categorical() && bins.outside(value)) {
            counts[bins.size()] += copies;
            counts[bins.size() + 1] += bins.far(value) ? copies : 0;
        }
    }

    /** Adds the other one to this, and returns this. */
    public Histogram merge(Histogram other) {
        Arrays.setAll(counts, k -> counts[k] + other.counts[k]);
        return this;
    }

    public long rows() {
        return Arrays.stream(counts, 0, bins.size()).sum();
    }

    public double missingShare() {
        return share(bins.missing());
    }

    public double unseenShare() {
        return share(bins.unseen());
    }

    public double outsideShare() {
        return share(bins.size());
    }

    public double farShare() {
        return share(bins.size() + 1);
    }

    private double share(int slot) {
        return counts[slot] / (double) Math.max(1, rows());
    }
}
