package localsvm.core.model;

import java.io.Serializable;

/**
 * What all regions start from, as chosen on held-out rows of several of them.
 *
 * @param gamma in units of the γ at which the kernel falls to 1/e at a region's typical distance
 * @param cost per distinct row: LIBSVM's C = 1 / (2λn)
 * @param scales one factor per coordinate
 */
public record SharedTuning(double gamma, double cost, double[] scales) implements Serializable {
    public SharedTuning withCost(double newCost) {
        return new SharedTuning(gamma, newCost, scales);
    }
}
