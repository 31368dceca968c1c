package localsvm.core.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LoopsTest {
    private static final Loops SCALAR = new ScalarLoops();

    private static float[] floats(Random random, int length, double low, double high) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = (float) random.nextDouble(low, high);
        }
        return values;
    }

    @Test
    void theVectorTwinIsTheOneThatRuns() {
        assertThat(Simd.VECTORISED).isTrue();
        assertThat(Simd.LOOPS).isInstanceOf(IsolatedLoops.class);
    }

    @Test
    void theWarmUpRunsEveryLoopOfADefaultFit() {
        Set<Method> unused = new HashSet<>(List.of(Loops.class.getMethods()));
        unused.removeIf(method -> !Modifier.isAbstract(method.getModifiers()));
        LoopWarmUp.run((Loops) Proxy.newProxyInstance(
                Loops.class.getClassLoader(), new Class<?>[] {Loops.class}, (proxy, method, arguments) -> {
                    unused.remove(method);
                    return method.isDefault()
                            ? InvocationHandler.invokeDefault(proxy, method, arguments)
                            : method.invoke(Simd.LOOPS, arguments);
                }));
        assertThat(unused).extracting(Method::getName).containsExactly("innerProducts");
    }

    @Property(tries = 60, seed = "1")
    void theTwinsGiveTheSameBits(
            @ForAll long seed,
            @ForAll @IntRange(max = 5) int tiles,
            @ForAll @IntRange(max = 19) int numeric,
            @ForAll @IntRange(max = 3) int categorical) {
        assertThat(results(Simd.LOOPS, seed, tiles * Loops.TILE, numeric, categorical))
                .isEqualTo(results(SCALAR, seed, tiles * Loops.TILE, numeric, categorical));
    }

    private static List<String> results(Loops loops, long seed, int n, int numeric, int categorical) {
        Random random = new Random(seed);
        float[] points = floats(random, n * (numeric + categorical), -2, 2);
        float[] query = floats(random, numeric + categorical, -2, 2);
        for (int i = 0; i < points.length; i += 2) {
            points[i] = query[i / Loops.TILE % query.length];
        }
        float[] mismatch = floats(random, categorical, 0, 3);
        float[] distances = new float[n];
        float[] products = new float[n];
        loops.squaredDistances(points, numeric, mismatch, query, 0.25f, distances, n);
        loops.innerProducts(points, numeric, mismatch, query, 0.25f, products, n);
        float[] gaussian = distances.clone();
        float[] laplacian = distances.clone();
        loops.decay(gaussian, 1.7f, n);
        loops.decayOfRoot(laplacian, 0.6f, n);
        double[] wide = random.doubles(n).toArray();
        loops.addScaled(gaussian, 0.3, wide, n);
        float[] sum = products.clone();
        loops.addScaled(laplacian, 0.3f, sum, n);
        int pick = loops.addScaledAndPick(
                laplacian, -2f, sum, floats(random, n, -9, 0), floats(random, n, 0, 9), floats(random, n, 0, 1), n);
        float[][] matrix = new float[1 + numeric % 6][n];
        loops.multiply(
                Stream.generate(() -> floats(random, numeric, -2, 2))
                        .limit(matrix.length)
                        .toArray(float[][]::new),
                matrix.length,
                Stream.generate(() -> floats(random, n, -2, 2)).limit(numeric).toArray(float[][]::new),
                numeric,
                matrix,
                Loops.STRIP * Math.min(1, n),
                n);
        float[] combined = floats(random, n, -2, 2);
        loops.combine(matrix, floats(random, matrix.length, -2, 2), matrix.length, combined, n);
        int[] node = random.ints(numeric, 0, 4).toArray();
        double[] left = random.doubles(numeric).toArray();
        double[] right = random.doubles(numeric).toArray();
        double[] byNode = random.doubles(5 * Loops.FITS).toArray();
        double[] byRow = random.doubles((long) numeric * Loops.FITS).toArray();
        loops.interpolate(node, left, right, byNode, byRow, numeric);
        loops.distribute(node, left, right, byNode, byRow, numeric);
        return Stream.concat(
                        Stream.of(distances, products, gaussian, laplacian, sum, combined)
                                .map(Arrays::toString),
                        Stream.of(
                                Arrays.toString(wide),
                                Arrays.toString(byRow),
                                Arrays.toString(byNode),
                                Arrays.deepToString(matrix),
                                pick + " " + loops.dot(laplacian, products, new float[Loops.PARTIAL_SUMS], n) + " "
                                        + loops.dot(laplacian, wide, new double[Loops.PARTIAL_SUMS], n)))
                .toList();
    }

    @Test
    void expIsAccurateToFloatPrecisionAndSurvivesInfinity() {
        float[] x = floats(new Random(1), 1024, 0, 39);
        x[0] = 0;
        x[1] = Float.POSITIVE_INFINITY;
        float[] decayed = x.clone();
        Simd.LOOPS.decay(decayed, 1, x.length);

        assertThat(decayed[0]).isEqualTo(1);
        for (int i = 1; i < x.length; i++) {
            assertThat((double) decayed[i]).isCloseTo(Math.exp(-x[i]), within(2e-7 * Math.exp(-x[i])));
        }
    }
}
