package localsvm.core.linalg;

import java.io.Serializable;
import java.util.Arrays;

/**
 * A = UᵀU for a symmetric positive definite A. The inner loops add multiples of rows to a row, a form that the JIT
 * vectorises and whose result does not depend on the vector width.
 */
public final class Cholesky implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Rows updated together, so that the rows above them are read from memory once. */
    private static final int PANEL = 32;

    private final double[][] upper;
    private boolean floored;

    /**
     * Factorises in place, reading only the upper triangle. Rows may be longer than the matrix is wide.
     *
     * @param minPivot a known lower bound on A's eigenvalues, which stops rounding from making a pivot negative
     */
    public Cholesky(double[][] matrix, double minPivot) {
        upper = matrix;
        int n = matrix.length;
        for (int start = 0; start < n; start += PANEL) {
            int end = Math.min(n, start + PANEL);
            for (int k = 0; k < start; k += 4) {
                for (int i = start; i < end; i++) {
                    subtractFour(upper, k, i, upper[i], start, n);
                }
            }
            for (int i = start; i < end; i++) {
                finishRow(i, start, minPivot);
            }
        }
    }

    private void finishRow(int i, int panelStart, double minPivot) {
        double[] row = upper[i];
        for (int k = panelStart; k < i; k++) {
            subtract(upper[k], upper[k][i], row, i, upper.length);
        }
        floored |= !(row[i] >= minPivot);
        double pivot = Math.sqrt(Math.max(row[i], minPivot));
        for (int j = i; j < upper.length; j++) {
            row[j] /= pivot;
        }
        row[i] = pivot;
    }

    private static void subtractFour(double[][] rows, int k, int column, double[] y, int from, int to) {
        subtractFour(
                rows, k, rows[k][column], rows[k + 1][column], rows[k + 2][column], rows[k + 3][column], y, from, to);
    }

    /** y −= Σ a · x over four rows, from row k on. */
    static void subtractFour(
            double[][] rows, int k, double a0, double a1, double a2, double a3, double[] y, int from, int to) {
        double[] x0 = rows[k];
        double[] x1 = rows[k + 1];
        double[] x2 = rows[k + 2];
        double[] x3 = rows[k + 3];
        for (int j = from; j < to; j++) {
            y[j] -= (a0 * x0[j] + a1 * x1[j]) + (a2 * x2[j] + a3 * x3[j]);
        }
    }

    private static void subtract(double[] x, double a, double[] y, int from, int to) {
        for (int j = from; j < to; j++) {
            y[j] -= a * x[j];
        }
    }

    /** Whether no pivot fell below the least one, which for a tiny least pivot says that A is positive definite. */
    public boolean positiveDefinite() {
        return !floored;
    }

    /** Replaces each b by U⁻ᵀb, so that bᵀA⁻¹b is its squared norm. */
    public void forward(double[]... vectors) {
        int n = upper.length;
        for (int k = 0; k < n; k += 4) {
            int end = Math.min(n, k + 4);
            for (double[] b : vectors) {
                if (isZero(b, k, end)) {
                    continue;
                }
                for (int i = k; i < end; i++) {
                    b[i] /= upper[i][i];
                    subtract(upper[i], b[i], b, i + 1, end);
                }
                if (end < n) {
                    subtractFour(upper, k, b[k], b[k + 1], b[k + 2], b[k + 3], b, end, n);
                }
            }
        }
    }

    /** Unit vectors, from which an inverse is made, are so for two thirds of the work. */
    private static boolean isZero(double[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            if (values[i] != 0) {
                return false;
            }
        }
        return true;
    }

    /** A⁻¹b. */
    public double[] solve(double[] b) {
        double[] x = Arrays.copyOf(b, upper.length);
        forward(x);
        return backward(x);
    }

    /** Ux. */
    public double[] upperTimes(double[] x) {
        double[] product = new double[upper.length];
        for (int i = 0; i < product.length; i++) {
            for (int j = i; j < product.length; j++) {
                product[i] += upper[i][j] * x[j];
            }
        }
        return product;
    }

    /** U⁻¹b. */
    public double[] backward(double[] b) {
        int n = upper.length;
        double[] x = Arrays.copyOf(b, n);
        for (int i = n - 1; i >= 0; i--) {
            double[] row = upper[i];
            double even = 0;
            double odd = 0;
            int j = i + 1;
            for (; j + 1 < n; j += 2) {
                even += row[j] * x[j];
                odd += row[j + 1] * x[j + 1];
            }
            x[i] = (x[i] - even - odd - (j < n ? row[j] * x[j] : 0)) / row[i];
        }
        return x;
    }
}
