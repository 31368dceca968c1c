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
        float[] narrow = Stats.narrowed(scaled.values);
        return IntStream.range(0, frequent.length == 0 ? 0 : scaled.size())
                        .filter(i -> fitOf(narrow, i * scaled.width, scaled.width, scaled.hash[i]) == FULL)
                        .mapToDouble(i -> (double) scaled.copies[i])
                        .sum()
                / (double) scaled.totalCopies();
    }

    /** Whether a fit is trained on a row that {@code scoredBy} scores. */
    public static boolean trains(int fit, int scoredBy) {
        return fit == FULL || fit != scoredBy;
    }
}
