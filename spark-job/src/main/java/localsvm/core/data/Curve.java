package localsvm.core.data;

import java.io.Serializable;

/** A piecewise linear function, flat beyond its first and last knots. */
public record Curve(double[] knots, double[] values) implements Serializable {
    /** Where x lies among the knots: 2.5 is halfway between knots 2 and 3. */
    public static double position(double[] knots, double x) {
        int low = 0;
        int high = knots.length - 1;
        // Rows come in random order, so a clamp and the sign bit take the place of branches that could not be
        // predicted.
        double inside = Math.max(knots[0], Math.min(knots[high], x + 0.0));
        for (int left = high; left > 1; left -= left / 2) {
            low += (left / 2) & ~(int) (Double.doubleToRawLongBits(inside - knots[low + left / 2]) >> 63);
        }
        return high == 0 ? 0 : low + (inside - knots[low]) / Math.max(Double.MIN_VALUE, knots[low + 1] - knots[low]);
    }

    public static double interpolate(double[] values, double position) {
        int knot = (int) position;
        return values[knot] + (position - knot) * (values[Math.min(knot + 1, values.length - 1)] - values[knot]);
    }

    public double at(double x) {
        return interpolate(values, position(knots, x));
    }

    /** The x at which a rising curve has the given value; infinite if it never does. */
    public double inverse(double value) {
        if (value < values[0] || value > values[values.length - 1]) {
            return value < values[0] ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return interpolate(knots, position(values, value));
    }
}
