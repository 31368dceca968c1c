package localsvm.core.kernel;

import java.util.Arrays;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.simd.Loops;
import localsvm.core.simd.Simd;
import org.jspecify.annotations.Nullable;

/** A kernel matrix held as each row's {@link LandmarkFeatures}, which are computed when first needed. */
public final class LandmarkMatrix implements Gram {
    private static final int BATCH = 32;

    private final Space space;
    private final Rows rows;
    private final double[] landmarks;
    private final float[][] matrix;
    private final double[] diagonal;
    private double[] scales;
    private Kernel kernel;
    private @Nullable LandmarkFeatures features;

    public LandmarkMatrix(Space space, Rows rows, double[] landmarks, double[] scales, Kernel kernel) {
        this.space = space;
        this.rows = rows;
        this.landmarks = landmarks;
        this.scales = scales;
        this.kernel = kernel;
        matrix = new float[rows.size()][Loops.padded(landmarks.length / space.width())];
        diagonal = new double[rows.size()];
    }

    @Override
    public void use(double[] newScales, Kernel newKernel) {
        if (!Arrays.equals(scales, newScales) || !kernel.equals(newKernel)) {
            scales = newScales;
            kernel = newKernel;
            features = null;
        }
    }

    public LandmarkFeatures features() {
        if (features == null) {
            features = new LandmarkFeatures(space, landmarks, scales, kernel);
            float[][] values = new float[BATCH][features.padded()];
            for (int from = 0; from < size(); from += BATCH) {
                int to = Math.min(size(), from + BATCH);
                features.fill(rows.values, rows.width, from, values, Arrays.copyOfRange(matrix, from, to));
                for (int i = from; i < to; i++) {
                    diagonal[i] = Math.max(Scratch.get().dot(matrix[i], matrix[i]), Float.MIN_NORMAL);
                }
            }
        }
        return features;
    }

    public double[] diagonal() {
        features();
        return diagonal;
    }

    /** Each row's features. */
    public float[][] rows() {
        features();
        return matrix;
    }

    @Override
    public int size() {
        return matrix.length;
    }

    /** Σ αᵢ φ(xᵢ). */
    public double[] weights(double[] alpha) {
        double[] weights = new double[features().padded()];
        for (int i = 0; i < size(); i++) {
            if (alpha[i] != 0) {
                Simd.LOOPS.addScaled(matrix[i], alpha[i], weights, weights.length);
            }
        }
        return weights;
    }

    /** By output, the β for which Σ β k(z, ·) is the machine of α. */
    public double[][] coefficients(double[][] alpha) {
        return Arrays.stream(alpha)
                .map(own -> features().coefficients(weights(own)))
                .toArray(double[][]::new);
    }

    /** ⟨weights, φ(xᵢ)⟩ for every row. */
    public double[] scores(double[] weights) {
        features();
        double[] scores = new double[padded()];
        Scratch scratch = Scratch.get();
        for (int i = 0; i < size(); i++) {
            scores[i] = scratch.dot(matrix[i], weights);
        }
        return scores;
    }

    @Override
    public float[] against(double[] query) {
        return Stats.narrowed(scores(Stats.widened(features().of(query))));
    }

    @Override
    public double[] times(double[] alpha) {
        return scores(weights(alpha));
    }
}
