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

    /** The same for longs. The JDK sorts positions only through boxes, which is several times slower. */
    public static int[] order(long[] keys) {
        int n = keys.length;
        int[] from = new int[n];
        int[] to = new int[n];
        Arrays.setAll(from, i -> i);
        for (int run = 1; run < n; run *= 2) {
            for (int start = 0; start < n; start += 2 * run) {
                merge(keys, from, to, start, Math.min(start + run, n), Math.min(start + 2 * run, n));
            }
            int[] merged = to;
            to = from;
            from = merged;
        }
        return from;
    }

    private static void merge(long[] keys, int[] from, int[] to, int start, int middle, int end) {
        int left = start;
        int right = middle;
        for (int i = start; i < end; i++) {
            boolean takeLeft = right == end || (left < middle && keys[from[left]] <= keys[from[right]]);
            to[i] = takeLeft ? from[left++] : from[right++];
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
        Arrays.setAll(wide, k -> values[k]);
        return wide;
    }
}
