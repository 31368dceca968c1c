package localsvm.core.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts rows into groups of about equal size, such as tenths by prediction. */
public final class Shares {
    private Shares() {}

    /**
     * At most so many groups of positions, from low keys to high. Equal keys stay together, since their order may follow their labels.
     *
     * @param sizes how much each row counts
     * @param leastRows a group with fewer joins its neighbour, and with fewer in all there is none
     */
    public static List<int[]> of(double[] keys, double[] sizes, int groups, int leastRows) {
        int[] order = Stats.order(keys);
        double total = Stats.sum(sizes);
        List<int[]> found = new ArrayList<>();
        double before = 0;
        int first = 0;
        int current = 0;
        for (int start = 0, end = 0; start < order.length; start = end) {
            double tied = 0;
            do {
                tied += sizes[order[end++]];
            } while (end < order.length && keys[order[end]] == keys[order[start]]);
            int group = (int) Math.min(groups - 1, groups * (before + tied / 2) / total);
            if (group > current && Math.min(start - first, order.length - start) >= leastRows) {
                found.add(Arrays.copyOfRange(order, first, start));
                first = start;
            }
            current = group;
            before += tied;
        }
        if (order.length - first >= leastRows) {
            found.add(Arrays.copyOfRange(order, first, order.length));
        }
        return found;
    }
}
