package localsvm.core.model;

import java.io.Serializable;
import java.util.Arrays;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Points;
import localsvm.core.kernel.Scratch;

/**
 * Format 1's typical size of the residuals across one region, in the label's units: a level at each of a few anchor points,
 * blended by distance.
 */
public record NoiseMap(double[] anchors, double[] levels) implements Serializable {
    /** Fills {@code share} with each anchor's share of the point, in proportion to distance⁻⁴. */
    private static void shares(Points anchors, double[] point, int at, double[] share) {
        float[] squared = Scratch.get().row(anchors.padded());
        anchors.squaredDistances(point, at, squared);
        double nearest = Double.POSITIVE_INFINITY;
        for (int k = 0; k < share.length; k++) {
            share[k] = Math.min(squared[k], Float.MAX_VALUE) + 1e-30;
            nearest = Math.min(nearest, share[k]);
        }
        for (int k = 0; k < share.length; k++) {
            share[k] = (nearest / share[k]) * (nearest / share[k]);
        }
        double total = Stats.sum(share);
        Arrays.setAll(share, k -> share[k] / total);
    }

    double at(Points anchorPoints, double[] point, int at) {
        double[] share = new double[levels.length];
        shares(anchorPoints, point, at, share);
        double level = 0;
        for (int k = 0; k < share.length; k++) {
            level += share[k] * levels[k];
        }
        return level;
    }
}
