package localsvm.core.global.fit;

import java.util.Arrays;
import localsvm.core.global.Axis;
import localsvm.core.global.Term;
import localsvm.core.simd.Simd;

/** Some consecutive rows' places in one term, each as shares in two neighbouring nodes. A surface takes two such pairs. */
final class Segments {
    /** Their scores in all the fits stay in the first cache. */
    static final int ROWS = 256;

    private final int[] node = new int[ROWS];
    private final double[] left = new double[ROWS];
    private final double[] right = new double[ROWS];

    /** One of the two loops between nodes and rows. */
    interface Loop {
        Loop INTERPOLATE = Simd.LOOPS::interpolate;
        Loop DISTRIBUTE = Simd.LOOPS::distribute;

        void run(int[] node, double[] left, double[] right, double[] byNode, double[] byRow, int n);
    }

    /** Where all of a block's rows lie in a term. */
    record Places(int[] cell, int nodes, Positions[] positions, int stride) {
        static Places of(Design block, Term term) {
            Axis[] axes = term.axes();
            return new Places(
                    block.cells(term.cells()),
                    term.nodes(),
                    Arrays.stream(axes).map(block::positions).toArray(Positions[]::new),
                    axes.length == 0 ? 0 : axes[0].knots().length);
        }
    }

    /** @param byNode has one node to spare at its end */
    void run(Loop loop, Places places, int from, int count, double[] byNode, double[] byRow) {
        Positions[] positions = places.positions();
        if (positions.length == 0) {
            System.arraycopy(places.cell(), from, node, 0, count);
            Arrays.fill(left, 1);
            Arrays.fill(right, 0);
        } else if (positions.length == 1) {
            onCurves(places.cell(), places.nodes(), positions[0], from, count);
        } else {
            onLine(positions[0], positions[1], places.stride(), 0, from, count);
            loop.run(node, left, right, byNode, byRow, count);
            onLine(positions[0], positions[1], places.stride(), 1, from, count);
        }
        loop.run(node, left, right, byNode, byRow, count);
    }

    private void onCurves(int[] cell, int nodes, Positions along, int from, int count) {
        short[] knot = along.knot();
        float[] past = along.past();
        for (int i = 0; i < count; i++) {
            node[i] = cell[from + i] * nodes + knot[from + i];
            right[i] = past[from + i];
            left[i] = 1 - right[i];
        }
    }

    /** @param side 0 for the grid's line before each row, and 1 for the one after it */
    private void onLine(Positions along, Positions across, int stride, int side, int from, int count) {
        short[] knot = along.knot();
        float[] past = along.past();
        short[] line = across.knot();
        float[] pastLine = across.past();
        double other = 1 - side;
        for (int i = 0; i < count; i++) {
            double share = Math.abs(other - pastLine[from + i]);
            node[i] = (line[from + i] + side) * stride + knot[from + i];
            right[i] = share * past[from + i];
            left[i] = share - right[i];
        }
    }
}
