package localsvm.core.features;

import java.io.Serializable;
import localsvm.core.data.Curve;
import localsvm.core.data.Space;
import org.jspecify.annotations.Nullable;

/**
 * The metric learned for all the data. Each number goes through a rising curve, which holds its scale and undoes its skew,
 * and a matrix then mixes some of the results.
 *
 * @param trend in format 1, a function whose value joins the numbers first
 * @param warps one curve per number, the trend's last
 * @param mixed the coordinates that {@code mixing} acts on
 * @param mismatch the squared distance between two categories of each categorical feature
 * @param offsetShare the share of the trend that a regression takes off the label
 */
public record Metric(
        @Nullable Trend trend, Curve[] warps, int[] mixed, double[][] mixing, double[] mismatch, double offsetShare)
        implements Serializable {

    public Space space(int[] levels) {
        return new Space(warps.length, levels, mismatch);
    }

    /** Maps one point, and returns the trend there. */
    double apply(double[] scaled, double[] point, int to) {
        int numbers = scaled.length - mismatch.length;
        double level = trend == null ? 0 : trend.at(scaled, 0);
        for (int j = 0; j < warps.length; j++) {
            point[to + j] = warps[j].at(j < numbers ? scaled[j] : level);
        }
        System.arraycopy(scaled, numbers, point, to + warps.length, mismatch.length);
        // The scaled point has been read, so it serves as scratch space.
        mix(point, to, scaled);
        for (int j = 0; j < warps.length; j++) {
            point[to + j] = (float) point[to + j];
        }
        return level;
    }

    /** Applies the matrix in place. */
    public void mix(double[] point, int at, double[] scratch) {
        for (int a = 0; a < mixed.length; a++) {
            scratch[a] = point[at + mixed[a]];
        }
        for (int a = 0; a < mixed.length; a++) {
            double sum = 0;
            for (int b = 0; b < mixed.length; b++) {
                sum += mixing[a][b] * scratch[b];
            }
            point[at + mixed[a]] = sum;
        }
    }

    /** The same without its matrix. */
    public Metric unmixed() {
        return new Metric(trend, warps, new int[0], new double[0][], mismatch, offsetShare);
    }
}
