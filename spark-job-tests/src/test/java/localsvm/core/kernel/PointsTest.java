package localsvm.core.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Space;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PointsTest {
    /** Two numbers, the second of them constant, and a category of three. */
    private static final Space SPACE = new Space(2, new int[] {3}, new double[] {2});

    private static final double[] SCALES = {0.5, 3, 1.5};

    private static double[] oneHot(double[] point) {
        double[] coded = {point[0] * SCALES[0], point[1] * SCALES[1], 0, 0, 0};
        coded[2 + (int) point[2]] = SCALES[2];
        return coded;
    }

    @Property(tries = 30, seed = "2")
    void aCategoryActsAsItsOneHotCode(@ForAll long seed, @ForAll @IntRange(min = 1, max = 130) int size) {
        Random random = new Random(seed);
        double[][] rows = Stream.generate(() -> new double[] {random.nextGaussian(), 0.7, random.nextInt(3)})
                .limit(size)
                .toArray(double[][]::new);
        double[] query = {random.nextGaussian(), random.nextGaussian(), random.nextInt(3)};
        Points points = new Points(
                SPACE,
                SCALES,
                Arrays.stream(rows).flatMapToDouble(Arrays::stream).toArray());
        float[] distances = new float[points.padded()];
        float[] products = new float[points.padded()];
        points.squaredDistances(query, 0, distances);
        points.innerProducts(query, 0, products);

        double[] q = oneHot(query);
        for (int i = 0; i < size; i++) {
            double[] p = oneHot(rows[i]);
            assertThat((double) distances[i])
                    .isCloseTo(
                            IntStream.range(0, 5)
                                    .mapToDouble(j -> (p[j] - q[j]) * (p[j] - q[j]))
                                    .sum(),
                            within(1e-4));
            assertThat((double) products[i])
                    .isCloseTo(
                            IntStream.range(0, 5).mapToDouble(j -> p[j] * q[j]).sum(), within(1e-4));
        }
    }
}
