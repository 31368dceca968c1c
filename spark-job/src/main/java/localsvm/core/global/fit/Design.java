package localsvm.core.global.fit;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.Axis;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.Grouping;
import localsvm.core.global.LeverageCap;
import localsvm.core.global.Term;
import org.jspecify.annotations.Nullable;

/**
 * A block of scaled rows, with each row's place in each term worked out once. Its loops are the two products with the
 * kernel's features: values by node to scores by row, and amounts by row to sums by node.
 */
public final class Design implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final int KEY_BITS = 24;

    final int size;
    final int width;
    final float[] scaled;
    final double[] label;
    final double[] weight;
    final long[] hash;

    /** The fit that scores each row. */
    final byte[] fold;

    // The axes of the same coordinates differ in their number of knots, and their groupings of one kind in their number
    // of cells.
    private final Map<Long, Positions> positions = new ConcurrentHashMap<>();
    private final Map<String, int[]> cells = new ConcurrentHashMap<>();
    private double @Nullable [] capped;
    private @Nullable LeverageCap cappedBy;

    private Design(float[] scaled, int width, Rows rows, CrossFitting folds) {
        this.scaled = scaled;
        this.width = width;
        label = rows.label;
        weight = rows.weight;
        hash = rows.hash;
        size = label.length;
        fold = new byte[size];
        for (int i = 0; i < size; i++) {
            fold[i] = (byte) folds.fitOf(scaled, i * width, width, hash[i]);
        }
    }

    private Design(Design whole, int[] rows, int fit) {
        size = rows.length;
        width = whole.width;
        scaled = new float[size * width];
        for (int i = 0; i < size; i++) {
            System.arraycopy(whole.scaled, rows[i] * width, scaled, i * width, width);
        }
        label = Arrays.stream(rows).mapToDouble(i -> whole.label[i]).toArray();
        weight = Arrays.stream(rows).mapToDouble(i -> whole.weight[i]).toArray();
        hash = Arrays.stream(rows).mapToLong(i -> whole.hash[i]).toArray();
        fold = new byte[size];
        Arrays.fill(fold, (byte) fit);
        whole.positions.forEach((key, all) -> positions.put(key, all.select(rows)));
    }

    /** The rows that one fit scores. */
    Design scoredBy(int fit) {
        return new Design(
                this, IntStream.range(0, size).filter(i -> fold[i] == fit).toArray(), fit);
    }

    /** Of rows whose values are their scaled features. */
    public static Design ofScaled(Rows scaled, CrossFitting folds) {
        return new Design(Stats.narrowed(scaled.values), scaled.width, scaled, folds);
    }

    /** Of mapped rows, which carry their scaled features. */
    public static Design of(Rows mapped, CrossFitting folds) {
        return new Design(mapped.scaled, mapped.scaledWidth, mapped, folds);
    }

    /** Works out every place now, so that a cache sees the block's true size. */
    public Design preparedFor(List<AdditiveKernel> kernels) {
        for (AdditiveKernel kernel : kernels) {
            weights(kernel);
            for (Term term : kernel.terms()) {
                cells(term.cells());
                Arrays.stream(term.axes()).forEach(this::positions);
            }
        }
        return this;
    }

    /** Each row's weight in a kernel's loss. Only a kernel that is alone in its machine has a cap. */
    synchronized double[] weights(AdditiveKernel kernel) {
        LeverageCap cap = kernel.cap();
        if (cap == null) {
            return weight;
        }
        if (capped == null || !cap.equals(cappedBy)) {
            cappedBy = cap;
            double[] spreads = cap.spreads(scaled, width);
            capped = IntStream.range(0, size)
                    .mapToDouble(i -> weight[i] * cap.weight(spreads[i]))
                    .toArray();
        }
        return capped;
    }

    Positions positions(Axis axis) {
        long id = axis.coordinates().asLongStream().reduce(axis.knots().length, (high, low) -> high << KEY_BITS | low);
        return positions.computeIfAbsent(id, key -> Positions.of(axis, scaled, width, size));
    }

    int[] cells(Grouping of) {
        return cells.computeIfAbsent(of.getClass().getName() + Arrays.toString(of.coordinates()) + of.count(), key -> {
            int[] found = new int[size];
            Arrays.setAll(found, i -> of.ofTrainingRow(scaled, i * width));
            return found;
        });
    }

    /** A coordinate of at most so many of the first rows. */
    double[] column(int coordinate, int rows) {
        double[] column = new double[Math.min(size, rows)];
        Arrays.setAll(column, i -> scaled[i * width + coordinate]);
        return column;
    }

    /** g at each row. */
    public double[] scores(AdditiveKernel kernel, double[][] values) {
        double[] scores = new double[size];
        for (int t = 0; t < values.length; t++) {
            addScores(kernel.terms().get(t), values[t], scores);
        }
        return scores;
    }

    void addScores(Term term, double[] values, double[] scores) {
        int[] cell = cells(term.cells());
        Axis[] axes = term.axes();
        if (axes.length == 0) {
            addTable(cell, values, scores);
        } else if (axes.length == 1) {
            addCurves(cell, term.nodes(), positions(axes[0]), values, scores);
        } else {
            addSurface(positions(axes[0]), positions(axes[1]), axes[0].knots().length, values, scores);
        }
    }

    private static void addTable(int[] cell, double[] values, double[] scores) {
        for (int i = 0; i < cell.length; i++) {
            scores[i] += values[cell[i]];
        }
    }

    private static void addCurves(int[] cell, int nodes, Positions along, double[] values, double[] scores) {
        short[] knot = along.knot();
        float[] past = along.past();
        for (int i = 0; i < cell.length; i++) {
            scores[i] += Term.between(values, cell[i] * nodes + knot[i], past[i]);
        }
    }

    private static void addSurface(Positions along, Positions across, int stride, double[] values, double[] scores) {
        short[] knot = along.knot();
        float[] past = along.past();
        short[] line = across.knot();
        float[] pastLine = across.past();
        for (int i = 0; i < knot.length; i++) {
            scores[i] += Term.between(values, line[i] * stride + knot[i], past[i], pastLine[i], stride);
        }
    }

    /** Adds Σ amount · Φ. */
    void addByCoefficient(AdditiveKernel kernel, double[] amount, double[] sums) {
        int from = 0;
        for (Term term : kernel.terms()) {
            double[] byNode = new double[term.allNodes()];
            addByNode(term, amount, byNode);
            term.addProjected(byNode, sums, from);
            from += term.size();
        }
    }

    /** Shares each row's amount among its nodes, and adds the shares to their sums. */
    void addByNode(Term term, double[] amount, double[] sums) {
        int[] cell = cells(term.cells());
        Axis[] axes = term.axes();
        if (axes.length == 0) {
            sumTable(cell, amount, sums);
        } else if (axes.length == 1) {
            sumCurves(cell, term.nodes(), positions(axes[0]), amount, sums);
        } else {
            sumSurface(positions(axes[0]), positions(axes[1]), axes[0].knots().length, amount, sums);
        }
    }

    private static void sumTable(int[] cell, double[] amount, double[] sums) {
        for (int i = 0; i < cell.length; i++) {
            sums[cell[i]] += amount[i];
        }
    }

    private static void sumCurves(int[] cell, int nodes, Positions along, double[] amount, double[] sums) {
        short[] knot = along.knot();
        float[] past = along.past();
        for (int i = 0; i < cell.length; i++) {
            share(sums, cell[i] * nodes + knot[i], past[i], amount[i]);
        }
    }

    private static void sumSurface(Positions along, Positions across, int stride, double[] amount, double[] sums) {
        short[] knot = along.knot();
        float[] past = along.past();
        short[] line = across.knot();
        float[] pastLine = across.past();
        for (int i = 0; i < knot.length; i++) {
            int node = line[i] * stride + knot[i];
            double far = amount[i] * pastLine[i];
            share(sums, node, past[i], amount[i] - far);
            share(sums, node + stride, past[i], far);
        }
    }

    private static void share(double[] sums, int node, float past, double amount) {
        double right = amount * past;
        sums[node] += amount - right;
        sums[node + 1] += right;
    }

    Corners corners(Term term) {
        int[] cell = cells(term.cells());
        int[][] node = new int[1 << term.axes().length][size];
        float[][] share = new float[node.length][size];
        for (int corner = 0; corner < node.length; corner++) {
            Arrays.setAll(node[corner], i -> cell[i] * term.nodes());
            Arrays.fill(share[corner], 1);
            for (int a = 0; a < term.axes().length; a++) {
                Positions along = positions(term.axes()[a]);
                int stride = a == 0 ? 1 : term.axes()[0].knots().length;
                int side = corner >> a & 1;
                for (int i = 0; i < size; i++) {
                    node[corner][i] += (along.knot()[i] + side) * stride;
                    share[corner][i] *= side == 1 ? along.past()[i] : 1 - along.past()[i];
                }
            }
        }
        return new Corners(node, share);
    }

    /** Adds each row's curvature times the products of its nodes' shares, laid out as {@link BlockHessian} reads them. */
    void addProducts(Term term, double[] curvature, double[] sums) {
        int[] cell = cells(term.cells());
        Axis[] axes = term.axes();
        if (axes.length == 0) {
            sumTable(cell, curvature, sums);
        } else if (axes.length == 1) {
            curveProducts(cell, term.nodes(), positions(axes[0]), curvature, sums);
        } else {
            surfaceProducts(positions(axes[0]), positions(axes[1]), axes[0].knots().length, curvature, sums);
        }
    }

    private static void curveProducts(int[] cell, int nodes, Positions along, double[] curvature, double[] sums) {
        for (int i = 0; i < cell.length; i++) {
            products(sums, 3 * (cell[i] * nodes + along.knot()[i]), along.past()[i], curvature[i]);
        }
    }

    private static void surfaceProducts(
            Positions along, Positions across, int stride, double[] curvature, double[] sums) {
        for (int i = 0; i < curvature.length; i++) {
            float past = along.past()[i];
            double far = across.past()[i];
            int at = 9 * (across.knot()[i] * stride + along.knot()[i]);
            products(sums, at, past, curvature[i] * (1 - far) * (1 - far));
            products(sums, at + 3, past, curvature[i] * (1 - far) * far);
            products(sums, at + 6, past, curvature[i] * far * far);
        }
    }

    private static void products(double[] sums, int at, double right, double amount) {
        sums[at] += amount * (1 - right) * (1 - right);
        sums[at + 1] += amount * (1 - right) * right;
        sums[at + 2] += amount * right * right;
    }
}
