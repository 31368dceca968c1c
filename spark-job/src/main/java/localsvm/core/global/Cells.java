package localsvm.core.global;

import java.io.Serializable;
import java.util.Arrays;

/**
 * The cells into which at most two categorical coordinates divide the rows.
 *
 * @param count how many cells there are. It is also the index of any other combination, whose effect is always 0.
 * @param pairs with two coordinates, the combinations that have a cell, ascending
 */
public record Cells(int[] coordinates, int count, long[] pairs) implements Serializable {
    public static final Cells ONE = new Cells(new int[0], 1, new long[0]);

    public static Cells ofLevels(int coordinate, int levels) {
        return new Cells(new int[] {coordinate}, levels, new long[0]);
    }

    public static long pair(double first, double second) {
        return (long) first << Integer.SIZE | (long) second;
    }

    /** The cell of a scaled point. */
    public int of(float[] scaled, int at) {
        if (coordinates.length < 2) {
            return coordinates.length == 0 ? 0 : Math.min(count, (int) scaled[at + coordinates[0]]);
        }
        int found = Arrays.binarySearch(pairs, pair(scaled[at + coordinates[0]], scaled[at + coordinates[1]]));
        return found < 0 ? count : found;
    }
}
