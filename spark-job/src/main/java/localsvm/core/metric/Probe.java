package localsvm.core.metric;

import java.util.Arrays;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Points;
import localsvm.core.kernel.Scratch;
import localsvm.core.linalg.FloatCholesky;
import localsvm.core.linalg.Matrices;
import localsvm.core.linalg.Vectors;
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
     * @param coordinates by each numeric coordinate of each row, padded
     * @param rows by each row's target, negated, for each output
     */
    record Gradient(
            double error,
            float[][] coordinates,
            double[] logMismatch,
            double logGamma,
            double logRidge,
            double[][] rows) {}

    /** Float can factorise with no less. */
    private static final double MIN_RIDGE = 1e-4;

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
    private final FloatCholesky factor;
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
        fillSquared(points);
        double total = total(squared);
        totalSquared = total > 0 ? total : 1;
        rate = gamma / Math.sqrt(totalSquared / rows.size() / trainingRows);
        fillKernel();
        double meanWeight = rows.totalWeight() / rows.size();
        weight = Arrays.stream(rows.weight).map(w -> w / meanWeight).toArray();
        ridge = Arrays.stream(weight, 0, trainingRows)
                .map(w -> Math.max(MIN_RIDGE, ridgeLevel / w))
                .toArray();
        factor = factorise(buffers.system(trainingRows));
        alpha = new double[targets.length][];
        error = new double[targets.length][rows.size()];
        for (int output = 0; output < targets.length; output++) {
            fit(output, targets[output]);
        }
    }

    // Each loop has a method of its own, since the JIT compiles a running loop with all that follows it.
    private void fillSquared(Points points) {
        for (int i = 0; i < rows.size(); i++) {
            points.squaredDistances(rows.values, i * rows.width, squared[i]);
        }
    }

    private void fillKernel() {
        for (int i = 0; i < rows.size(); i++) {
            System.arraycopy(squared[i], 0, kernel[i], 0, padded);
            Simd.LOOPS.decayOfRoot(kernel[i], (float) rate, padded);
        }
    }

    /** Over all pairs of a row and a fitted row. */
    private double total(float[][] matrix) {
        float[] ones = ones();
        double total = 0;
        for (int i = 0; i < rows.size(); i++) {
            total += Scratch.get().dot(matrix[i], ones);
        }
        return total;
    }

    private FloatCholesky factorise(float[][] system) {
        for (int i = 0; i < trainingRows; i++) {
            System.arraycopy(kernel[i], 0, system[i], 0, padded);
            system[i][i] += (float) ridge[i];
        }
        return new FloatCholesky(system, MIN_RIDGE);
    }

    private void fit(int output, double[] target) {
        double[] centred = Arrays.copyOf(target, trainingRows);
        double mean = Stats.sum(centred) / trainingRows;
        Arrays.setAll(centred, i -> centred[i] - mean);
        alpha[output] = factor.solve(centred);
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
        double stretch = toDistanceDerivatives(adjoint);
        // A longer distance also raises the root mean square, which shortens all the others.
        addToDerivatives((float) (-stretch / totalSquared));
        double total = total(kernel);
        double[] logMismatch = new double[space.levels().length];
        for (int c = 0; c < logMismatch.length; c++) {
            logMismatch[c] = space.mismatch()[c] * overDifferent(rows.column(space.numeric() + c), total);
        }
        return new Gradient(heldOutError(), byCoordinate(), logMismatch, 2 * stretch, byLogRidge(adjoint), adjoint);
    }

    private double byLogRidge(double[][] adjoint) {
        double sum = 0;
        for (int output = 0; output < alpha.length; output++) {
            for (int i = 0; i < trainingRows; i++) {
                sum += adjoint[output][i] * ridge[i] * alpha[output][i];
            }
        }
        return sum;
    }

    private void addToDerivatives(float amount) {
        float[] ones = ones();
        for (int i = 0; i < rows.size(); i++) {
            Simd.LOOPS.addScaled(ones, amount, kernel[i], padded);
        }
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
        float[][] coefficients = Arrays.stream(alpha)
                .map(own -> Arrays.copyOf(Stats.narrowed(Vectors.plus(new double[own.length], -rate / 2, own)), padded))
                .toArray(float[][]::new);
        float[] factors = new float[alpha.length];
        float tiny = (float) (1e-6 / (rate * rate));
        float[] byKernel = new float[padded];
        float[] stretch = new float[padded];
        for (int i = 0; i < rows.size(); i++) {
            for (int output = 0; output < alpha.length; output++) {
                factors[output] = (float) adjoint[output][i];
            }
            Simd.LOOPS.combine(coefficients, factors, factors.length, byKernel, padded);
            if (i < trainingRows) {
                byKernel[i] = 0;
            }
            chain(kernel[i], byKernel, squared[i], tiny, stretch);
        }
        return Scratch.get().dot(stretch, ones());
    }

    private static void chain(float[] kernel, float[] byKernel, float[] squared, float tiny, float[] stretch) {
        for (int j = 0; j < byKernel.length; j++) {
            kernel[j] = kernel[j] * byKernel[j] / (float) Math.sqrt(squared[j] + tiny);
        }
        for (int j = 0; j < byKernel.length; j++) {
            stretch[j] += kernel[j] * squared[j];
        }
    }

    /** 2 Σ (xᵢ − xⱼ) · ∂error/∂d² over each row's pairs. A coordinate of ones gives the plain sums. */
    private float[][] byCoordinate() {
        int numeric = space.numeric();
        float[][] byRow = Matrices.zeros(rows.size(), numeric + 1);
        for (int i = 0; i < byRow.length; i++) {
            centre(i, byRow[i]);
        }
        float[][] byColumn = Matrices.transposed(byRow, numeric + 1);
        float[][] derivatives = Arrays.copyOf(kernel, rows.size());
        float[][] asFirst =
                Matrices.transposed(Matrices.product(derivatives, Arrays.copyOf(byRow, trainingRows)), numeric + 1);
        float[][] asSecond = Matrices.product(byColumn, derivatives);
        float[][] gradient = Matrices.zeros(numeric, rows.size());
        for (int j = 0; j < numeric; j++) {
            addDifferences(byColumn[j], asFirst[numeric], asFirst[j], gradient[j], rows.size());
            addDifferences(byColumn[j], asSecond[numeric], asSecond[j], gradient[j], trainingRows);
        }
        return gradient;
    }

    private void centre(int i, float[] numbers) {
        for (int j = 0; j < space.numeric(); j++) {
            numbers[j] = (float) (rows.value(i, j) - rows.value(0, j));
        }
        numbers[space.numeric()] = 1;
    }

    private static void addDifferences(float[] own, float[] sums, float[] others, float[] gradient, int count) {
        for (int i = 0; i < count; i++) {
            gradient[i] += 2 * (sums[i] * own[i] - others[i]);
        }
    }

    /** The sum of the derivatives over pairs of rows that differ in a category, given that over all pairs. */
    private double overDifferent(double[] categories, double total) {
        int[] order = Stats.order(categories);
        if (categories[order[0]] == categories[order[order.length - 1]]) {
            return 0;
        }
        double different = total;
        float[] sums = new float[padded];
        float[] whole = new float[order.length];
        Arrays.fill(whole, 1);
        float[][] ofLevel = new float[order.length][];
        for (int start = 0, end = 0; start < order.length; start = end) {
            for (; end < order.length && categories[order[end]] == categories[order[start]]; end++) {
                ofLevel[end - start] = kernel[order[end]];
            }
            if (order[start] < trainingRows) {
                Simd.LOOPS.combine(ofLevel, whole, end - start, sums, padded);
            }
            for (int k = start; k < end && order[k] < trainingRows; k++) {
                different -= sums[order[k]];
            }
        }
        return different;
    }

    /** For the fitted rows, and then zeros. */
    private float[] ones() {
        float[] ones = new float[padded];
        Arrays.fill(ones, 0, trainingRows, 1);
        return ones;
    }

    /** The matrices of one probe, reused by the next so that they stay in cache. */
    static final class Buffers {
        private float[][] squared = {};
        private float[][] kernel = {};
        private float[][] system = {};

        private float[][] squared(int rows, int columns) {
            squared = fitting(squared, rows, columns);
            return squared;
        }

        private float[][] kernel(int rows, int columns) {
            kernel = fitting(kernel, rows, columns);
            return kernel;
        }

        private float[][] system(int size) {
            system = system.length == size ? system : new float[size][Loops.padded(size)];
            return system;
        }

        private static float[][] fitting(float[][] old, int rows, int columns) {
            return old.length >= rows && old[0].length >= columns ? old : new float[rows][columns];
        }
    }
}
