package localsvm.core.linalg;

import java.io.Serializable;
import java.util.Arrays;
import localsvm.core.simd.Loops;
import localsvm.core.simd.Simd;

/**
 * A = UᵀU in float, several times as fast as {@link Cholesky}. It suits a matrix whose eigenvalues are all above about 10⁻⁵
 * of its diagonal, and a use that can bear three or four digits.
 */
public final class FloatCholesky implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Rows that one matrix product updates. */
    private static final int PANEL = 8;

    /** U, with zeros below the diagonal. */
    private final float[][] upper;

    /**
     * Factorises in place, reading only the upper triangle.
     *
     * @param matrix whose rows are padded, with finite values
     * @param minPivot a known lower bound on A's eigenvalues, which stops rounding from making a pivot negative
     */
    public FloatCholesky(float[][] matrix, double minPivot) {
        upper = matrix;
        int padded = Loops.padded(matrix.length);
        float[][] columns = new float[PANEL][matrix.length];
        float[][] known = new float[PANEL][padded];
        for (int start = 0; start < matrix.length; start += PANEL) {
            int rows = Math.min(PANEL, matrix.length - start);
            gather(start, rows, columns);
            Simd.LOOPS.multiply(columns, rows, upper, start, known, start / Loops.STRIP * Loops.STRIP, padded);
            for (int i = start; i < start + rows; i++) {
                Simd.LOOPS.addScaled(known[i - start], -1f, upper[i], padded);
                finishRow(i, start, minPivot);
            }
        }
    }

    /** Copies some columns of the rows above them. */
    private void gather(int start, int count, float[][] columns) {
        for (int k = 0; k < start; k++) {
            float[] row = upper[k];
            for (int c = 0; c < count; c++) {
                columns[c][k] = row[start + c];
            }
        }
    }

    private void finishRow(int i, int panelStart, double minPivot) {
        float[] row = upper[i];
        for (int k = panelStart; k < i; k++) {
            Simd.LOOPS.addScaled(upper[k], -upper[k][i], row, Loops.padded(upper.length));
        }
        float pivot = (float) Math.sqrt(Math.max(row[i], minPivot));
        Arrays.fill(row, 0, i, 0);
        Arrays.fill(row, upper.length, row.length, 0);
        for (int j = i; j < upper.length; j++) {
            row[j] /= pivot;
        }
        row[i] = pivot;
    }

    /** A⁻¹b, padded with zeros. The sums are in double. */
    public double[] solve(double[] b) {
        int padded = Loops.padded(upper.length);
        double[] rest = Arrays.copyOf(b, padded);
        double[] half = new double[upper.length];
        for (int i = 0; i < half.length; i++) {
            half[i] = rest[i] / upper[i][i];
            Simd.LOOPS.addScaled(upper[i], -half[i], rest, padded);
        }
        double[] x = new double[padded];
        double[] partial = new double[Loops.PARTIAL_SUMS];
        for (int i = half.length - 1; i >= 0; i--) {
            x[i] = (half[i] - Simd.LOOPS.dot(upper[i], x, partial, padded)) / upper[i][i];
        }
        return x;
    }
}
