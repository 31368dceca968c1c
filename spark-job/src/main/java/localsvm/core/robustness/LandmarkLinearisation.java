package localsvm.core.robustness;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import localsvm.core.data.Stats;
import localsvm.core.kernel.LandmarkMatrix;
import localsvm.core.linalg.Cholesky;
import localsvm.core.simd.Simd;
import localsvm.core.solver.Problem;

/** Factorises 2λn·I + ΦᵀDΦ, which has one row per landmark, and gets A⁻¹ from it by Woodbury's identity. */
final class LandmarkLinearisation extends Linearisation {
    private final LandmarkMatrix matrix;
    private final Cholesky factor;

    LandmarkLinearisation(LandmarkMatrix matrix, Problem problem, double[] scores) {
        super(problem, scores);
        this.matrix = matrix;
        int size = matrix.features().padded();
        float[][] rows = matrix.rows();
        double[][] system = new double[size][size];
        for (int i = 0; i < rows.length; i++) {
            for (int k = 0; k < size; k++) {
                Simd.LOOPS.addScaled(rows[i], curvature[i] * rows[i][k], system[k], size);
            }
        }
        for (int k = 0; k < size; k++) {
            system[k][k] += ridge;
        }
        factor = new Cholesky(system, ridge);
    }

    @Override
    double[] absorbed(IntToDoubleFunction valueAtRow) {
        double[] pushed = new double[curvature.length];
        Arrays.setAll(pushed, i -> curvature[i] * valueAtRow.applyAsDouble(i));
        double[] taken = matrix.scores(factor.solve(matrix.weights(pushed)));
        Arrays.setAll(pushed, i -> (pushed[i] - curvature[i] * taken[i]) / ridge);
        return pushed;
    }

    @Override
    double[] selfResponse(int from, int to) {
        double[][] batch =
                Arrays.stream(matrix.rows(), from, to).map(Stats::widened).toArray(double[][]::new);
        factor.forward(batch);
        return Arrays.stream(batch).mapToDouble(row -> ridge * squaredNorm(row)).toArray();
    }
}
