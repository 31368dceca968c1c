package localsvm.core.columns.infer;

import java.io.Serializable;
import java.util.Arrays;

/**
 * Tells whether a column's values are all different. It counts the values with the smallest hashes, which are a sample
 * of the distinct values that no order of rows can change.
 */
final class DistinctSketch implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int capacity;
    private long[] hashes = new long[4];
    private long[] counts = new long[4];
    private int size;

    DistinctSketch(int capacity) {
        this.capacity = capacity;
    }

    void add(long hash, long count) {
        if (size == capacity && hash > hashes[size - 1]) {
            return;
        }
        int found = Arrays.binarySearch(hashes, 0, size, hash);
        if (found >= 0) {
            counts[found] += count;
            return;
        }
        if (size == hashes.length && size < capacity) {
            hashes = Arrays.copyOf(hashes, Math.min(2 * size, capacity));
            counts = Arrays.copyOf(counts, hashes.length);
        }
        int at = -found - 1;
        size = Math.min(size + 1, capacity);
        System.arraycopy(hashes, at, hashes, at + 1, size - 1 - at);
        System.arraycopy(counts, at, counts, at + 1, size - 1 - at);
        hashes[at] = hash;
        counts[at] = count;
    }

    void merge(DistinctSketch other) {
        for (int i = 0; i < other.size; i++) {
            add(other.hashes[i], other.counts[i]);
        }
    }

    /** Whether at least {@code share} of the {@code cells} that were added seem to have a value of their own. */
    boolean distinctShareAtLeast(double share, long cells) {
        long sampled = Arrays.stream(counts, 0, size).sum();
        if (size == 0 || size < share * sampled) {
            return false;
        }
        // The sample can miss one very frequent value, but the estimated number of values then falls short.
        double estimate = size < capacity ? size : (size - 1) * (0x1p63 / hashes[size - 1]);
        return estimate >= 0.75 * share * cells;
    }
}
