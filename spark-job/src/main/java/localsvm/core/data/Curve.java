package localsvm.core.data;

import java.io.Serializable;

/** A piecewise linear function, flat beyond its first and last knots. */
public record Curve(double[] knots, double[] values) implements Serializable {
    /** Where x lies among the knots: 2.5 is halfway between knots 2 and 3. */
    public static double position(double[] knots, double x) {
        int low = 0;
        int high = knots.length - 1;
        if (x < knots[0] || x >= knots[high]) {
            return x < knots[0] ? 0 : high;
        }
        // Rows come in random order, so the sign bit takes the place of a branch that could not be predicted.
        for (int left = high; left > 1; left -= left >> 1) {
            low += (left >> 1) & ~(int) (Double.doubleToRawLongBits(x + 0.0 - knots[low + (left >> 1)]) >> 63);
        }
        return low + (x - knots[low]) / (knots[low + 1] - knots[low]);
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
