package localsvm.core.solver;

/**
 * Accelerates dual coordinate ascent (Shalev-Shwartz and Zhang, 2014). The penalty also pulls the weights to an anchor, so that
 * w = share · Σ αᵢφ(xᵢ) + (1 − share) · anchor, and one pass nearly solves the problem. The anchor then moves on with momentum.
 * The passes needed grow with the root of the condition number, and not with the number itself.
 */
final class MovingAnchor {
    /** What the pull leaves of the condition number. At three times as much one pass can fall short, and the momentum diverges. */
    private static final double EASY_CONDITION = 0.5;

    private final double share;
    private final double momentum;
    private final double[] weights;
    private final double[] previous;
    private final double[] anchor;

    /**
     * @param condition the largest cost per row times sup L″; a radial kernel has ‖φ‖ ≤ 1
     * @param weights Σ αᵢφ(xᵢ) at first. The passes and this anchor both change the array
     */
    MovingAnchor(double condition, double[] weights) {
        this.weights = weights;
        share = Math.min(1, EASY_CONDITION / condition);
        momentum = (1 - Math.sqrt(share)) / (1 + Math.sqrt(share));
        previous = weights.clone();
        anchor = weights.clone();
    }

    /** The share of each row's cost that a pass applies. */
    double share() {
        return share;
    }

    /** Follows a pass. */
    void move() {
        for (int k = 0; k < weights.length; k++) {
            double next = weights[k] + momentum * (weights[k] - previous[k]);
            previous[k] = weights[k];
            weights[k] += (1 - share) * (next - anchor[k]);
            anchor[k] = next;
        }
    }
}
