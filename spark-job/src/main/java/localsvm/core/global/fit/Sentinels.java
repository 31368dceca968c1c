package localsvm.core.global.fit;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A number's values that stand for something else, such as −999 for unknown: a few at either end, which several rows share, and which
 * a wide gap parts from the rest.
 *
 * @param low the least ordinary value
 * @param high the largest
 */
record Sentinels(double low, double high) {
    private static final int MAX_VALUES = 3;
    private static final int MIN_ROWS = 8;
    private static final int MIN_DISTINCT = 4 * MAX_VALUES;

    /** In interquartile ranges of the distinct values, which for normal ones is the width of their central 98%. */
    private static final double MIN_GAP = 3.5;

    static Sentinels among(double[] sorted) {
        int[] starts = IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                .toArray();
        int last = starts.length - 1;
        double low = sorted[0];
        double high = sorted[sorted.length - 1];
        double gap = MIN_GAP * (sorted[starts[last - last / 4]] - sorted[starts[last / 4]]);
        for (int k = 1; k <= MAX_VALUES && starts.length >= MIN_DISTINCT; k++) {
            int below = starts[k];
            int above = starts[last + 1 - k];
            if (below >= MIN_ROWS && sorted[below] - sorted[below - 1] > gap) {
                low = sorted[below];
            }
            if (sorted.length - above >= MIN_ROWS && sorted[above] - sorted[above - 1] > gap) {
                high = sorted[above - 1];
            }
        }
        return new Sentinels(low, high);
    }

    boolean include(double value) {
        return value < low || value > high;
    }

    double[] ordinary(double[] values) {
        return Arrays.stream(values).filter(value -> !include(value)).toArray();
    }
}
