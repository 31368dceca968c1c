package localsvm.core.robustness;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import localsvm.core.kernel.KernelMatrix;
import localsvm.core.linalg.Cholesky;
import localsvm.core.solver.Problem;

/** Factorises A itself. */
final class ExactLinearisation extends Linearisation {
    private final KernelMatrix matrix;
    private final double[] root;
    private final Cholesky factor;

    ExactLinearisation(KernelMatrix matrix, Problem problem, double[] scores) {
        super(problem, scores);
        this.matrix = matrix;
        root = Arrays.stream(curvature).map(Math::sqrt).toArray();
        double[][] system = new double[root.length][];
        for (int i = 0; i < root.length; i++) {
            system[i] = weighted(matrix.row(i));
            for (int j = i; j < root.length; j++) {
                system[i][j] *= root[i];
            }
            system[i][i] += ridge;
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

    @Override
    double[] absorbed(IntToDoubleFunction valueAtRow) {
        double[] solved = factor.solve(IntStream.range(0, root.length)
                .mapToDouble(i -> root[i] * valueAtRow.applyAsDouble(i))
                .toArray());
        Arrays.setAll(solved, i -> root[i] * solved[i]);
        return solved;
    }

    @Override
    double[] selfResponse(int from, int to) {
        double[][] batch =
                IntStream.range(from, to).mapToObj(i -> weighted(matrix.row(i))).toArray(double[][]::new);
        factor.forward(batch);
        return IntStream.range(from, to)
                .mapToDouble(i -> Math.max(0, matrix.diagonal(i) - squaredNorm(batch[i - from])))
                .toArray();
    }
}
