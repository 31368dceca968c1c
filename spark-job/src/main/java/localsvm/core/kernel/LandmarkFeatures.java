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

    /** U⁻ᵀ, a tile of rows at a time. It is triangular, so each tile ends at its own last column. */
    private final float[][] tiles;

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
        tiles = new float[padded() / Loops.TILE][];
        Arrays.setAll(tiles, tile -> new float[Loops.TILE * columns(tile)]);
        for (int column = 0; column < count; column++) {
            for (int k = column; k < count; k++) {
                tiles[k / Loops.TILE][column * Loops.TILE + k % Loops.TILE] = (float) units[column][k];
            }
        }
    }

    private int columns(int tile) {
        return Math.min(landmarks.size(), (tile + 1) * Loops.TILE);
    }

    /** The length of a feature vector, whose entries past the landmarks are 0. */
    public int padded() {
        return landmarks.padded();
    }

    /** Writes φ of consecutive points to {@code out[from]} up to {@code out[to]}. */
    void fill(double[] points, int width, float[][] out, int from, int to) {
        for (int i = from; i < to; i++) {
            kernel.row(landmarks, points, i * width, out[i]);
        }
        // From the last tile back, a row can be overwritten in place, and each tile stays in cache for all the rows.
        float[] part = new float[2 * Loops.TILE];
        for (int tile = tiles.length - 1; tile >= 0; tile--) {
            for (int i = from; i < to; i += 2) {
                int next = Math.min(i + 1, to - 1);
                Simd.LOOPS.multiplyTwo(tiles[tile], columns(tile), out[i], out[next], part);
                System.arraycopy(part, 0, out[i], tile * Loops.TILE, Loops.TILE);
                System.arraycopy(part, Loops.TILE, out[next], tile * Loops.TILE, Loops.TILE);
            }
        }
    }

    public float[] of(double[] point) {
        float[][] out = new float[1][padded()];
        fill(point, point.length, out, 0, 1);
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
