package localsvm.core.linalg;

import java.util.Arrays;
import localsvm.core.data.Stats;
import localsvm.core.simd.Loops;
import localsvm.core.simd.Simd;

/** Matrices of floats, as arrays of their rows. */
public final class Matrices {
    private Matrices() {}

    /** Zeros, with the columns padded for a right-hand factor. */
    public static float[][] zeros(int rows, int columns) {
        return new float[rows][(columns + Loops.STRIP - 1) / Loops.STRIP * Loops.STRIP];
    }

    public static float[][] narrowed(double[][] matrix) {
        return Arrays.stream(matrix).map(Stats::narrowed).toArray(float[][]::new);
    }

    /** left · right, over the rows of {@code right}, which must have some. */
    public static float[][] product(float[][] left, float[][] right) {
        float[][] product = new float[left.length][right[0].length];
        Simd.LOOPS.multiply(left, left.length, right, right.length, product, 0, right[0].length);
        return product;
    }

    /** The transpose of the first so many columns, padded. */
    public static float[][] transposed(float[][] matrix, int columns) {
        float[][] turned = zeros(columns, matrix.length);
        for (int i = 0; i < matrix.length; i++) {
            float[] row = matrix[i];
            for (int j = 0; j < columns; j++) {
                turned[j][i] = row[j];
            }
        }
        return turned;
    }
}
