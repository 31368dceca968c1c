package localsvm.core.columns.infer;

import java.io.Serializable;
import java.util.Arrays;

/**
 * The median of a column, in bounded memory, whatever the order in which values are added and sketches merged.
 *
 * <p>Values that agree in their leading bits share a bucket, which keeps their count and their least value. As few
 * trailing bits are dropped as leave at most {@code capacity} buckets, so the median is exact up to that many distinct
 * values.
 */
final class MedianSketch implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int capacity;
    private long[] least = new long[4];
    private long[] counts = new long[4];
    private int size;
    private int droppedBits;

    MedianSketch(int capacity) {
        this.capacity = capacity;
    }

    void add(double value, long count) {
        if (count > 0) {
            addBits(flip(Double.doubleToLongBits(value)), count);
        }
    }

    /** Between a double's bits and a long that sorts as the double does; its own inverse. */
    private static long flip(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    private void addBits(long bits, long count) {
        int found = Arrays.binarySearch(least, 0, size, bits >> droppedBits << droppedBits);
        int at = found >= 0 ? found : -found - 1;
        if (at < size && least[at] >> droppedBits == bits >> droppedBits) {
            least[at] = Math.min(least[at], bits);
            counts[at] += count;
            return;
        }
        if (size == least.length) {
            least = Arrays.copyOf(least, Math.min(2 * size, capacity + 1));
            counts = Arrays.copyOf(counts, least.length);
        }
        System.arraycopy(least, at, least, at + 1, size - at);
        System.arraycopy(counts, at, counts, at + 1, size - at);
        least[at] = bits;
        counts[at] = count;
        size++;
        while (size > capacity) {
            dropBit();
        }
    }

    private void dropBit() {
        droppedBits++;
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (kept > 0 && least[kept - 1] >> droppedBits == least[i] >> droppedBits) {
                counts[kept - 1] += counts[i];
            } else {
                least[kept] = least[i];
                counts[kept++] = counts[i];
            }
        }
        size = kept;
    }

    void merge(MedianSketch other) {
        while (droppedBits < other.droppedBits) {
            dropBit();
        }
        for (int i = 0; i < other.size; i++) {
            addBits(other.least[i], other.counts[i]);
        }
    }

    long count() {
        return Arrays.stream(counts, 0, size).sum();
    }

    /** The number of distinct values, or {@link Integer#MAX_VALUE} when it is past the capacity. */
    int distinct() {
        return droppedBits == 0 ? size : Integer.MAX_VALUE;
    }

    /** 0 when nothing was added. */
    double median() {
        long count = count();
        return count == 0 ? 0 : valueAt((count - 1) / 2) / 2 + valueAt(count / 2) / 2;
    }

    private double valueAt(long rank) {
        int at = 0;
        for (long seen = counts[0]; seen <= rank; seen += counts[at]) {
            at++;
        }
        return Double.longBitsToDouble(flip(least[at]));
    }
}
