package localsvm.core.profile;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import localsvm.core.data.Stats;

/**
 * How one column's values are counted: in about ten ranges, or by its most common levels and one bin for the rest. Two more
 * bins follow, for unseen levels and for missing cells.
 *
 * @param cuts ascending: the upper end of each range but the last, or the common levels
 * @param low with {@code high}, the training range less its few most extreme values; of a category, its indices
 * @param unseenShare of a category, about how many fresh rows in one have a level that training never saw
 */
public record Bins(boolean categorical, double[] cuts, double low, double high, double unseenShare)
        implements Serializable {
    private static final int RANGES = 10;
    private static final int MAX_LEVELS = 20;
    private static final int MIN_LEVEL_ROWS = 5;
    private static final double TAIL = 0.001;

    /** From values that are not missing, and how many rows have each. */
    public static Bins ofNumbers(double[] values, double[] copies) {
        if (values.length == 0) {
            return new Bins(false, new double[0], 0, 0, 0);
        }
        int[] order = Stats.order(values);
        double[] sorted = Arrays.stream(order).mapToDouble(i -> values[i]).toArray();
        double total = Stats.sum(copies);
        double tail = Math.min((total - 1) / 10, Math.max(2, TAIL * total));
        double first = sorted[inTail(k -> copies[order[k]], tail)];
        double last = sorted[sorted.length - 1 - inTail(k -> copies[order[sorted.length - 1 - k]], tail)];
        double step = step(last - first);
        double low = step == 0 ? first : Math.floor(first / step) * step;
        double high = step == 0 ? low : Math.ceil(last / step) * step;

        // Each run of equal values that reaches another tenth ends a range, and a run of a tenth has its own.
        double tenth = total / RANGES;
        DoubleStream.Builder cuts = DoubleStream.builder();
        double before = 0;
        for (int start = 0, end = 0; start < sorted.length; start = end) {
            double run = 0;
            for (; end < sorted.length && sorted[end] == sorted[start]; end++) {
                run += copies[order[end]];
            }
            if (run >= tenth) {
                cuts.add(
                        start == 0
                                ? Math.nextDown(sorted[0])
                                : Math.max(Math.nextDown(low), sorted[start - 1] / 2 + sorted[start] / 2));
            }
            if (run >= tenth || (end < sorted.length && (int) ((before + run) / tenth) > (int) (before / tenth))) {
                cuts.add(Math.min(high, end == sorted.length ? high : sorted[start] / 2 + sorted[end] / 2));
            }
            before += run;
        }
        return new Bins(false, cuts.build().sorted().distinct().toArray(), low, high, 0);
    }

    /** How many of the outermost values hold no more than so many rows. */
    private static int inTail(IntToDoubleFunction copies, double rows) {
        int count = 0;
        for (double held = copies.applyAsDouble(0); held <= rows; held += copies.applyAsDouble(count)) {
            count++;
        }
        return count;
    }

    /** A power of two near a thousandth of a range. Values rounded to it stay whole if they were. */
    static double step(double range) {
        return range > 0 && Double.isFinite(range) ? Math.scalb(1.0, Math.getExponent(range) - 10) : 0;
    }

    /** From level indices that are not missing. The share of levels seen once estimates that of unseen ones (Good, 1953). */
    public static Bins ofLevels(double[] values, double[] copies, int levels) {
        Map<Double, Double> counts = new TreeMap<>();
        for (int i = 0; i < values.length; i++) {
            counts.merge(values[i], copies[i], Double::sum);
        }
        double[] common = counts.entrySet().stream()
                .filter(level -> level.getValue() >= MIN_LEVEL_ROWS)
                .sorted(Map.Entry.<Double, Double>comparingByValue().reversed())
                .limit(MAX_LEVELS)
                .mapToDouble(Map.Entry::getKey)
                .sorted()
                .toArray();
        long once = counts.values().stream().filter(count -> count == 1).count();
        return new Bins(true, common, 0, levels - 1, once / Math.max(1, Stats.sum(copies)));
    }

    int rest() {
        return cuts.length;
    }

    int unseen() {
        return cuts.length + 1;
    }

    int missing() {
        return cuts.length + 2;
    }

    public int size() {
        return cuts.length + 3;
    }

    public int of(double value) {
        if (categorical && outside(value)) {
            return unseen();
        }
        int found = Arrays.binarySearch(cuts, value + 0.0);
        return found >= 0 ? found : categorical ? rest() : -found - 1;
    }

    boolean outside(double value) {
        return value < low || value > high;
    }

    /** Whether a number is outside the range by more than half its width. */
    boolean far(double value) {
        double margin = (high - low) / 2;
        return !categorical && (value < low - margin || value > high + margin);
    }
}
