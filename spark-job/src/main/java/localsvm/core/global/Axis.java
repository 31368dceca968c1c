package localsvm.core.global;

import java.io.Serializable;
import localsvm.core.data.Curve;

/** The knots of one scaled number. There are at least two. */
public record Axis(int coordinate, double[] knots) implements Serializable {
    /** Where a value lies among the knots, always short of the last so that it has a knot on each side. */
    public float position(double value) {
        return Math.min((float) Curve.position(knots, value), Math.nextDown(knots.length - 1f));
    }
}
