package localsvm.core.loss;

import localsvm.core.data.Stats;

/**
 * Half the Poisson or Tweedie deviance under a log link, over a dispersion. Its negative gradient is
 * y·e^((1−p)t) − e^((2−p)t), and it goes on as a straight line where that would pass ±bound.
 *
 * @param power p: 1 for Poisson, and up to 2 for Gamma, whose labels must be positive
 * @param bound at least twice the largest label, and at least 2
 */
record RateLoss(double power, double bound, double dispersion) implements Loss {
    /** Stands for 0 in a logarithm. */
    private static final double TINY = 1e-30;

    private static final double MAX_EXPONENT = 600;
    private static final int MAX_STEPS = 100;

    private double rising(double y, double t) {
        return y == 0 || power == 1 ? y : y * Math.exp(Math.min(MAX_EXPONENT, (1 - power) * t));
    }

    private double falling(double t) {
        return Math.exp(Math.min(MAX_EXPONENT, (2 - power) * t));
    }

    @Override
    public double target(double y) {
        return 0;
    }

    @Override
    public double lower(double y) {
        return (power == 2 ? -1 : -bound) / dispersion;
    }

    @Override
    public double upper(double y) {
        return (power == 1 || y == 0 ? Math.min(y, bound) : bound) / dispersion;
    }

    @Override
    public double value(double y, double t) {
        double slope = rising(y, t) - falling(t);
        double kept = Stats.clamp(slope, -bound, bound);
        double curved = kept == slope ? t : scoreAt(y, kept);
        return (halfDeviance(y, curved, power) - kept * (t - curved)) / dispersion;
    }

    /** Of a label and the mean e^t, with no bound on the slope. */
    static double halfDeviance(double y, double t, double power) {
        if (y == 0) {
            return Math.exp((2 - power) * t) / (2 - power);
        }
        double excess = t - Math.log(y);
        return Math.pow(y, 2 - power) * (growth(2 - power, excess) - growth(1 - power, excess));
    }

    /** (e^(rate·x) − 1) / rate. */
    private static double growth(double rate, double x) {
        return rate == 0 ? x : Math.expm1(rate * x) / rate;
    }

    /** The score at which the negative gradient, times the dispersion, has the given value. */
    private double scoreAt(double y, double slope) {
        if (power == 2) {
            return Math.log(y / Math.max(TINY, 1 + slope));
        }
        if (y == 0 || power == 1) {
            return Math.log(Math.max(TINY, y - slope)) / (2 - power);
        }
        // In logarithms the equation is convex or concave throughout, so Newton's method is safe.
        double t = Math.log(y);
        for (int step = 0; step < MAX_STEPS; step++) {
            double rising = rising(y, t);
            double falling = falling(t);
            double left = rising + Math.max(0, -slope);
            double right = falling + Math.max(0, slope);
            double change = Math.log(left / right) / ((power - 1) * rising / left + (2 - power) * falling / right);
            t += change;
            if (!(Math.abs(change) > 1e-9)) {
                break;
            }
        }
        return t;
    }

    @Override
    public double negativeGradient(double y, double t) {
        return Stats.clamp(rising(y, t) - falling(t), -bound, bound) / dispersion;
    }

    @Override
    public double curvature(double y, double t) {
        double rising = rising(y, t);
        double falling = falling(t);
        return Math.abs(rising - falling) > bound ? 0 : ((power - 1) * rising + (2 - power) * falling) / dispersion;
    }

    /** But for the two points at which it turns straight. */
    @Override
    public boolean smooth() {
        return true;
    }

    /** The gradient's two terms differ by at most the bound there, and the smaller is at most half the bound. */
    @Override
    public double maxCurvature() {
        return 1.5 * bound / dispersion;
    }

    @Override
    public double lipschitz() {
        return bound / dispersion;
    }

    @Override
    public double shifted(double y, double t) {
        return value(y, t) - value(y, 0);
    }

    @Override
    public double gap(double y, double u, double r) {
        double resting = scoreAt(y, u * dispersion);
        return value(y, -r) - halfDeviance(y, resting, power) / dispersion - u * (r + resting);
    }

    @Override
    public double restingResidual(double y, double u) {
        return -scoreAt(y, u * dispersion);
    }

    @Override
    public double deadZone() {
        return 0;
    }

    @Override
    public double stiffness(double y, double u, double resting, double r) {
        double distance = Math.abs(r - resting);
        return distance < 0.5
                ? 1 / (curvature(y, -resting) + curvature(y, -r) + TINY) * 2
                : distance * Math.max(1, distance / 4) / (Math.abs(negativeGradient(y, -r) - u) + TINY);
    }

    /** Solves v = −L′(t + q(v − u)) by Newton's method, within a bracket that it halves where a step would leave it. */
    @Override
    public double step(double y, double u, double guess, double r, double q) {
        double first = negativeGradient(y, -r);
        double low = Math.min(u, first);
        double high = Math.max(u, first);
        double v = u;
        double excess = first - u;
        for (int step = 0; step < MAX_STEPS && Math.abs(excess) > 1e-3 * Math.abs(first - u); step++) {
            double next = v + excess / (1 + q * curvature(y, q * (v - u) - r));
            v = next > low && next < high ? next : step == 0 ? first : (low + high) / 2;
            excess = negativeGradient(y, q * (v - u) - r) - v;
            low = excess > 0 ? v : low;
            high = excess < 0 ? v : high;
        }
        return v;
    }
}
