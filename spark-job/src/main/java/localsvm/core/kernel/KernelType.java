package localsvm.core.kernel;

import java.util.Locale;
import localsvm.core.data.Stats;
import localsvm.core.simd.Simd;

/** The kernels on offer. A new one is one constant here. */
public enum KernelType {
    /** exp(−γ‖x − x′‖). */
    LAPLACIAN(1) {
        @Override
        void row(Kernel kernel, Points points, double[] query, int at, float[] out) {
            points.squaredDistances(query, at, out);
            Simd.LOOPS.decayOfRoot(out, kernel.rate(), points.padded());
        }
    },
    /** exp(−γ‖x − x′‖²). */
    GAUSSIAN(2) {
        @Override
        void row(Kernel kernel, Points points, double[] query, int at, float[] out) {
            points.squaredDistances(query, at, out);
            Simd.LOOPS.decay(out, kernel.rate(), points.padded());
        }
    },
    /** ⟨x, x′⟩. */
    LINEAR(0) {
        @Override
        void row(Kernel kernel, Points points, double[] query, int at, float[] out) {
            points.innerProducts(query, at, out);
        }
    },
    /** (coef0 + ⟨x, x′⟩)^degree. */
    POLYNOMIAL(0) {
        @Override
        void row(Kernel kernel, Points points, double[] query, int at, float[] out) {
            points.innerProducts(query, at, out);
            for (int i = 0; i < points.padded(); i++) {
                double base = kernel.coef0() + out[i];
                double power = base;
                for (int k = 1; k < kernel.degree(); k++) {
                    power *= base;
                }
                out[i] = (float) Stats.clamp(power, -Float.MAX_VALUE, Float.MAX_VALUE);
            }
        }
    };

    private final int distancePower;

    KernelType(int distancePower) {
        this.distancePower = distancePower;
    }

    abstract void row(Kernel kernel, Points points, double[] query, int at, float[] out);

    /** Whether the kernel is a function of distance. Those have a γ, and ‖k‖∞ = 1; the others are unbounded. */
    public boolean radial() {
        return distancePower > 0;
    }

    /** The γ at which the kernel falls to 1/e at the given distance. */
    public double gammaAt(double distance) {
        return Math.pow(distance, -distancePower);
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static KernelType of(String key) {
        return valueOf(key.toUpperCase(Locale.ROOT));
    }
}
