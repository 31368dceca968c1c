package localsvm.core.data;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Order statistics, which wild values cannot move far. */
public final class Stats {
    private static final double MAD_TO_SD = 1.4826;

    private Stats() {}

    public static double[] sorted(double[] values) {
        double[] copy = values.clone();
        Arrays.sort(copy);
        return copy;
    }

    public static double quantileOfSorted(double[] sorted, double level) {
        return sorted[(int) Math.round(level * (sorted.length - 1))];
    }

    public static double median(double[] values) {
        return smallest(values.clone(), values.length, values.length / 2);
    }

    /** The smallest value at or below which lies {@code level} of the total weight. */
    public static double quantile(double[] values, double[] weights, double level) {
        double remaining = level * sum(weights);
        int[] order = order(values);
        for (int i : order) {
            remaining -= weights[i];
            if (remaining <= 0) {
                return values[i];
            }
        }
        return values[order[order.length - 1]];
    }

    /** The median absolute deviation, as a standard deviation. */
    public static double spread(double[] values, double centre) {
        return MAD_TO_SD * median(deviations(values, centre));
    }

    /** As {@link #spread}, but over the values that differ from the centre where most do not; 1 if none does. */
    public static double positiveSpread(double[] values, double centre) {
        double spread = spread(values, centre);
        return spread > 0 ? spread : typicalDeparture(values, centre);
    }

    /** The median distance from the centre of the values that differ from it; 1 if none does. */
    public static double typicalDeparture(double[] values, double centre) {
        double[] departures =
                Arrays.stream(deviations(values, centre)).filter(d -> d > 0).toArray();
        return departures.length == 0 ? 1 : smallest(departures, departures.length, (departures.length - 1) / 2);
    }

    private static double[] deviations(double[] values, double centre) {
        double[] deviations = new double[values.length];
        for (int i = 0; i < values.length; i++) {
            deviations[i] = Math.abs(values[i] - centre);
        }
        return deviations;
    }

    public static double sum(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum;
    }

    public static double standardDeviation(double[] values) {
        double mean = sum(values) / values.length;
        double squares = 0;
        for (double value : values) {
            squares += (value - mean) * (value - mean);
        }
        return Math.sqrt(squares / values.length);
    }

    public static double clamp(double value, double low, double high) {
        return value < low ? low : value > high ? high : value;
    }

    /** The position of the first largest value. */
    public static int argMax(double[] values) {
        int best = 0;
        for (int i = 1; i < values.length; i++) {
            if (values[i] > values[best]) {
                best = i;
            }
        }
        return best;
    }

    /** The positions of the values in ascending order, ties by position. */
    public static int[] order(double[] values) {
        long[] keys = new long[values.length];
        for (int i = 0; i < keys.length; i++) {
            long bits = Double.doubleToLongBits(values[i]);
            keys[i] = bits ^ ((bits >> 63) >>> 1);
        }
        return order(keys);
    }

    /** The same for longs, by radix. The JDK sorts positions only through boxes, which is many times slower. */
    public static int[] order(long[] keys) {
        long differing = differingBits(keys);
        int[] from = range(keys.length);
        int[] to = new int[keys.length];
        byte[] digits = new byte[keys.length];
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            if ((byte) (differing >>> shift) != 0) {
                sortByDigit(keys, shift, digits, from, to);
                int[] sorted = to;
                to = from;
                from = sorted;
            }
        }
        return from;
    }

    private static long differingBits(long[] keys) {
        long differing = 0;
        for (long key : keys) {
            differing |= key ^ keys[0];
        }
        return differing;
    }

    private static void sortByDigit(long[] keys, int shift, byte[] digits, int[] from, int[] to) {
        int[] next = new int[(1 << Byte.SIZE) + 1];
        for (int i = 0; i < keys.length; i++) {
            digits[i] = (byte) ((keys[i] ^ Long.MIN_VALUE) >>> shift);
            next[Byte.toUnsignedInt(digits[i]) + 1]++;
        }
        for (int digit = 1; digit < next.length; digit++) {
            next[digit] += next[digit - 1];
        }
        for (int position : from) {
            to[next[Byte.toUnsignedInt(digits[position])]++] = position;
        }
    }

    /** The value of the given rank, from 0, among the first {@code count} values, which it reorders (quickselect). */
    public static double smallest(double[] values, int count, int rank) {
        int low = 0;
        int high = count - 1;
        while (low < high) {
            double pivot = values[(low + high) >>> 1];
            int i = low;
            int j = high;
            while (i <= j) {
                while (values[i] < pivot) {
                    i++;
                }
                while (values[j] > pivot) {
                    j--;
                }
                if (i <= j) {
                    double swapped = values[i];
                    values[i++] = values[j];
                    values[j--] = swapped;
                }
            }
            if (rank <= j) {
                high = j;
            } else if (rank >= i) {
                low = i;
            } else {
                break;
            }
        }
        return values[rank];
    }

    /** The {@code wanted} smallest of the first {@code count} values, in order. Most of many values take one comparison. */
    public static double[] least(float[] values, int count, int wanted) {
        return sorted(leastUnsorted(values, count, wanted));
    }

    /** The largest of them comes last. */
    private static double[] leastUnsorted(float[] values, int count, int wanted) {
        double[] kept = new double[2 * wanted];
        int size = 0;
        double limit = Double.POSITIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            if (size < wanted || values[i] < limit) {
                kept[size++] = values[i];
                if (size == kept.length) {
                    limit = smallest(kept, size, wanted - 1);
                    size = wanted;
                }
            }
        }
        smallest(kept, size, wanted - 1);
        return Arrays.copyOf(kept, wanted);
    }

    /** Where the {@code wanted} smallest of the first {@code count} values are, with all their ties. */
    public static int[] positionsOfLeast(float[] values, int count, int wanted) {
        double largest = leastUnsorted(values, count, wanted)[wanted - 1];
        return IntStream.range(0, count).filter(i -> values[i] <= largest).toArray();
    }

    /** At most {@code limit} of the given rows, evenly spaced. */
    public static int[] thin(int[] rows, int limit) {
        if (rows.length <= limit) {
            return rows;
        }
        int[] kept = new int[limit];
        Arrays.setAll(kept, i -> rows[(int) ((long) i * rows.length / limit)]);
        return kept;
    }

    /** 0, 1, ..., count - 1. */
    public static int[] range(int count) {
        return IntStream.range(0, count).toArray();
    }

    public static float[] narrowed(double[] values) {
        float[] narrow = new float[values.length];
        for (int k = 0; k < narrow.length; k++) {
            narrow[k] = (float) values[k];
        }
        return narrow;
    }

    public static double[] widened(float[] values) {
        double[] wide = new double[values.length];
        for (int k = 0; k < wide.length; k++) {
            wide[k] = values[k];
        }
        return wide;
    }
}
