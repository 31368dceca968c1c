package localsvm.core.solver;

import java.util.Arrays;
import localsvm.core.kernel.Gram;
import localsvm.core.kernel.LandmarkMatrix;

/**
 * f = Σ alpha[i] · k(·, xᵢ).
 *
 * @param scores f at each row, Kα
 * @param gap the duality gap, which bounds how far the objective is above its minimum
 * @param passes the work done, in updates per row
 */
public record Solution(double[] alpha, double[] scores, double gap, boolean converged, double passes) {
    /** A starting point: the given coefficients, with their scores under this matrix if its solver reads them. */
    public static Solution at(Gram matrix, double[] alpha) {
        return matrix instanceof LandmarkMatrix
                ? unscored(alpha)
                : new Solution(alpha, matrix.times(alpha), Double.POSITIVE_INFINITY, false, 0);
    }

    /** A starting point for a solver on landmarks, which needs no scores. */
    public static Solution unscored(double[] alpha) {
        return new Solution(alpha, new double[0], Double.POSITIVE_INFINITY, false, 0);
    }

    public static Solution zero(Gram matrix) {
        return at(matrix, new double[matrix.size()]);
    }

    public static double[][] alphas(Solution[] solutions) {
        return Arrays.stream(solutions).map(Solution::alpha).toArray(double[][]::new);
    }

    /** ‖f‖² = αᵀKα. */
    public double squaredNorm() {
        double sum = 0;
        for (int i = 0; i < alpha.length; i++) {
            sum += alpha[i] * scores[i];
        }
        return Math.max(0, sum);
    }
}
