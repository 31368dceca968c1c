package localsvm.core.kernel;

import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.simd.Loops;
import org.jspecify.annotations.Nullable;

/** The kernel's values between one region's rows: exact, or through landmarks. */
public sealed interface Gram permits KernelMatrix, LandmarkMatrix {
    static Gram of(Space space, Rows rows, double[] scales, Kernel kernel, double @Nullable [] landmarks) {
        return landmarks == null
                ? new KernelMatrix(space, rows, scales, kernel)
                : new LandmarkMatrix(space, rows, landmarks, scales, kernel);
    }

    /** Switches to another metric or kernel. */
    void use(double[] scales, Kernel kernel);

    int size();

    /** The length of what {@link #times} and {@link #against} give. */
    default int padded() {
        return Loops.padded(size());
    }

    /** k(row i, query) for every row. */
    float[] against(double[] query);

    /** Kα, in double. */
    double[] times(double[] alpha);
}
