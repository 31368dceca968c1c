package localsvm.core.global;

import java.io.Serializable;
import java.util.stream.IntStream;
import localsvm.core.data.Curve;
import org.jspecify.annotations.Nullable;

/** The knots of one scaled number, or of its difference from another. There are at least two. */
public record Axis(int coordinate, @Nullable Difference difference, double[] knots) implements Serializable {
    /** Takes off what a straight line in another number predicts. */
    public record Difference(int other, double slope, double intercept) implements Serializable {
        /** Rounding to this many steps a unit makes points on the line tie at 0, which float error would prevent. */
        private static final double STEPS = 1 << 14;

        public double of(double value, double otherValue) {
            return Math.rint((value - slope * otherValue - intercept) * STEPS) / STEPS + 0.0;
        }
    }

    public IntStream coordinates() {
        return difference == null ? IntStream.of(coordinate) : IntStream.of(coordinate, difference.other());
    }

    /** Where a scaled point lies among the knots. */
    public float position(float[] scaled, int at) {
        double value = scaled[at + coordinate];
        return position(difference == null ? value : difference.of(value, scaled[at + difference.other()]));
    }

    /** Always short of the last knot, so that it has one on each side. */
    public float position(double value) {
        float position = (float) Curve.position(knots, value);
        return position < knots.length - 1 ? position : Math.nextDown(knots.length - 1f);
    }
}
