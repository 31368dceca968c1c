package localsvm.engine.diagnose;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.model.LocalMachine;

/** Places the regions on a plane: the first two principal components of their centres. */
final class RegionMap {
    private static final int MAX_COORDINATES = 64;
    private static final int ITERATIONS = 30;

    private RegionMap() {}

    /** The median support vector, a category standing in by its index, over the leading coordinates. */
    static double[] centre(Space space, LocalMachine machine) {
        int count = machine.supportRows().length;
        double[] centre = new double[Math.min(MAX_COORDINATES, space.width())];
        for (int j = 0; j < centre.length && count > 0; j++) {
            int coordinate = j;
            int c = j - space.numeric();
            double unit = c < 0 ? 1 : Math.sqrt(space.mismatch()[c]) / space.levels()[c];
            centre[j] = unit
                    * Stats.median(IntStream.range(0, count)
                            .mapToDouble(i -> machine.vectors()[i * space.width() + coordinate])
                            .toArray());
        }
        return centre;
    }

    /** The x of each region, and then the y. */
    static double[][] project(List<double[]> centres) {
        int width = centres.get(0).length;
        double[] mean = IntStream.range(0, width)
                .mapToDouble(j -> centres.stream()
                        .mapToDouble(centre -> centre[j])
                        .average()
                        .orElseThrow())
                .toArray();
        List<double[]> rest = centres.stream()
                .map(centre -> IntStream.range(0, width)
                        .mapToDouble(j -> centre[j] - mean[j])
                        .toArray())
                .toList();
        return new double[][] {removeComponent(rest), removeComponent(rest)};
    }

    /** Finds the leading component by power iteration, takes it out of the points, and returns their scores on it. */
    private static double[] removeComponent(List<double[]> points) {
        double[] direction =
                new SplittableRandom(1).doubles(points.get(0).length).toArray();
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            double[] next = new double[direction.length];
            for (double[] point : points) {
                add(dot(point, direction), point, next);
            }
            double norm = Math.sqrt(dot(next, next)) + Double.MIN_NORMAL;
            Arrays.setAll(direction, j -> next[j] / norm);
        }
        double[] scores =
                points.stream().mapToDouble(point -> dot(point, direction)).toArray();
        for (int i = 0; i < scores.length; i++) {
            add(-scores[i], direction, points.get(i));
        }
        return scores;
    }

    private static double dot(double[] left, double[] right) {
        return IntStream.range(0, left.length)
                .mapToDouble(j -> left[j] * right[j])
                .sum();
    }

    private static void add(double factor, double[] x, double[] y) {
        Arrays.setAll(y, j -> y[j] + factor * x[j]);
    }
}
