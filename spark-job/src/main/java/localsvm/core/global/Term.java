package localsvm.core.global;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.linalg.Vectors;

/**
 * One summand of the additive kernel. Each cell has its own function of up to two numbers, which is linear between the
 * nodes of a grid. So a term is a constant, a curve, a surface, a table, or a curve per category.
 *
 * @param basis the kernel's features at each node; a cell's values there are this matrix times its coefficients
 */
public record Term(Grouping cells, Axis[] axes, double[][] basis) implements Serializable {
    public int nodes() {
        return basis.length;
    }

    /** Of all the cells, and then of a row that has none. */
    public int allNodes() {
        return (cells.count() + 1) * nodes();
    }

    /** The coefficients of one cell. */
    public int rank() {
        return basis[0].length;
    }

    public int size() {
        return cells.count() * rank();
    }

    /** With each feature cut to its leading three bytes, so that it compresses well. */
    public Term rounded() {
        return new Term(
                cells,
                axes,
                Arrays.stream(basis)
                        .map(node -> Arrays.stream(node)
                                .map(feature -> Double.longBitsToDouble(Double.doubleToLongBits(feature) & -1L << 40))
                                .toArray())
                        .toArray(double[][]::new));
    }

    /** For scoring alone, from its {@link #values}. */
    public Term withoutBasis() {
        return new Term(cells, axes, new double[nodes()][0]);
    }

    /** In a word. */
    public String kind() {
        if (axes.length > 0) {
            return axes.length > 1 ? "surface" : axes[0].difference() == null ? "curve" : "difference";
        }
        return cells instanceof Grouping.Whole ? "constant" : cells instanceof Grouping.Rarity ? "rarity" : "table";
    }

    /** The scaled coordinates that the term reads. */
    public int[] coordinates() {
        return IntStream.concat(Arrays.stream(axes).flatMapToInt(Axis::coordinates), Arrays.stream(cells.coordinates()))
                .toArray();
    }

    /** sup k(x, x). Between nodes the features are a convex combination, so a node attains it. */
    public double squaredSup() {
        return Arrays.stream(basis)
                .mapToDouble(node -> Arrays.stream(node).map(f -> f * f).sum())
                .max()
                .orElseThrow();
    }

    /** The values at each cell's nodes, then zeros for a row that has no cell. */
    public double[] values(double[] coefficients, int from) {
        int nodes = nodes();
        int rank = rank();
        double[] values = new double[allNodes()];
        if (nodes * rank == 1) {
            for (int cell = 0; cell < values.length - 1; cell++) {
                values[cell] += basis[0][0] * coefficients[from + cell];
            }
            return values;
        }
        for (int cell = 0; cell < cells.count(); cell++) {
            for (int node = 0; node < nodes; node += 2) {
                twoValues(node, Math.min(node + 1, nodes - 1), coefficients, from + cell * rank, values, cell * nodes);
            }
        }
        return values;
    }

    /** Two sums side by side take no longer than one. */
    private void twoValues(int first, int second, double[] coefficients, int from, double[] values, int to) {
        double[] firstFeatures = basis[first];
        double[] secondFeatures = basis[second];
        double firstSum = 0;
        double secondSum = 0;
        for (int k = 0; k < firstFeatures.length; k++) {
            firstSum += firstFeatures[k] * coefficients[from + k];
            secondSum += secondFeatures[k] * coefficients[from + k];
        }
        values[to + first] = firstSum;
        values[to + second] = secondSum;
    }

    /** The transpose of {@link #values}: adds sums by node to sums by coefficient. */
    public void addProjected(double[] byNode, double[] byCoefficient, int from) {
        int nodes = nodes();
        int rank = rank();
        int count = cells.count();
        if (nodes * rank == 1) {
            for (int cell = 0; cell < count; cell++) {
                byCoefficient[from + cell] += basis[0][0] * byNode[cell];
            }
            return;
        }
        double[] sums = new double[rank];
        for (int cell = 0; cell < count; cell++) {
            System.arraycopy(byCoefficient, from + cell * rank, sums, 0, rank);
            for (int node = 0; node < nodes; node++) {
                Vectors.add(byNode[cell * nodes + node], basis[node], sums);
            }
            System.arraycopy(sums, 0, byCoefficient, from + cell * rank, rank);
        }
    }

    /** The term at a scaled point, given its {@link #values}. */
    public double at(double[] values, float[] scaled, int at) {
        return at(
                values,
                cells.of(scaled, at),
                axes.length > 0 ? axes[0].position(scaled, at) : 0,
                axes.length > 1 ? axes[1].position(scaled, at) : 0);
    }

    /** The same in a cell, at positions on its first and second axes. */
    double at(double[] values, int cell, float along, float across) {
        int first = cell * nodes();
        if (axes.length == 0) {
            return values[first];
        }
        int knot = (int) along;
        if (axes.length == 1) {
            return between(values, first + knot, along - knot);
        }
        int line = (int) across;
        int stride = axes[0].knots().length;
        return between(values, first + line * stride + knot, along - knot, across - line, stride);
    }

    /** Writes the nodes around such a point, numbered over all the cells, and its share in each. Returns how many. */
    int corners(int cell, float along, float across, int[] node, double[] share) {
        if (cell == cells.count()) {
            return 0;
        }
        node[0] = cell * nodes();
        share[0] = 1;
        int count = 1;
        int stride = 1;
        for (int a = 0; a < axes.length; a++) {
            float position = a == 0 ? along : across;
            int knot = (int) position;
            for (int k = 0; k < count; k++) {
                node[k] += knot * stride;
                node[count + k] = node[k] + stride;
                share[count + k] = share[k] * (position - knot);
                share[k] -= share[count + k];
            }
            count *= 2;
            stride *= axes[a].knots().length;
        }
        return count;
    }

    /** The value that lies a share {@code past} of the way from a node to the next. */
    public static double between(double[] values, int node, float past) {
        return values[node] + past * (values[node + 1] - values[node]);
    }

    /** On a grid whose first axis runs fastest, with {@code stride} knots. */
    public static double between(double[] values, int node, float past, float pastLine, int stride) {
        double near = between(values, node, past);
        return near + pastLine * (between(values, node + stride, past) - near);
    }
}
