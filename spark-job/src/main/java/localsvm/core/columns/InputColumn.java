package localsvm.core.columns;

import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.FeatureSchema;

/**
 * A column of the user's table, and the run of features that it gives. Each number of an array counts as a column.
 *
 * @param indicator whether the last of the features says that the cell was missing
 * @param missingLevel the index of a category's level for missing cells, or −1
 */
public record InputColumn(String name, Kind kind, int first, int count, boolean indicator, int missingLevel)
        implements Serializable {
    public static final String MISSING = "(missing)";
    private static final double SECONDS_PER_DAY = 86_400;

    /** What the first feature is: a date counts days, and a time of day hours. */
    public enum Kind {
        NUMBER,
        CATEGORY,
        DATE,
        TIME
    }

    /** One column for each feature. */
    public static List<InputColumn> of(FeatureSchema schema) {
        return IntStream.range(0, schema.width())
                .mapToObj(j -> single(schema.features().get(j), j))
                .toList();
    }

    static InputColumn single(FeatureSchema.Feature feature, int position) {
        return new InputColumn(
                feature.name(), feature.categorical() ? Kind.CATEGORY : Kind.NUMBER, position, 1, false, -1);
    }

    static Stream<InputColumn> of(EncodedColumn.Input input, int first) {
        if (input instanceof CategoryColumn category) {
            return Stream.of(new InputColumn(
                    input.name(), Kind.CATEGORY, first, 1, false, category.missing() ? category.levels() - 1 : -1));
        }
        List<FeatureSchema.Feature> features = input.features();
        if (input instanceof VectorColumn) {
            return IntStream.range(0, features.size()).mapToObj(k -> single(features.get(k), first + k));
        }
        if (input instanceof DateColumn date) {
            return Stream.of(new InputColumn(
                    input.name(),
                    date.parts().get(0) == DateColumn.Part.DAYS ? Kind.DATE : Kind.TIME,
                    first,
                    features.size(),
                    date.indicator(),
                    -1));
        }
        return Stream.of(new InputColumn(input.name(), Kind.NUMBER, first, features.size(), features.size() > 1, -1));
    }

    public boolean categorical() {
        return kind == Kind.CATEGORY;
    }

    /** Whether the features that start at {@code at} show a missing cell. They can only if training had one. */
    public boolean isMissing(double[] features, int at) {
        return indicator
                ? features[at + first + count - 1] != 0
                : categorical() && missingLevel >= 0 && features[at + first] == missingLevel;
    }

    /** A value of the first feature, as the user would write it. */
    public String spell(double value, FeatureSchema schema) {
        if (kind == Kind.NUMBER) {
            return Cells.spell(value);
        }
        if (categorical()) {
            return schema.features().get(first).categories().get((int) value);
        }
        LocalDateTime moment = LocalDateTime.ofEpochSecond(
                Math.round(value * (kind == Kind.DATE ? SECONDS_PER_DAY : SECONDS_PER_DAY / 24)), 0, ZoneOffset.UTC);
        return kind == Kind.TIME
                ? moment.toLocalTime().toString()
                : value == Math.rint(value) ? moment.toLocalDate().toString() : moment.toString();
    }
}
