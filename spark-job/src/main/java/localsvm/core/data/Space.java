package localsvm.core.data;

import java.io.Serializable;
import java.util.Arrays;

/**
 * The space in which regions are cut and kernels measure distance. A point is {@code numeric} coordinates followed by
 * one index per categorical feature. Two different categories of feature c add {@code mismatch[c]} to the squared
 * distance, exactly as a scaled one-hot code would, at the cost of one coordinate.
 */
public record Space(int numeric, int[] levels, double[] mismatch) implements Serializable {
    /** A border holds a number for each level that it looks at, so it looks at no larger category than this. */
    private static final int MAX_CUT_LEVELS = 1_024;

    public static Space euclidean(int width) {
        return new Space(width, new int[0], new double[0]);
    }

    public int width() {
        return numeric + levels.length;
    }

    /** Whether regions may be cut by a categorical feature's levels. */
    public boolean cuts(int category) {
        return levels[category] <= MAX_CUT_LEVELS;
    }

    /** A scale of 1 for each coordinate. */
    public double[] unitScales() {
        double[] scales = new double[width()];
        Arrays.fill(scales, 1);
        return scales;
    }
}
