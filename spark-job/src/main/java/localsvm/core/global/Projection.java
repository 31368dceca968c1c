package localsvm.core.global;

import java.util.Arrays;
import java.util.List;
import localsvm.core.data.Stats;
import localsvm.core.linalg.Vectors;
import localsvm.core.simd.Simd;

/** WᵀΦ(x), for a kernel's features Φ and a matrix W of few columns. It is tabulated at the nodes, like a score. */
public final class Projection {
    private static final int MAX_CORNERS = 4;

    private final List<Term> terms;
    private final SharedAxes axes;
    private final int columns;

    /** By term and node. */
    private final float[][][] table;

    /** By term: the inner products of its nodes' features. */
    private final double[][][] products;

    /** @param matrix one row per coefficient, of a padded length */
    public Projection(List<Term> terms, float[][] matrix) {
        this.terms = terms;
        axes = new SharedAxes(terms);
        columns = matrix[0].length;
        table = new float[terms.size()][][];
        products = new double[terms.size()][][];
        int from = 0;
        for (int t = 0; t < table.length; t++) {
            Term term = terms.get(t);
            table[t] = new float[term.cells().count() * term.nodes()][];
            for (int node = 0; node < table[t].length; node++) {
                double[] sum = new double[columns];
                for (int k = 0; k < term.rank(); k++) {
                    Simd.LOOPS.addScaled(
                            matrix[from + node / term.nodes() * term.rank() + k],
                            term.basis()[node % term.nodes()][k],
                            sum,
                            columns);
                }
                table[t][node] = Stats.narrowed(sum);
            }
            products[t] = nearProducts(term);
            from += term.size();
        }
    }

    /** Only nodes that can share a point's patch are filled in. */
    private static double[][] nearProducts(Term term) {
        int reach = term.axes().length < 2 ? 1 : term.axes()[0].knots().length + 1;
        double[][] products = new double[term.nodes()][term.nodes()];
        for (int a = 0; a < products.length; a++) {
            for (int b = a; b <= Math.min(a + reach, products.length - 1); b++) {
                products[a][b] = Vectors.dot(term.basis()[a], term.basis()[b]);
                products[b][a] = products[a][b];
            }
        }
        return products;
    }

    /** A reader for one thread. */
    public Reader reader() {
        return new Reader();
    }

    /** Projects one point at a time, and remembers its nodes. */
    public final class Reader {
        private final int[][] node = new int[terms.size()][MAX_CORNERS];
        private final double[][] share = new double[terms.size()][MAX_CORNERS];
        private final int[] corners = new int[terms.size()];
        private final float[][] rows = new float[terms.size() * MAX_CORNERS][];
        private final float[] factors = new float[rows.length];
        private final float[] projected = new float[columns];
        private double squaredFeatures;

        private Reader() {}

        /** Moves to a scaled point, and returns this. */
        public Reader at(float[] scaled, int at) {
            float[] positions = axes.positions(scaled, at);
            int touched = 0;
            squaredFeatures = 0;
            for (int t = 0; t < corners.length; t++) {
                Term term = terms.get(t);
                corners[t] = term.corners(
                        term.cells().of(scaled, at),
                        axes.on(t, 0, positions),
                        axes.on(t, 1, positions),
                        node[t],
                        share[t]);
                int first = node[t][0] / term.nodes() * term.nodes();
                for (int a = 0; a < corners[t]; a++) {
                    if (share[t][a] != 0) {
                        rows[touched] = table[t][node[t][a]];
                        factors[touched++] = (float) share[t][a];
                        double[] withOthers = products[t][node[t][a] - first];
                        for (int b = 0; b < corners[t]; b++) {
                            squaredFeatures += share[t][a] * share[t][b] * withOthers[node[t][b] - first];
                        }
                    }
                }
            }
            Simd.LOOPS.combine(rows, factors, touched, projected, columns);
            return this;
        }

        /** ‖Φ(x)‖². */
        double squaredFeatures() {
            return squaredFeatures;
        }

        /** ‖WᵀΦ(x)‖². */
        double squaredProjection() {
            double sum = 0;
            for (float value : projected) {
                sum += (double) value * value;
            }
            return sum;
        }

        /** Adds amount · WᵀΦ(x), shared among the point's nodes, to sums from {@link #emptySums}. */
        public void addTo(double[][][] sums, double amount) {
            for (int t = 0; t < corners.length; t++) {
                for (int a = 0; a < corners[t]; a++) {
                    if (share[t][a] != 0) {
                        Simd.LOOPS.addScaled(projected, amount * share[t][a], sums[t][node[t][a]], columns);
                    }
                }
            }
        }
    }

    /** Zeros by term, node and column. */
    public double[][][] emptySums() {
        return Arrays.stream(table)
                .map(nodes -> new double[nodes.length][columns])
                .toArray(double[][][]::new);
    }

    /** Those sums by coefficient, one row after another: Σ amount · Φ ΦᵀW. */
    public double[] byCoefficient(double[][][] sums) {
        double[] all = new double[terms.stream().mapToInt(Term::size).sum() * columns];
        double[] row = new double[columns];
        int at = 0;
        for (int t = 0; t < sums.length; t++) {
            Term term = terms.get(t);
            for (int coefficient = 0; coefficient < term.size(); coefficient++) {
                Arrays.fill(row, 0);
                for (int node = 0; node < term.nodes(); node++) {
                    Vectors.add(
                            term.basis()[node][coefficient % term.rank()],
                            sums[t][coefficient / term.rank() * term.nodes() + node],
                            row);
                }
                System.arraycopy(row, 0, all, at, columns);
                at += columns;
            }
        }
        return all;
    }
}
