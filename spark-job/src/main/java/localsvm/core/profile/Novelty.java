package localsvm.core.profile;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.columns.InputColumn;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.features.Scaler;
import localsvm.core.kernel.Centroids;
import localsvm.core.kernel.Points;
import org.jspecify.annotations.Nullable;

/**
 * How unusual a row is: its mean distance to the nearest few cluster centres of the training rows, as a rank among held-out
 * rows. Every column counts, at unit spread, since the learned metric hides those that say nothing of the label. Immutable and
 * thread-safe.
 */
public final class Novelty implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final int MAX_ROWS = 4_096;
    private static final int MAX_CENTRES = 128;
    private static final int CENTRE_CELLS = 1 << 16;
    private static final int ROWS_PER_CENTRE = 10;
    private static final int MIN_CLUSTER = 5;
    private static final int NEAREST = 3;
    private static final int RANKS = 1_000;
    private static final double TAIL = 0.005;

    private final Scaler scaler;
    private final double[] centres;
    private final float[] heldOut;
    private final Histograms training;
    private transient volatile @Nullable Points index;

    /** @param heldOut evenly spaced quantiles of the held-out rows' distances */
    public Novelty(Scaler scaler, double[] centres, float[] heldOut, Histograms training) {
        this.scaler = scaler;
        this.centres = centres;
        this.heldOut = heldOut;
        this.training = training;
    }

    /** From raw rows in hash order, half of which are held out. Groups stay whole, and a frequent row is in both halves. */
    static Novelty fit(Scaler order, Rows sample, Histograms training) {
        Rows fitted = half(sample, 0);
        Rows held = half(sample, 1);
        Scaler scaler = standardising(order, fitted);
        Space space = scaler.space();
        int count = Math.min(
                Math.min(MAX_CENTRES, Math.max(NEAREST, CENTRE_CELLS / sample.width)), fitted.size() / ROWS_PER_CENTRE);
        double[] centres = Stats.widened(Stats.narrowed(
                Centroids.ofClusters(space, space.unitScales(), scaler.apply(fitted), count, MIN_CLUSTER)));
        Novelty unranked = new Novelty(scaler, centres, new float[0], training);
        double[] distances = IntStream.range(0, held.size())
                .mapToDouble(i -> unranked.distance(held.row(i)))
                .toArray();
        int[] picked = Background.evenlySpaced(held, Stats.order(distances), Math.min(RANKS, held.size()));
        return new Novelty(
                scaler,
                centres,
                Stats.narrowed(
                        Arrays.stream(picked).mapToDouble(i -> distances[i]).toArray()),
                training);
    }

    private static Rows half(Rows sample, int side) {
        Rows half =
                sample.filter(i -> Holdout.bucket(sample.hash[i]) % 2 == side || sample.copies[i] >= Holdout.FREQUENT);
        // Such a row's copies are shared between the halves, as the other rows are.
        Arrays.setAll(half.copies, i -> half.copies[i] >= Holdout.FREQUENT ? half.copies[i] / 2 : half.copies[i]);
        return (half.size() == 0 ? sample : half).thinned(MAX_ROWS);
    }

    /** By the median, and the standard deviation with the far tails drawn in. */
    private static Scaler standardising(Scaler order, Rows rows) {
        Scaler scaler =
                new Scaler(order.source(), order.centre().clone(), order.scale().clone(), order.levels());
        for (int j = 0; j < scaler.centre().length; j++) {
            double[] sorted = Stats.sorted(rows.column(scaler.source()[j]));
            double low = Stats.quantileOfSorted(sorted, TAIL);
            double high = Stats.quantileOfSorted(sorted, 1 - TAIL);
            double spread = Stats.standardDeviation(
                    low < high
                            ? Arrays.stream(sorted)
                                    .map(x -> Stats.clamp(x, low, high))
                                    .toArray()
                            : sorted);
            scaler.centre()[j] = Stats.quantileOfSorted(sorted, 0.5);
            // In a constant column, another value is as rare as one row in all of them.
            scaler.scale()[j] = spread > 0 && Double.isFinite(spread)
                    ? spread
                    : Math.max(1, Math.abs(low)) / Math.sqrt(rows.size());
        }
        return scaler;
    }

    public Scaler scaler() {
        return scaler;
    }

    public double[] centres() {
        return centres;
    }

    public float[] heldOut() {
        return heldOut;
    }

    /** The share of held-out training rows that are less unusual. */
    public double of(double[] features) {
        float distance = (float) distance(features);
        int low = 0;
        int high = heldOut.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (heldOut[middle] < distance) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low / (double) heldOut.length;
    }

    private double distance(double[] features) {
        Points points = index;
        if (points == null) {
            points = new Points(scaler.space(), scaler.space().unitScales(), centres);
            index = points;
        }
        double[] point = new double[features.length];
        scaler.apply(features, 0, point, 0);
        float[] squared = new float[points.padded()];
        points.squaredDistances(point, 0, squared);
        double rarity = rarity(features);
        int count = Math.min(NEAREST, points.size());
        double sum = 0;
        for (int taken = 0; taken < count; taken++) {
            int nearest = 0;
            for (int k = 1; k < points.size(); k++) {
                nearest = squared[k] < squared[nearest] ? k : nearest;
            }
            sum += Math.sqrt(squared[nearest] + rarity);
            squared[nearest] = Float.POSITIVE_INFINITY;
        }
        return sum / count;
    }

    /** −2 ln p of the row's levels, which is what a squared distance is to a normal density. */
    private double rarity(double[] features) {
        double[] terms = new double[training.columns().size()];
        for (int c = 0; c < terms.length; c++) {
            InputColumn column = training.columns().get(c);
            if (column.categorical()) {
                Histogram histogram = training.each().get(c);
                Bins bins = histogram.bins();
                int bin = column.isMissing(features, 0) ? bins.missing() : bins.of(features[column.first()]);
                double rows = histogram.rows();
                terms[c] = -2
                        * Math.log((0.5
                                        + (bin == bins.unseen()
                                                ? rows * bins.unseenShare()
                                                : histogram.counts()[bin]))
                                / (rows + 1));
            }
        }
        // Sorted, so that the table's order of columns changes no bit.
        return Stats.sum(Stats.sorted(terms));
    }
}
