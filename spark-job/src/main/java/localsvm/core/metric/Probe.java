package localsvm.core.metric;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Points;
import localsvm.core.kernel.Scratch;
import localsvm.core.linalg.Cholesky;
import localsvm.core.simd.Loops;
import localsvm.core.simd.Simd;

/**
 * A cheap stand-in for a local machine, whose held-out error has an exact gradient in the metric: ridge regression with
 * the Laplacian kernel, on a few hundred neighbouring rows. The first {@code trainingRows} rows are fitted and the rest are
 * held out. Distances are relative to their root mean square, so the metric's overall size does not matter.
 */
final class Probe {
    /**
     * Derivatives of the held-out error.
     *
     * @param error the held-out error itself
     * @param coordinates by each numeric coordinate of each row
     * @param rows by each row's target, negated, for each output
     */
    record Gradient(
            double error,
            double[][] coordinates,
            double[] logMismatch,
            double logGamma,
            double logRidge,
            double[][] rows) {}

    private final Space space;
    private final Rows rows;
    private final int trainingRows;
    private final int padded;
    private final float[][] squared;
    private final float[][] kernel;
    private final double totalSquared;
    private final double rate;
    private final double[] ridge;
    private final double[] weight;
    private final Cholesky factor;
    private final double[][] alpha;
    private final double[][] error;

    /** Fits each of the targets. It overwrites the buffers, so only their latest probe can be used. */
    Probe(
            Space space,
            Rows rows,
            int trainingRows,
            double[][] targets,
            double gamma,
            double ridgeLevel,
            Buffers buffers) {
        this.space = space;
        this.rows = rows;
        this.trainingRows = trainingRows;
        Points points = new Points(space, space.unitScales(), Arrays.copyOf(rows.values, trainingRows * rows.width));
        padded = points.padded();
        squared = buffers.squared(rows.size(), padded);
        kernel = buffers.kernel(rows.size(), padded);
        double[] ones = indicator(i -> true);
        double total = 0;
        for (int i = 0; i < rows.size(); i++) {
            points.squaredDistances(rows.values, i * rows.width, squared[i]);
            total += Scratch.get().dot(squared[i], ones);
        }
        totalSquared = total > 0 ? total : 1;
        rate = gamma / Math.sqrt(totalSquared / rows.size() / trainingRows);
        for (int i = 0; i < rows.size(); i++) {
            System.arraycopy(squared[i], 0, kernel[i], 0, padded);
            Simd.LOOPS.decayOfRoot(kernel[i], (float) rate, padded);
        }
        double meanWeight = rows.totalWeight() / rows.size();
        weight = Arrays.stream(rows.weight).map(w -> w / meanWeight).toArray();
        ridge = Arrays.stream(weight, 0, trainingRows).map(w -> ridgeLevel / w).toArray();
        factor = factorise(buffers.system(trainingRows));
        alpha = new double[targets.length][];
        error = new double[targets.length][rows.size()];
        for (int output = 0; output < targets.length; output++) {
            fit(output, targets[output]);
        }
    }

    private Cholesky factorise(double[][] system) {
        for (int i = 0; i < trainingRows; i++) {
            Arrays.fill(system[i], 0);
            Simd.LOOPS.addScaled(kernel[i], 1.0, system[i], padded);
            system[i][i] += ridge[i];
        }
        return new Cholesky(system, 1e-9);
    }

    private void fit(int output, double[] target) {
        double mean = Arrays.stream(target, 0, trainingRows).sum() / trainingRows;
        alpha[output] = Arrays.copyOf(
                factor.solve(Arrays.stream(target, 0, trainingRows)
                        .map(y -> y - mean)
                        .toArray()),
                padded);
        for (int i = trainingRows; i < rows.size(); i++) {
            error[output][i] = mean + Scratch.get().dot(kernel[i], alpha[output]) - target[i];
        }
    }

    /** The weighted sum of squared errors over the held-out rows. */
    double heldOutError() {
        double sum = 0;
        for (double[] errors : error) {
            for (int i = trainingRows; i < errors.length; i++) {
                sum += rows.weight[i] * errors[i] * errors[i];
            }
        }
        return sum;
    }

    /** Call it once: it overwrites the kernel values. */
    Gradient gradient() {
        // ∂error/∂K(i, j) = Σ over outputs of adjoint[i] · α[j].
        double[][] adjoint = Arrays.stream(error).map(this::adjoint).toArray(double[][]::new);
        double logRidge = 0;
        for (int output = 0; output < alpha.length; output++) {
            for (int i = 0; i < trainingRows; i++) {
                logRidge += adjoint[output][i] * ridge[i] * alpha[output][i];
            }
        }
        double stretch = toDistanceDerivatives(adjoint);
        // A longer distance also raises the root mean square, which shortens all the others.
        float[] shortening = new float[padded];
        Arrays.fill(shortening, 0, trainingRows, 1);
        double[] ones = indicator(i -> true);
        double[] rowSums = new double[rows.size()];
        double[] columnSums = new double[padded];
        for (int i = 0; i < rows.size(); i++) {
            Simd.LOOPS.addScaled(shortening, (float) (-stretch / totalSquared), kernel[i], padded);
            rowSums[i] = Scratch.get().dot(kernel[i], ones);
            Simd.LOOPS.addScaled(kernel[i], 1.0, columnSums, padded);
        }
        double[][] coordinates = new double[space.numeric()][];
        Arrays.setAll(coordinates, j -> byCoordinate(rows.column(j), rowSums, columnSums));
        double[] logMismatch = new double[space.levels().length];
        Arrays.setAll(logMismatch, c -> space.mismatch()[c] * overDifferent(rows.column(space.numeric() + c), rowSums));
        return new Gradient(heldOutError(), coordinates, logMismatch, 2 * stretch, logRidge, adjoint);
    }

