package localsvm.core.loss;

/**
 * The losses with ψ(u) = ε|u| + a·u²/2, where a may differ by the sign of u: hinge, ε-insensitive, Huber, pinball, least
 * squares and expectile.
 *
 * @param signed whether the label is ±1 and flips the range of u, as for the hinge
 */
record QuadraticLoss(
        double low, double high, double deadZone, double below, double above, boolean signed, boolean smooth)
        implements Loss {
    private static final double UNBOUNDED = Double.POSITIVE_INFINITY;

    static Loss hinge() {
        return new QuadraticLoss(0, 1, 0, 0, 0, true, false);
    }

    static Loss epsilonInsensitive(double epsilon) {
        return new QuadraticLoss(-1, 1, epsilon, 0, 0, false, false);
    }

    static Loss huber(double delta) {
        return new QuadraticLoss(-delta, delta, 0, 1, 1, false, false);
    }

    static Loss pinball(double tau) {
        return new QuadraticLoss(tau - 1, tau, 0, 0, 0, false, false);
    }

    static Loss leastSquares() {
        return new QuadraticLoss(-UNBOUNDED, UNBOUNDED, 0, 0.5, 0.5, false, true);
    }

    static Loss expectile(double tau) {
        return new QuadraticLoss(-UNBOUNDED, UNBOUNDED, 0, 0.5 / (1 - tau), 0.5 / tau, false, false);
    }

    @Override
    public double target(double y) {
        return y;
    }

    @Override
    public double lower(double y) {
        return signed && y < 0 ? -high : low;
    }

    @Override
    public double upper(double y) {
        return signed && y < 0 ? 0 : high;
    }

    @Override
    public double value(double y, double t) {
        double u = negativeGradient(y, t);
        return u * (y - t) - conjugate(u);
    }

    @Override
    public double negativeGradient(double y, double t) {
        return maximiser(y, y - t, 0);
    }

    @Override
    public double curvature(double y, double t) {
        double slope = negativeGradient(y, t);
        return slope <= lower(y) || slope >= upper(y) ? 0 : 1 / (y > t ? above : below);
    }

    @Override
    public double maxCurvature() {
        return 1 / Math.min(above, below);
    }

    @Override
    public double lipschitz() {
        return Math.max(-low, high);
    }

    @Override
    public double shifted(double y, double t) {
        double u = negativeGradient(y, t);
        return -u * t - gap(y, u, y);
    }

    @Override
    public double gap(double y, double u, double r) {
        double best = maximiser(y, r, 0);
        return (best - u) * r - (conjugate(best) - conjugate(u));
    }

    @Override
    public double restingResidual(double y, double u) {
        return u * (u > 0 ? above : below);
    }

    @Override
    public double stiffness(double y, double u, double resting, double r) {
        return r > 0 ? above : below;
    }

    @Override
    public double step(double y, double u, double guess, double r, double q) {
        return maximiser(y, r + q * u, q);
    }

    /** The u in range that maximises u·b − ψ(u) − q·u²/2. */
    private double maximiser(double y, double b, double q) {
        if (b > deadZone) {
            double u = (b - deadZone) / (q + above);
            return u < upper(y) ? u : upper(y);
        }
        if (b < -deadZone) {
            double u = (b + deadZone) / (q + below);
            return u > lower(y) ? u : lower(y);
        }
        return 0;
    }

    private double conjugate(double u) {
        return deadZone * Math.abs(u) + (u > 0 ? above : below) * u * u / 2;
    }
}
