package localsvm.core.kernel;

import java.io.Serializable;
import localsvm.core.data.Stats;
import localsvm.core.simd.Simd;

/** A kernel with its parameters; a type ignores those that it lacks. */
public record Kernel(KernelType type, double gamma, int degree, double coef0) implements Serializable {
    public static Kernel radial(KernelType type, double gamma) {
        return new Kernel(type, gamma, 1, 0);
    }

    public Kernel withGamma(double newGamma) {
        return new Kernel(type, newGamma, degree, coef0);
    }

    /** Fills {@code out} with k(point i, the query that starts at {@code query[at]}). */
    public void row(Points points, double[] query, int at, float[] out) {
        type.row(this, points, query, at, out);
    }

    /** Multiplies each factor by the c for which a radial kernel's gradient at the query is c · (point i − query). */
    public void multiplyBySlopes(Points points, double[] query, int at, float[] factors) {
        float[] values = Scratch.get().row(points.padded());
        boolean gaussian = type == KernelType.GAUSSIAN;
        points.squaredDistances(query, at, values);
        if (!gaussian) {
            Simd.LOOPS.root(values, points.padded());
            for (int i = 0; i < points.size(); i++) {
                // The Laplacian has a peak at each point, where 0 is a subgradient.
                factors[i] = values[i] > 0 ? factors[i] / values[i] : 0;
            }
        }
        Simd.LOOPS.decay(values, rate(), points.padded());
        float rate = gaussian ? 2 * rate() : rate();
        for (int i = 0; i < points.size(); i++) {
            factors[i] *= rate * values[i];
        }
    }

    float rate() {
        return (float) Stats.clamp(gamma, Float.MIN_NORMAL, Float.MAX_VALUE);
    }
}
