package localsvm.core.reasons;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import localsvm.core.columns.InputColumn;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;

/**
 * The values of one column at which its effect is measured: its quantiles or its most common levels, and a missing cell.
 *
 * @param cells for each value, the column's features
 * @param present ascending: the first feature of each value but the missing one, which comes last
 */
public record Grid(InputColumn column, double[][] cells, double[] present) implements Serializable {
    private static final int QUANTILES = 20;
    private static final int LEVELS = 50;

    public static Grid of(InputColumn column, FeatureSchema schema, Rows sample) {
        int levels = schema.features().get(column.first()).categories().size();
        IntPredicate missing = i -> column.isMissing(sample.values, i * sample.width);
        // Each value's rows, and one row that has it.
        TreeMap<Double, long[]> values = new TreeMap<>();
        for (int i = 0; i < sample.size(); i++) {
            double value = sample.value(i, column.first()) + 0.0;
            if (!missing.test(i) && (!column.categorical() || (value >= 0 && value < levels))) {
                long row = i;
                values.computeIfAbsent(value, first -> new long[] {0, row})[0] += sample.copies[i];
            }
        }
        double[] present = column.categorical() ? commonest(values) : quantiles(values);
        IntStream rows = IntStream.concat(
                Arrays.stream(present).mapToInt(value -> (int) Objects.requireNonNull(values.get(value))[1]),
                IntStream.range(0, sample.size()).filter(missing).limit(1));
        return new Grid(
                column,
                rows.mapToObj(i -> Arrays.copyOfRange(
                                sample.values,
                                i * sample.width + column.first(),
                                i * sample.width + column.first() + column.count()))
                        .toArray(double[][]::new),
                present);
    }

    private static double[] commonest(Map<Double, long[]> values) {
        return values.entrySet().stream()
                .sorted(Comparator.comparingLong(level -> -level.getValue()[0]))
                .limit(LEVELS)
                .mapToDouble(Map.Entry::getKey)
                .sorted()
                .toArray();
    }

    private static double[] quantiles(Map<Double, long[]> values) {
        double step = values.values().stream().mapToLong(value -> value[0]).sum() / (double) QUANTILES;
        DoubleStream.Builder kept = DoubleStream.builder();
        long passed = 0;
        for (Map.Entry<Double, long[]> value : values.entrySet()) {
            if (values.size() <= QUANTILES
                    || Math.round((passed + value.getValue()[0]) / step) > Math.round(passed / step)) {
                kept.add(value.getKey());
            }
            passed += value.getValue()[0];
        }
        return kept.build().toArray();
    }

    public int size() {
        return cells.length;
    }

    public String spell(int value, FeatureSchema schema) {
        return value < present.length ? column.spell(present[value], schema) : InputColumn.MISSING;
    }

    /** The value that stands for a row: its own level, or the nearest number. −1 if there is none. */
    public int nearest(double[] features, int at) {
        if (column.isMissing(features, at)) {
            return size() > present.length ? present.length : -1;
        }
        double value = features[at + column.first()] + 0.0;
        int found = Arrays.binarySearch(present, value);
        if (found >= 0 || column.categorical()) {
            return Math.max(-1, found);
        }
        int above = -found - 1;
        return above == present.length || (above > 0 && value - present[above - 1] <= present[above] - value)
                ? above - 1
                : above;
    }

    /** A row with this column set to one of the values. */
    public double[] set(double[] features, int value) {
        double[] changed = features.clone();
        System.arraycopy(cells[value], 0, changed, column.first(), column.count());
        return changed;
    }
}
