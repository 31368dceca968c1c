package localsvm.core.global.fit;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.Term;
import localsvm.core.linalg.FloatCholesky;
import localsvm.core.linalg.Matrices;
import localsvm.core.simd.Loops;

/**
 * The Hessian across the smaller terms, factorised. Terms on related columns explain the same thing, which their own
 * blocks cannot see.
 */
final class JointHessian implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final int MAX_COEFFICIENTS = 1_400;

    private static final int MAX_BLOCKS = 2;

    /** Each diagonal entry grows by this share, which outweighs the rounding of a float. */
    private static final double JITTER = 1e-5;

    private final int[] coefficients;
    private final FloatCholesky factor;
    private final int termCount;

    /** @param sums from {@link #sums}, starting at {@code from} */
    JointHessian(AdditiveKernel kernel, double[] sums, int from, double ridge) {
        int[] starts = kernel.starts();
        coefficients = Arrays.stream(terms(kernel))
                .flatMap(t -> IntStream.range(starts[t], starts[t + 1]))
                .toArray();
        termCount = terms(kernel).length;
        int size = coefficients.length;
        float[][] matrix = new float[size][Loops.padded(size)];
        for (int k = 0; k < size; k++) {
            for (int j = k; j < size; j++) {
                matrix[k][j] = (float) sums[from + k * size + j];
            }
            matrix[k][k] += (float) (ridge + JITTER * matrix[k][k]);
        }
        factor = new FloatCholesky(matrix, ridge);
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
        List<List<Corners>> corners = used.stream()
                .map(block -> terms.stream().map(block::corners).toList())
                .toList();
        List<float[][]> features = terms.stream().map(JointHessian::features).toList();
        double scaleUp = blocks.stream().mapToInt(block -> block.size).sum()
                / Math.max(1.0, used.stream().mapToInt(block -> block.size).sum());
        IntStream.range(0, terms.size()).parallel().forEach(s -> {
            List<Corners> left = IntStream.range(0, used.size())
                    .mapToObj(block -> corners.get(block).get(s).times(curvatures.get(block)))
                    .toList();
            for (int t = s; t < terms.size(); t++) {
                float[][] byNodes =
                        Matrices.zeros(terms.get(s).allNodes(), terms.get(t).allNodes());
                for (int block = 0; block < used.size(); block++) {
                    left.get(block).addCrossed(corners.get(block).get(t), byNodes);
                }
                float[][] half = projected(terms.get(s), features.get(s), byNodes);
                float[][] turned = projected(
                        terms.get(t),
                        features.get(t),
                        Matrices.transposed(half, terms.get(t).allNodes()));
                for (int k = 0; k < half.length; k++) {
                    copyColumn(turned, k, scaleUp, sums, (starts[s] + k) * size + starts[t]);
                }
            }
        });
        return sums;
    }

    private static void copyColumn(float[][] matrix, int column, double factor, double[] out, int at) {
        for (int j = 0; j < matrix.length; j++) {
            out[at + j] = factor * matrix[j][column];
        }
    }

    private static float[][] features(Term term) {
        return Matrices.transposed(Matrices.narrowed(term.basis()), term.rank());
    }

    /** From one row per node to one per coefficient. */
    private static float[][] projected(Term term, float[][] features, float[][] byNode) {
        float[][] byCoefficient = new float[term.size()][];
        for (int cell = 0; cell < term.cells().count(); cell++) {
            float[][] own = Arrays.copyOfRange(byNode, cell * term.nodes(), (cell + 1) * term.nodes());
            System.arraycopy(Matrices.product(features, own), 0, byCoefficient, cell * term.rank(), term.rank());
        }
        return byCoefficient;
    }

    int termCount() {
        return termCount;
    }

    /** Writes its part of the inverse times a vector. */
    void solve(double[] vector, double[] solved) {
        double[] part = factor.solve(
                Arrays.stream(coefficients).mapToDouble(k -> vector[k]).toArray());
        for (int k = 0; k < coefficients.length; k++) {
            solved[coefficients[k]] = part[k];
        }
    }
}
