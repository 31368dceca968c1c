package localsvm.core.loss;

import localsvm.core.data.Stats;

/**
 * The losses whose negative gradient is lower + range · Λ(r − shift), with Λ the logistic function: the logistic loss for
 * classification and for regression, and its asymmetric form. With p = (u − lower) / range,
 *
 * <pre>L = lower·r + range·softplus(r − shift) − floor,   gap = range · KL(p ‖ Λ(r − shift)).</pre>
 *
 * @param signed whether the label is ±1 and chooses the range of u, with a target of 0
 */
record LogisticLoss(double low, double range, double shift, double floor, boolean signed) implements Loss {
    /** Past this logit, Λ is 0 or 1 to double precision. */
    private static final double SATURATED = 37;

    private static final int MAX_NEWTON_STEPS = 100;

    static Loss classification() {
        return new LogisticLoss(0, 1, 0, 0, true);
    }

    /** The slope in r runs from −c1 to c2 − c1, and is 0 at r = 0. (1, 2) is the symmetric loss. */
    static Loss regression(double c1, double c2) {
        double shift = Math.log((c2 - c1) / c1);
        return new LogisticLoss(-c1, c2, shift, c2 * softplus(-shift), false);
    }

    @Override
    public double target(double y) {
        return signed ? 0 : y;
    }

    @Override
    public double lower(double y) {
        return signed && y < 0 ? -range : low;
    }

    @Override
    public double upper(double y) {
        return lower(y) + range;
    }

    @Override
    public double value(double y, double t) {
        double r = target(y) - t;
        double z = r - shift;
        return (z > 0 ? upper(y) * r - range * shift : lower(y) * r) + range * tail(z) - floor;
    }

    @Override
    public double negativeGradient(double y, double t) {
        return dualAt(y, target(y) - t - shift);
    }

    /** Measured from the nearer bound, which a huge residual then reaches exactly. */
    private double dualAt(double y, double z) {
        return z > 0 ? upper(y) - range * logistic(-z) : lower(y) + range * logistic(z);
    }

    @Override
    public double curvature(double y, double t) {
        double p = logistic(-Math.abs(target(y) - t - shift));
        return range * p * (1 - p);
    }

    @Override
    public double maxCurvature() {
        return range / 4;
    }

    @Override
    public boolean smooth() {
        return true;
    }

    @Override
    public double lipschitz() {
        return Math.max(-low, low + range);
    }

    @Override
    public double shifted(double y, double t) {
        double before = target(y) - shift;
        double after = before - t;
        if (before > 0 == after > 0) {
            return -t * (before > 0 ? upper(y) : lower(y)) + range * (tail(after) - tail(before));
        }
        return value(y, t) - value(y, 0);
    }

    @Override
    public double gap(double y, double u, double r) {
        double z = r - shift;
        double p = (u - lower(y)) / range;
        double q = (upper(y) - u) / range;
        return range * (tail(z) + (z > 0 ? q * z : -p * z) + xLogX(p) + xLogX(q));
    }

    @Override
    public double restingResidual(double y, double u) {
        return shift + Stats.clamp(Math.log((u - lower(y)) / (upper(y) - u)), -SATURATED, SATURATED);
    }

    @Override
    public double deadZone() {
        return 0;
    }

    @Override
    public double stiffness(double y, double u, double resting, double r) {
        double distance = Math.abs(r - resting);
        if (distance < 0.5) {
            return range / ((u - lower(y)) * (upper(y) - u) + Double.MIN_NORMAL);
        }
        // Far from rest the gain is about |Δu| per unit of logit, not per unit of distance.
        return distance * Math.max(1, distance / 4) / (Math.abs(dualAt(y, r - shift) - u) + Double.MIN_NORMAL);
    }

    /** Solves z + Q·Λ(z) = b for the new logit z, on the side where the left is convex and Newton's method is safe. */
    @Override
    public double step(double y, double u, double guess, double r, double q) {
        double scaled = q * range;
        double b = r - shift + q * (u - lower(y));
        boolean upperHalf = b > scaled / 2;
        if (upperHalf) {
            b = shift - r + q * (upper(y) - u);
        }
        double ceiling = b < 0 ? b : 0;
        double z = upperHalf ? shift - guess : guess - shift;
        z = z < ceiling ? z : ceiling;
        double p = 0;
        for (int i = 0; i < MAX_NEWTON_STEPS; i++) {
            p = logistic(z);
            double change = (b - z - scaled * p) / (1 + scaled * p * (1 - p));
            if (Math.abs(change) < 0.02) {
                p += p * (1 - p) * change;
                break;
            }
            z = z + change < ceiling ? z + change : ceiling;
        }
        return upperHalf ? upper(y) - range * p : lower(y) + range * p;
    }

    private static double logistic(double z) {
        return 1 / (1 + Math.exp(-z));
    }

    private static double softplus(double z) {
        return Math.max(z, 0) + tail(z);
    }

    /** ln(1 + e^−|z|). Math.log is several times faster than log1p, and the error is below 1e-15. */
    private static double tail(double z) {
        return Math.log(1 + Math.exp(-Math.abs(z)));
    }

    private static double xLogX(double x) {
        return x > 0 && x < 1 ? x * Math.log(x) : 0;
    }
}
