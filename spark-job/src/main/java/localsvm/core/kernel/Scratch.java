package localsvm.core.kernel;

import localsvm.core.simd.Loops;
import localsvm.core.simd.Simd;

/** Buffers of one thread, which let shared, immutable machines score without allocating. */
public final class Scratch {
    private static final ThreadLocal<Scratch> CURRENT = ThreadLocal.withInitial(Scratch::new);

    private final double[] partialSums = new double[Loops.PARTIAL_SUMS];
    private final float[] partialFloats = new float[Loops.PARTIAL_SUMS];
    private float[] point = new float[0];
    private float[] row = new float[0];

    private Scratch() {}

    public static Scratch get() {
        return CURRENT.get();
    }

    float[] point(int length) {
        if (point.length < length) {
            point = new float[length];
        }
        return point;
    }

    public float[] row(int length) {
        if (row.length < length) {
            row = new float[length];
        }
        return row;
    }

    /** ⟨x, y⟩ over all of y. */
    public double dot(float[] x, double[] y) {
        return Simd.LOOPS.dot(x, y, partialSums, y.length);
    }

    /** The same in float. */
    public float dot(float[] x, float[] y) {
        return Simd.LOOPS.dot(x, y, partialFloats, y.length);
    }
}
