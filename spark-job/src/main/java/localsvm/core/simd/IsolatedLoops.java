package localsvm.core.simd;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * The vector twin, called so that the JIT compiles each loop on its own. Inlined into a large caller, a loop exceeds the
 * inlining budget and boxes its vectors, which can make a fit several times slower. A handle in an instance field is no
 * constant to the JIT, so it is never inlined, and executors need no compiler flag.
 */
final class IsolatedLoops implements Loops {
    private final MethodHandle squaredDistances = find(
            "squaredDistances",
            void.class,
            float[].class,
            int.class,
            float[].class,
            float[].class,
            float.class,
            float[].class,
            int.class);
    private final MethodHandle innerProducts = find(
            "innerProducts",
            void.class,
            float[].class,
            int.class,
            float[].class,
            float[].class,
            float.class,
            float[].class,
            int.class);
    private final MethodHandle decay = find("decay", void.class, float[].class, float.class, int.class);
    private final MethodHandle root = find("root", void.class, float[].class, int.class);
    private final MethodHandle addFloats =
            find("addScaled", void.class, float[].class, float.class, float[].class, int.class);
    private final MethodHandle addDoubles =
            find("addScaled", void.class, float[].class, double.class, double[].class, int.class);
    private final MethodHandle dot =
            find("dot", double.class, float[].class, double[].class, double[].class, int.class);
    private final MethodHandle dotFloats =
            find("dot", float.class, float[].class, float[].class, float[].class, int.class);
    private final MethodHandle multiply = find(
            "multiply",
            void.class,
            float[][].class,
            int.class,
            float[][].class,
            int.class,
            float[][].class,
            int.class,
            int.class);
    private final MethodHandle combine =
            find("combine", void.class, float[][].class, float[].class, int.class, float[].class, int.class);
    private final MethodHandle interpolate = find(
            "interpolate",
            void.class,
            int[].class,
            double[].class,
            double[].class,
            double[].class,
            double[].class,
            int.class);
    private final MethodHandle distribute = find(
            "distribute",
            void.class,
            int[].class,
            double[].class,
            double[].class,
            double[].class,
            double[].class,
            int.class);
    private final MethodHandle addScaledAndPick = find(
            "addScaledAndPick",
            int.class,
            float[].class,
            float.class,
            float[].class,
            float[].class,
            float[].class,
            float[].class,
            int.class);

    @Override
    public void squaredDistances(
            float[] tiles, int numeric, float[] mismatch, float[] query, float base, float[] out, int n) {
        try {
            squaredDistances.invokeExact(tiles, numeric, mismatch, query, base, out, n);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public void innerProducts(
            float[] tiles, int numeric, float[] mismatch, float[] query, float base, float[] out, int n) {
        try {
            innerProducts.invokeExact(tiles, numeric, mismatch, query, base, out, n);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public void decay(float[] values, float rate, int n) {
        try {
            decay.invokeExact(values, rate, n);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public void root(float[] values, int n) {
        try {
            root.invokeExact(values, n);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public void addScaled(float[] x, float a, float[] y, int n) {
        try {
            addFloats.invokeExact(x, a, y, n);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public void addScaled(float[] x, double a, double[] y, int n) {
        try {
            addDoubles.invokeExact(x, a, y, n);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public double dot(float[] x, double[] y, double[] partial, int n) {
        try {
            return (double) dot.invokeExact(x, y, partial, n);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public float dot(float[] x, float[] y, float[] partial, int n) {
        try {
            return (float) dotFloats.invokeExact(x, y, partial, n);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public void multiply(float[][] left, int rows, float[][] right, int depth, float[][] out, int start, int end) {
        try {
            multiply.invokeExact(left, rows, right, depth, out, start, end);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public void combine(float[][] rows, float[] factors, int count, float[] out, int n) {
        try {
            combine.invokeExact(rows, factors, count, out, n);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public void interpolate(int[] node, double[] left, double[] right, double[] byNode, double[] byRow, int n) {
        try {
            interpolate.invokeExact(node, left, right, byNode, byRow, n);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public void distribute(int[] node, double[] left, double[] right, double[] byNode, double[] byRow, int n) {
        try {
            distribute.invokeExact(node, left, right, byNode, byRow, n);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public int addScaledAndPick(float[] x, float a, float[] y, float[] low, float[] high, float[] weight, int n) {
        try {
            return (int) addScaledAndPick.invokeExact(x, a, y, low, high, weight, n);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private static MethodHandle find(String name, Class<?> result, Class<?>... parameters) {
        try {
            return MethodHandles.lookup().bind(new VectorLoops(), name, MethodType.methodType(result, parameters));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return (RuntimeException) thrown;
    }
}
