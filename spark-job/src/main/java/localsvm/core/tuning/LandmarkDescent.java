package localsvm.core.tuning;

import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.LandmarkMatrix;
import localsvm.core.kernel.Points;
import localsvm.core.linalg.Vectors;

/** Moves landmarks' numbers to lower the objective that is solved on them, and keeps them off the rows, to which it would draw many. */
final class LandmarkDescent {
    private static final int STEPS = 8;

    /** A step, as a share of the distance to a landmark's nearest rows. It falls evenly from the first to the last. */
    private static final double FIRST_RATE = 0.4;

    private static final double LAST_RATE = 0.15;

    private static final int NEAREST_ROWS = 4;

    /** A landmark keeps this share of the distance from its nearest row to that row's nearest neighbour. */
    private static final double CLEARANCE = 0.25;

    private final Space space;
    private final Rows rows;
    private final double[] scales;
    private final Kernel kernel;
    private final Points points;
    private final float[] squared;

    LandmarkDescent(Space space, Rows rows, double[] scales, Kernel kernel) {
        this.space = space;
        this.rows = rows;
        this.scales = scales;
        this.kernel = kernel;
        points = new Points(space, scales, rows.values);
        squared = new float[points.padded()];
    }

    /** @param solve gives α, by output and row, from an α nearby */
    double[] from(double[] start, double[][] near, BiFunction<LandmarkMatrix, double[][], double[][]> solve) {
        if (space.numeric() == 0) {
            return start;
        }
        int count = start.length / rows.width;
        double[] reach = IntStream.range(0, count)
                .mapToDouble(k -> spacing(start, k, NEAREST_ROWS))
                .toArray();
        double[] clearance = IntStream.range(0, rows.size())
                .mapToDouble(i -> CLEARANCE * spacing(rows.values, i, 2))
                .toArray();
        LandmarkGradient gradient = new LandmarkGradient(space, rows, scales, kernel);
        double[] landmarks = start.clone();
        double[][] heading = new double[count][space.numeric()];
        double[][] alpha = near;
        for (int step = 0; step < STEPS; step++) {
            LandmarkMatrix matrix = new LandmarkMatrix(space, rows, landmarks, scales, kernel);
            alpha = solve.apply(matrix, alpha);
            double[][] downhill = gradient.downhill(landmarks, alpha, matrix.coefficients(alpha));
            double rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * step / (STEPS - 1);
            for (int k = 0; k < count; k++) {
                move(landmarks, k, downhill[k], heading[k], rate * reach[k]);
                keepClear(landmarks, k, clearance);
            }
        }
        return landmarks;
    }

    /** Gradients differ vastly in size, so only their directions count, each averaged with the earlier ones. */
    private void move(double[] landmarks, int k, double[] downhill, double[] heading, double distance) {
        double length = Math.sqrt(Vectors.dot(downhill, downhill));
        for (int j = 0; j < heading.length; j++) {
            if (length > 0 && Double.isFinite(length) && scales[j] > 0) {
                heading[j] = (heading[j] + downhill[j] / length) / 2;
                landmarks[k * rows.width + j] += distance * heading[j] / scales[j];
            }
        }
    }

    private void keepClear(double[] landmarks, int k, double[] clearance) {
        int row = points.nearest(landmarks, k * rows.width);
        double distance = numericDistance(landmarks, k, row);
        if (distance > 0 && distance < clearance[row]) {
            for (int j = 0; j < space.numeric(); j++) {
                int at = k * rows.width + j;
                landmarks[at] = rows.value(row, j) + (landmarks[at] - rows.value(row, j)) * clearance[row] / distance;
            }
        }
    }

    /** The farthest that a point's numbers lie from those of its nearest rows. */
    private double spacing(double[] values, int k, int nearest) {
        points.squaredDistances(values, k * rows.width, squared);
        return Arrays.stream(Stats.positionsOfLeast(squared, rows.size(), Math.min(nearest, rows.size())))
                .mapToDouble(row -> numericDistance(values, k, row))
                .max()
                .orElseThrow();
    }

    private double numericDistance(double[] values, int k, int row) {
        double sum = 0;
        for (int j = 0; j < space.numeric(); j++) {
            double difference = scales[j] * (values[k * rows.width + j] - rows.value(row, j));
            sum += difference * difference;
        }
        return Math.sqrt(sum);
    }
}
