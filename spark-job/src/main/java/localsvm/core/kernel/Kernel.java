package localsvm.core.kernel;

import java.io.Serializable;
import localsvm.core.data.Stats;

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

    float rate() {
        return (float) Stats.clamp(gamma, Float.MIN_NORMAL, Float.MAX_VALUE);
    }
}
