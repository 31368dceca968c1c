package localsvm.core.kernel;

import java.util.Arrays;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.linalg.Cholesky;
import localsvm.core.simd.Loops;
import localsvm.core.simd.Simd;

/**
 * Nyström features: φ(x) = U⁻ᵀ k(Z, x), where UᵀU = k(Z, Z) + εI for the landmarks Z. ⟨φ(x), φ(x′)⟩ is a kernel that is
 * at most k on the diagonal, so every bound holds for it.
 */
public final class LandmarkFeatures {
    /** ε, which keeps U⁻ᵀ small enough to apply in float. */
    private static final double JITTER = 1e-3;

    private final Points landmarks;
    private final Kernel kernel;
    private final Cholesky factor;

    /** U⁻¹, which is upper triangular. */
    private final float[][] inverse;

    public LandmarkFeatures(Space space, double[] points, double[] scales, Kernel kernel) {
        this.kernel = kernel;
        landmarks = new Points(space, scales, points);
        int count = landmarks.size();
        double[][] matrix = new double[count][];
        double[][] units = new double[count][count];
        float[] row = new float[padded()];
        for (int k = 0; k < count; k++) {
            kernel.row(landmarks, points, k * space.width(), row);
            matrix[k] = Stats.widened(row);
            matrix[k][k] += JITTER;
            units[k][k] = 1;
        }
        factor = new Cholesky(matrix, JITTER);
        factor.forward(units);
        inverse = Arrays.stream(units)
                .map(unit -> Arrays.copyOf(Stats.narrowed(unit), padded()))
                .toArray(float[][]::new);
    }

    /** The length of a feature vector, whose entries past the landmarks are 0. */
    public int padded() {
        return landmarks.padded();
    }

    /** Writes φ of consecutive points, from the given one on, with {@code values} as scratch space of the same shape. */
    void fill(double[] points, int width, int from, float[][] values, float[][] out) {
        for (int i = 0; i < out.length; i++) {
            kernel.row(landmarks, points, (from + i) * width, values[i]);
        }
        for (int start = 0; start < inverse.length; start += Loops.STRIP) {
            int end = start + Loops.STRIP;
            Simd.LOOPS.multiply(values, out.length, inverse, Math.min(end, inverse.length), out, start, end);
        }
    }

    public float[] of(double[] point) {
        float[][] out = new float[1][padded()];
        fill(point, point.length, 0, new float[1][padded()], out);
        return out[0];
    }

    /** The β for which Σ β k(z, ·) = ⟨weights, φ(·)⟩. */
    public double[] coefficients(double[] weights) {
        return Arrays.copyOf(factor.backward(weights), padded());
    }

    /** The inverse of {@link #coefficients}. */
    public double[] weights(double[] coefficients) {
        return Arrays.copyOf(factor.upperTimes(coefficients), padded());
    }
}
