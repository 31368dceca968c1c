package localsvm.core.robustness;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.kernel.KernelMatrix;
import localsvm.core.linalg.Cholesky;
import localsvm.core.solver.Problem;

/**
 * How one machine with a smooth loss responds to a small push. With D = diag(weight · L″), it factorises
 * A = 2λn·I + D^½ K D^½ once, which then gives the influence function and each row's leave-one-out effect.
 */
final class Linearisation {
    /** Rows solved together, so that the factor is read from memory once for them all. */
    private static final int BATCH = 32;

    private final KernelMatrix matrix;
    private final double ridge;
    private final double[] root;
    private final Cholesky factor;

    Linearisation(KernelMatrix matrix, Problem problem, double[] scores) {
        this.matrix = matrix;
        int n = matrix.size();
        ridge = 2 * problem.lambda() * Stats.sum(problem.weight());
        root = new double[n];
        Arrays.setAll(
                root, i -> Math.sqrt(problem.weight()[i] * problem.loss().curvature(problem.label()[i], scores[i])));
        double[][] system = new double[n][];
        for (int i = 0; i < n; i++) {
            double[] row = weighted(matrix.row(i));
            for (int j = i; j < n; j++) {
                row[j] *= root[i];
            }
            // A region with no rows has D = 0, and any positive diagonal gives the same response.
            row[i] += ridge > 0 ? ridge : 1;
            system[i] = row;
        }
        factor = new Cholesky(system, ridge);
    }

    private double[] weighted(float[] kernelRow) {
        double[] row = new double[root.length];
        for (int j = 0; j < row.length; j++) {
            row[j] = root[j] * kernelRow[j];
        }
        return row;
    }

    /** For a function g with the given values at the rows, the coefficients of g − 2λS⁻¹g: D^½ A⁻¹ D^½ g. */
    double[] absorbed(IntToDoubleFunction valueAtRow) {
        double[] solved = factor.solve(IntStream.range(0, root.length)
                .mapToDouble(i -> root[i] * valueAtRow.applyAsDouble(i))
                .toArray());
        Arrays.setAll(solved, i -> root[i] * solved[i]);
        return solved;
    }

    /** For each row, K_ii − k_iᵀ D^½ A⁻¹ D^½ k_i: what is left of a push at the row once all rows have responded. */
    double[] selfResponse(Runnable checkCancelled) {
        double[] response = new double[root.length];
        for (int start = 0; start < root.length; start += BATCH) {
            checkCancelled.run();
            double[][] batch = IntStream.range(start, Math.min(root.length, start + BATCH))
                    .mapToObj(i -> weighted(matrix.row(i)))
                    .toArray(double[][]::new);
            factor.forward(batch);
            for (int k = 0; k < batch.length; k++) {
                double taken = 0;
                for (double entry : batch[k]) {
                    taken += entry * entry;
                }
                response[start + k] = Math.max(0, matrix.diagonal(start + k) - taken);
            }
        }
        return response;
    }

    /** 1 − the row's leverage. Dividing by it takes the row's own response out. */
    double freedom(int i, double selfResponse) {
        return Math.max(1e-9, 1 - root[i] * root[i] * selfResponse / ridge);
    }
}