    private double[] adjoint(double[] errors) {
        double[] adjoint = new double[rows.size()];
        double[] back = new double[padded];
        for (int i = trainingRows; i < rows.size(); i++) {
            adjoint[i] = weight[i] * errors[i];
            Simd.LOOPS.addScaled(kernel[i], -adjoint[i], back, padded);
        }
        System.arraycopy(factor.solve(back), 0, adjoint, 0, trainingRows);
        return adjoint;
    }

    /** Turns each kernel value into ∂error/∂d², and returns Σ d² · ∂error/∂d². */
    private double toDistanceDerivatives(double[][] adjoint) {
        float[][] coefficients = new float[alpha.length][padded];
        for (int output = 0; output < alpha.length; output++) {
            for (int j = 0; j < trainingRows; j++) {
                coefficients[output][j] = (float) (-rate / 2 * alpha[output][j]);
            }
        }
        float tiny = (float) (1e-6 / (rate * rate));
        float[] byKernel = new float[padded];
        float[] stretch = new float[padded];
        for (int i = 0; i < rows.size(); i++) {
            Arrays.fill(byKernel, 0);
            for (int output = 0; output < alpha.length; output++) {
                Simd.LOOPS.addScaled(coefficients[output], (float) adjoint[output][i], byKernel, padded);
            }
            if (i < trainingRows) {
                byKernel[i] = 0;
            }
            chain(kernel[i], byKernel, squared[i], tiny, stretch);
        }
        return Scratch.get().dot(stretch, indicator(i -> true));
    }

    private static void chain(float[] kernel, float[] byKernel, float[] squared, float tiny, float[] stretch) {
        for (int j = 0; j < byKernel.length; j++) {
            kernel[j] = kernel[j] * byKernel[j] / (float) Math.sqrt(squared[j] + tiny);
        }
        for (int j = 0; j < byKernel.length; j++) {
            stretch[j] += kernel[j] * squared[j];
        }
    }

    private double[] byCoordinate(double[] values, double[] rowSums, double[] columnSums) {
        double[] gradient = new double[values.length];
        double origin = values[0];
        Arrays.setAll(values, i -> values[i] - origin);
        if (Arrays.stream(values).allMatch(value -> value == 0)) {
            return gradient;
        }
        float[] trainingValues = Arrays.copyOf(Stats.narrowed(Arrays.copyOf(values, trainingRows)), padded);
        float[] weightedSums = new float[padded];
        Scratch scratch = Scratch.get();
        for (int i = 0; i < values.length; i++) {
            gradient[i] = 2 * (rowSums[i] * values[i] - scratch.dot(kernel[i], trainingValues));
            Simd.LOOPS.addScaled(kernel[i], (float) values[i], weightedSums, padded);
        }
        for (int j = 0; j < trainingRows; j++) {
            gradient[j] += 2 * (columnSums[j] * values[j] - weightedSums[j]);
        }
        return gradient;
    }

    /** The sum of the derivatives over pairs of rows that differ in a category. */
    private double overDifferent(double[] categories, double[] rowSums) {
        Map<Double, float[]> sumsByLevel = new HashMap<>();
        for (int i = 0; i < categories.length; i++) {
            Simd.LOOPS.addScaled(
                    kernel[i], 1f, sumsByLevel.computeIfAbsent(categories[i], level -> new float[padded]), padded);
        }
        double alike = 0;
        for (int j = 0; j < trainingRows; j++) {
            alike += Objects.requireNonNull(sumsByLevel.get(categories[j]))[j];
        }
        return sumsByLevel.size() == 1 ? 0 : Stats.sum(rowSums) - alike;
    }

    private double[] indicator(IntPredicate holds) {
        double[] indicator = new double[padded];
        for (int j = 0; j < trainingRows; j++) {
            indicator[j] = holds.test(j) ? 1 : 0;
        }
        return indicator;
    }

    /** The matrices of one probe, reused by the next so that they stay in cache. */
    static final class Buffers {
        private float[][] squared = {};
        private float[][] kernel = {};
        private double[][] system = {};

        private float[][] squared(int rows, int columns) {
            squared = fitting(squared, rows, columns);
            return squared;
        }

        private float[][] kernel(int rows, int columns) {
            kernel = fitting(kernel, rows, columns);
            return kernel;
        }

        private double[][] system(int size) {
            system = system.length == size ? system : new double[size][Loops.padded(size)];
            return system;
        }

        private static float[][] fitting(float[][] old, int rows, int columns) {
            return old.length >= rows && old[0].length >= columns ? old : new float[rows][columns];
        }
    }
}
