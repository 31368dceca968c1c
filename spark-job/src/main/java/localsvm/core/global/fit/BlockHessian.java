package localsvm.core.global.fit;

import java.io.Serializable;
import java.util.Arrays;
import localsvm.core.global.Term;
import localsvm.core.linalg.Cholesky;
import localsvm.core.linalg.Vectors;

/** ridge · I + Σ curvature · ΦΦᵀ over one term's features, factorised. Cells share no row, so each is its own block. */
final class BlockHessian implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Term term;
    private final double ridge;

    /** For a term with one coefficient per cell, and otherwise empty. */
    private final double[] diagonal;

    private final Cholesky[] blocks;

    /** @param products from {@link Design#addProducts} */
    BlockHessian(Term term, double[] products, double ridge) {
        this.term = term;
        this.ridge = ridge;
        boolean table = term.axes().length == 0;
        double feature = term.basis()[0][0];
        diagonal = new double[table ? term.cells().count() : 0];
        Arrays.setAll(diagonal, cell -> ridge + feature * feature * products[cell]);
        blocks = new Cholesky[table ? 0 : term.cells().count()];
        Arrays.setAll(blocks, cell -> new Cholesky(block(products, cell), ridge));
    }

    /** Each node starts a patch of the grid, which has three products along each axis. */
    static int productCount(Term term) {
        return term.allNodes() * (int) Math.pow(3, term.axes().length);
    }

    private double[][] block(double[] products, int cell) {
        int nodes = term.nodes();
        int rank = term.rank();
        int axes = term.axes().length;
        int stride = term.axes()[0].knots().length;
        double[][] basis = term.basis();
        double[][] weighted = new double[nodes][rank];
        for (int node = 0; node < nodes; node++) {
            int at = (cell * nodes + node) * (axes == 1 ? 3 : 9);
            for (int a = 0; a < 2 * axes; a++) {
                for (int b = 0; b < 2 * axes; b++) {
                    double product = products[at + a % 2 + b % 2 + 3 * (a / 2 + b / 2)];
                    if (product != 0) {
                        Vectors.add(
                                product, basis[node + b % 2 + b / 2 * stride], weighted[node + a % 2 + a / 2 * stride]);
                    }
                }
            }
        }
        double[][] block = new double[rank][rank];
        for (int k = 0; k < rank; k++) {
            for (int node = 0; node < nodes; node++) {
                Vectors.add(basis[node][k], weighted[node], block[k]);
            }
            block[k][k] += ridge;
        }
        return block;
    }

    /** Multiplies the term's part of a vector, which starts at {@code from}, by the inverse. */
    void solveInPlace(double[] vector, int from) {
        for (int cell = 0; cell < diagonal.length; cell++) {
            vector[from + cell] /= diagonal[cell];
        }
        int rank = term.rank();
        for (int cell = 0; cell < blocks.length; cell++) {
            int at = from + cell * rank;
            System.arraycopy(blocks[cell].solve(Arrays.copyOfRange(vector, at, at + rank)), 0, vector, at, rank);
        }
    }

    /** The effective degrees of freedom of each column of the basis, summed over the cells. */
    double[] degreesOfFreedom() {
        int rank = term.rank();
        double[] degrees = new double[rank];
        for (double entry : diagonal) {
            degrees[0] += 1 - ridge / entry;
        }
        for (Cholesky block : blocks) {
            double[][] units = new double[rank][rank];
            for (int k = 0; k < rank; k++) {
                units[k][k] = 1;
            }
            block.forward(units);
            for (int k = 0; k < rank; k++) {
                degrees[k] += 1 - ridge * Vectors.dot(units[k], units[k]);
            }
        }
        return degrees;
    }
}
