package localsvm.core.region;

import java.io.Serializable;

/**
 * A tree of splits. Each leaf's own cell is where every split on its path is on its side. Its region is that cell with
 * each of those splits pushed out by the leaf's band, so it is closed, and the regions cover the space.
 */
public sealed interface Node extends Serializable {
    int regions();

    /** The widest band of any leaf below. */
    double band();

    record Leaf(double band) implements Node {
        @Override
        public int regions() {
            return 1;
        }
    }

    record Fork(Split split, Node left, Node right, int regions, double band) implements Node {
        public static Fork of(Split split, Node left, Node right) {
            return new Fork(split, left, right, left.regions() + right.regions(), Math.max(left.band(), right.band()));
        }
    }
}
