package localsvm.core.robustness;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Gram;
import localsvm.core.kernel.KernelMatrix;
import localsvm.core.kernel.LandmarkMatrix;
import localsvm.core.solver.Problem;

/**
 * How one machine with a smooth loss responds to a small push. With D = diag(weight · L″) and A = 2λn·I + D^½ K D^½, one
 * factorisation gives the influence function and each row's leave-one-out effect.
 */
abstract sealed class Linearisation permits ExactLinearisation, LandmarkLinearisation {
    /** Rows solved together, so that the factor is read from memory once for them all. */
    private static final int BATCH = 32;

    /** 2λn. A region with no rows has D = 0, and any positive value gives the same response. */
    final double ridge;

    final double[] curvature;

    Linearisation(Problem problem, double[] scores) {
        double total = Stats.sum(problem.weight());
        ridge = total > 0 ? 2 * problem.lambda() * total : 1;
        curvature = new double[problem.label().length];
        Arrays.setAll(
                curvature,
                i -> problem.weight()[i]
                        * problem.loss().curvature(problem.label()[i], problem.offset()[i] + scores[i]));
    }

    static Linearisation of(Gram matrix, Problem problem, double[] scores) {
        return matrix instanceof LandmarkMatrix landmarks
                ? new LandmarkLinearisation(landmarks, problem, scores)
                : new ExactLinearisation((KernelMatrix) matrix, problem, scores);
    }

    /** For a function g with the given values at the rows, the coefficients of g − 2λS⁻¹g: D^½ A⁻¹ D^½ g. */
    abstract double[] absorbed(IntToDoubleFunction valueAtRow);

    /** {@link #selfResponse} of some rows. */
    abstract double[] selfResponse(int from, int to);

    /** For each row, K_ii − k_iᵀ D^½ A⁻¹ D^½ k_i: what is left of a push at the row once all rows have responded. */
    final double[] selfResponse(Runnable checkCancelled) {
        double[] response = new double[curvature.length];
        for (int start = 0; start < response.length; start += BATCH) {
            checkCancelled.run();
            double[] part = selfResponse(start, Math.min(response.length, start + BATCH));
            System.arraycopy(part, 0, response, start, part.length);
        }
        return response;
    }

    /** 1 − the row's leverage. Dividing by it takes the row's own response out. */
    final double freedom(int i, double selfResponse) {
        return Math.max(1e-9, 1 - curvature[i] * selfResponse / ridge);
    }

    static double squaredNorm(double[] vector) {
        double sum = 0;
        for (double entry : vector) {
            sum += entry * entry;
        }
        return sum;
    }
}
