package localsvm.core.global.fit;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.Term;
import localsvm.core.linalg.Cholesky;
import localsvm.core.linalg.Vectors;

/**
 * The Hessian across the smaller terms, factorised. Terms on related columns explain the same thing, which their own
 * blocks cannot see.
 */
final class JointHessian implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final int MAX_COEFFICIENTS = 1_400;

    private static final int MAX_BLOCKS = 3;

    private final int[] coefficients;
    private final Cholesky factor;
    private final int termCount;

    /** @param sums from {@link #sums}, starting at {@code from} */
    JointHessian(AdditiveKernel kernel, double[] sums, int from, double ridge) {
        int[] starts = kernel.starts();
        coefficients = Arrays.stream(terms(kernel))
                .flatMap(t -> IntStream.range(starts[t], starts[t + 1]))
                .toArray();
        termCount = terms(kernel).length;
        int size = coefficients.length;
        double[][] matrix = new double[size][];
        for (int k = 0; k < size; k++) {
            matrix[k] = Arrays.copyOfRange(sums, from + k * size, from + (k + 1) * size);
            matrix[k][k] += ridge;
        }
        factor = new Cholesky(matrix, ridge);
    }

    /** The terms that it covers, smallest first. */
    static int[] terms(AdditiveKernel kernel) {
        int[] order =
                Stats.order(kernel.terms().stream().mapToDouble(Term::size).toArray());
        int count = 0;
        for (int total = 0; count < order.length; count++) {
            total += kernel.terms().get(order[count]).size();
            if (total > MAX_COEFFICIENTS) {
                break;
            }
        }
        return Arrays.copyOf(order, count);
    }

    /** The upper triangle of Σ curvature · ΦΦᵀ, row by row, as estimated from the first blocks. */
    static double[] sums(AdditiveKernel kernel, List<Design> blocks, List<double[]> curvatures) {
        List<Term> terms =
                Arrays.stream(terms(kernel)).mapToObj(kernel.terms()::get).toList();
        int[] starts = new AdditiveKernel(terms, 0, 1, 1).starts();
        int size = starts[terms.size()];
        double[] sums = new double[size * size];
        List<Design> used = blocks.subList(0, Math.min(MAX_BLOCKS, blocks.size()));
        for (int block = 0; block < used.size(); block++) {
            List<Design.Corners> corners =
                    terms.stream().map(used.get(block)::corners).toList();
            double[] curvature = curvatures.get(block);
            IntStream.range(0, terms.size()).parallel().forEach(s -> {
                Design.Corners left = corners.get(s).times(curvature);
                for (int t = s; t < terms.size(); t++) {
                    addProjected(
                            terms.get(s),
                            terms.get(t),
                            left.crossed(corners.get(t)),
                            sums,
                            starts[s] * size + starts[t],
                            size);
                }
            });
        }
        double scaleUp = blocks.stream().mapToInt(block -> block.size).sum()
                / Math.max(1.0, used.stream().mapToInt(block -> block.size).sum());
        Arrays.setAll(sums, k -> scaleUp * sums[k]);
        return sums;
    }

    private static void addProjected(Term first, Term second, double[][] byNodes, double[] sums, int at, int stride) {
        double[][] half = new double[first.size()][byNodes[0].length];
        for (int node = 0; node < first.cells().count() * first.nodes(); node++) {
            for (int k = 0; k < first.rank(); k++) {
                Vectors.add(
                        first.basis()[node % first.nodes()][k],
                        byNodes[node],
                        half[node / first.nodes() * first.rank() + k]);
            }
        }
        for (int k = 0; k < half.length; k++) {
            second.addProjected(half[k], sums, at + k * stride);
        }
    }

    int termCount() {
        return termCount;
    }

    /** Writes its part of the inverse times a vector. */
    void solve(double[] vector, double[] solved) {
        double[] part = factor.solve(
                Arrays.stream(coefficients).mapToDouble(k -> vector[k]).toArray());
        for (int k = 0; k < part.length; k++) {
            solved[coefficients[k]] = part[k];
        }
    }
}
