package localsvm.core.global.fit;

import java.io.Serializable;
import localsvm.core.global.Axis;

/**
 * Where each row lies on an axis. The two parts are kept apart, since splitting a float in every pass costs as much as
 * the rest of the pass.
 *
 * @param knot the one before the row
 * @param past the row's share of the way to the next
 */
record Positions(short[] knot, float[] past) implements Serializable {
    static Positions of(Axis axis, float[] scaled, int width, int rows) {
        Positions found = new Positions(new short[rows], new float[rows]);
        for (int i = 0; i < rows; i++) {
            float position = axis.position(scaled, i * width);
            found.knot[i] = (short) position;
            found.past[i] = position - found.knot[i];
        }
        return found;
    }

    Positions select(int[] rows) {
        Positions some = new Positions(new short[rows.length], new float[rows.length]);
        for (int i = 0; i < rows.length; i++) {
            some.knot[i] = knot[rows[i]];
            some.past[i] = past[rows[i]];
        }
        return some;
    }
}
