package localsvm.core.global;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.data.Hashing;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;

/**
 * Which fit of the global machine gives a training row its score. Fit k leaves out fold k, and the last fit, which
 * predicts, leaves out nothing. The fold depends on the features, group or time alone, so a row's score says nothing of its label.
 *
 * @param byBucket whether the folds are those of a {@link Holdout} of groups or periods
 * @param frequent the keys, ascending, of points with so many rows that new data will repeat them. No fit leaves them
 *     out, or the local machines would correct an error that the predicting fit does not make.
 */
public record CrossFitting(long seed, boolean byBucket, long[] frequent) implements Serializable {
    public static final int FOLDS = Holdout.FOLDS;

    /** The fit on all the rows. */
    public static final int FULL = FOLDS;

    public static final int FITS = FOLDS + 1;

    /** A non-negative hash of a scaled point. */
    public static long key(long seed, float[] scaled, int at, int width) {
        long hash = seed;
        for (int j = 0; j < width; j++) {
            hash = Hashing.combine(hash, Float.floatToIntBits(scaled[at + j] + 0f));
        }
        return hash >>> 1;
    }

    /** The {@link #key} of each row's point. */
    public static long[] keys(long seed, Rows rows) {
        float[] narrow = Stats.narrowed(rows.values);
        long[] keys = new long[rows.size()];
        Arrays.setAll(keys, i -> key(seed, narrow, i * rows.width, rows.width));
        return keys;
    }

    /** The fit that scores a training row at this point. */
    public int fitOf(float[] scaled, int at, int width, long rowHash) {
        if (byBucket) {
            return Holdout.fold(rowHash);
        }
        long key = key(seed, scaled, at, width);
        return Arrays.binarySearch(frequent, key) >= 0 ? FULL : (int) (key % FOLDS);
    }

    /** The share of some scaled rows that lie at frequent points. */
    public double frequentShare(Rows scaled) {
        if (frequent.length == 0) {
            return 0;
        }
        long[] keys = keys(seed, scaled);
        return IntStream.range(0, keys.length)
                        .filter(i -> Arrays.binarySearch(frequent, keys[i]) >= 0)
                        .mapToDouble(i -> (double) scaled.cases(i))
                        .sum()
                / (double) scaled.totalCases();
    }

    /** Whether a fit is trained on a row that {@code scoredBy} scores. */
    public static boolean trains(int fit, int scoredBy) {
        return fit == FULL || fit != scoredBy;
    }
}
