package localsvm.core.tuning;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.Points;
import localsvm.core.kernel.Scratch;
import localsvm.core.simd.Simd;

/**
 * How a solved objective changes with its landmarks' numbers. With dual coefficients α on the rows x, and the machine Σ β k(z, ·),
 * its gradient at a landmark z is −2λβ ∇(Σ α k(x, ·) − Σ β k(z, ·)).
 */
record LandmarkGradient(Space space, Rows rows, double[] scales, Kernel kernel) {
    /** By landmark, the negative gradient in the scaled numbers, over 2λ. The coefficients are by output. */
    double[][] downhill(double[] landmarks, double[][] alpha, double[][] beta) {
        double[] values = DoubleStream.concat(Arrays.stream(rows.values), Arrays.stream(landmarks))
                .toArray();
        Points points = new Points(space, scales, values);
        float[][] columns = new float[space.numeric()][points.padded()];
        float[][] coefficients = new float[alpha.length][points.padded()];
        for (int i = 0; i < points.size(); i++) {
            for (int j = 0; j < columns.length; j++) {
                // A landmark as the origin keeps sums in float accurate.
                columns[j][i] = (float) (scales[j] * (values[i * rows.width + j] - landmarks[j]));
            }
            for (int output = 0; output < alpha.length; output++) {
                coefficients[output][i] = (float) (i < rows.size() ? alpha[output][i] : -beta[output][i - rows.size()]);
            }
        }
        double[][] downhill = new double[points.size() - rows.size()][columns.length];
        float[] pulls = new float[points.padded()];
        for (int k = 0; k < downhill.length; k++) {
            int landmark = rows.size() + k;
            double total = fillPulls(points, values, landmark, coefficients, pulls);
            Arrays.setAll(downhill[k], j -> Scratch.get().dot(columns[j], pulls) - total * columns[j][landmark]);
        }
        return downhill;
    }

    /** How hard each other point pulls a landmark towards itself, for each unit of their difference. Returns the sum. */
    private double fillPulls(Points points, double[] values, int landmark, float[][] coefficients, float[] pulls) {
        float[] own = new float[coefficients.length];
        for (int output = 0; output < own.length; output++) {
            own[output] = -coefficients[output][landmark];
        }
        Simd.LOOPS.combine(coefficients, own, own.length, pulls, pulls.length);
        kernel.multiplyBySlopes(points, values, landmark * rows.width, pulls);
        double total = 0;
        for (float pull : pulls) {
            total += pull;
        }
        return total;
    }
}
