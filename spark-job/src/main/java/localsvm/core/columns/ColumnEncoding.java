package localsvm.core.columns;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.FeatureSchema.Feature;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.data.TaskType;
import org.jspecify.annotations.Nullable;

/**
 * How a table's cells become a feature vector and a label. It is the only place where that happens, so Spark and the
 * Spark-free scorer agree exactly. Immutable and thread-safe.
 */
public final class ColumnEncoding implements Serializable {
    /** The key under which a features column's metadata holds {@link #toJson}. */
    public static final String METADATA_KEY = "localsvm.columnEncoding";

    private static final long serialVersionUID = 1L;

    /**
     * How the training file was laid out.
     *
     * @param header false when its columns were known by position alone
     * @param libsvmBase the index of a LIBSVM file's first feature, and null for any other format
     */
    public record Layout(boolean header, @Nullable Integer libsvmBase) implements Serializable {
        public static final Layout NAMED = new Layout(true, null);
    }

    private final List<EncodedColumn> columns;
    private final Layout layout;
    private final LabelColumn label;
    private final EncodedColumn.Input[] inputs;
    private final int[] offsets;
    private final FeatureSchema schema;

    /** {@code columns} has every column of the training table, in its order. */
    public ColumnEncoding(List<EncodedColumn> columns, Layout layout) {
        this.columns = List.copyOf(columns);
        this.layout = layout;
        List<LabelColumn> labels = ofType(LabelColumn.class);
        if (labels.size() != 1) {
            throw new BadInputException("there must be one label column, not " + labels.size());
        }
        label = labels.get(0);
        inputs = ofType(EncodedColumn.Input.class).toArray(new EncodedColumn.Input[0]);
        offsets = new int[inputs.length];
        List<Feature> features = new ArrayList<>();
        for (int i = 0; i < inputs.length; i++) {
            offsets[i] = features.size();
            features.addAll(inputs[i].features());
            checkWidth(features.size());
        }
        if (features.isEmpty()) {
            throw new BadInputException(Message.of(
                    "no column is left to learn from (",
                    Message.join("; ", describe(columns).stream().limit(6).toList()),
                    "); name the columns to use with ",
                    OptionName.FEATURES,
                    Message.ifText(", or check ", OptionName.SEPARATOR)));
        }
        schema = new FeatureSchema(features);
    }

    /** Refuses a number of features past the limit. */
    public static void checkWidth(long features) {
        if (features > FeatureSchema.MAX_FEATURES) {
            throw new BadInputException(Message.of(
                    "there are at least " + Cells.count(features, "feature") + ", and the limit is "
                            + Cells.count(FeatureSchema.MAX_FEATURES, "feature")
                            + "; choose fewer with ",
                    OptionName.FEATURES,
                    ", or reduce them first, as PCA or feature hashing does"));
        }
    }

    private <T> List<T> ofType(Class<T> type) {
        return columns.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public static ColumnEncoding fromJson(String json) {
        return EncodingJson.read(json);
    }

    public String toJson() {
        return EncodingJson.write(columns, layout);
    }

    public FeatureSchema schema() {
        return schema;
    }

    public TaskType task() {
        return label.classes().isEmpty() ? TaskType.REGRESSION : TaskType.CLASSIFICATION;
    }

    /** The classes in index order, spelled as in the training file; empty for a regression. */
    public List<String> classes() {
        return label.classes();
    }

    public String labelName() {
        return label.name();
    }

    /** The column that has an auxiliary role, if any. */
    public @Nullable String nameOf(Role role) {
        return ofType(UnusedColumn.class).stream()
                .filter(column -> column.role() == role)
                .map(UnusedColumn::name)
                .findFirst()
                .orElse(null);
    }

    public Layout layout() {
        return layout;
    }

    /** Every column of the training table, in its order. */
    public List<String> columnNames() {
        return columns.stream().map(EncodedColumn::name).distinct().toList();
    }

    /** The columns that a row to score must have. */
    public List<String> inputNames() {
        return ofType(EncodedColumn.Input.class).stream()
                .map(EncodedColumn::name)
                .toList();
    }

    public List<InputColumn> inputColumns() {
        return IntStream.range(0, inputs.length)
                .boxed()
                .flatMap(i -> InputColumn.of(inputs[i], offsets[i]))
                .toList();
    }

    /** The first feature of each column whose cell is missing. */
    public BitSet missing(@Nullable Object[] cells, int[] positions, DecimalMark mark) {
        BitSet missing = new BitSet();
        for (int i = 0; i < inputs.length; i++) {
            missing.set(offsets[i], Cells.isMissing(cells[positions[i]], mark));
        }
        return missing;
    }

    /** The length of the arrays in the named column, if it holds arrays. */
    public OptionalInt vectorLength(String name) {
        return ofType(VectorColumn.class).stream()
                .filter(column -> column.name().equals(name))
                .mapToInt(column -> column.fills().length)
                .findFirst();
    }

    /** A line for each column of the training table: how it was read, or why it was ignored. */
    public List<String> describe(Message.Naming naming) {
        return describe(columns).stream().map(line -> line.render(naming)).toList();
    }

    /** The same for the columns that are neither label nor input. */
    public List<Message> describeUnused() {
        return describe(ofType(UnusedColumn.class));
    }

    private static List<Message> describe(List<? extends EncodedColumn> columns) {
        return columns.stream()
                .map(column -> Message.of(
                        column.name().replaceAll("\\p{Cntrl}", " ") + ": ",
                        column instanceof UnusedColumn ? UnusedColumn.inMessage(column.describe()) : column.describe()))
                .toList();
    }

    /** The same encoding, for a file that spells its dates in another way. */
    public ColumnEncoding withDateFormat(String format) {
        DateReader reader = DateReader.of(format);
        return new ColumnEncoding(
                columns.stream()
                        .map(column -> column instanceof DateColumn date
                                ? new DateColumn(date.name(), reader, date.parts(), date.fill(), date.indicator())
                                : column)
                        .toList(),
                layout);
    }

    /** Where each of {@link #inputNames} is among a table's columns. A missing column is an error that names it. */
    public int[] locate(List<String> tableColumns) {
        return Names.locate(inputNames(), columnNames(), tableColumns);
    }

    /** Where the label is among a table's columns, or -1. */
    public int findLabel(List<String> tableColumns) {
        return new Names(tableColumns).find(label.name(), columnNames());
    }

    /**
     * The features of one row. Values may be Strings, Numbers, Booleans, dates, arrays or lists of numbers, or null
     * for a missing cell. Extra names are passed over; a name that is absent is an error.
     */
    public double[] encode(Map<String, ?> namedValues) {
        double[] out = new double[schema.width()];
        for (int i = 0; i < inputs.length; i++) {
            Object cell = namedValues.get(inputs[i].name());
            if (cell == null && !namedValues.containsKey(inputs[i].name())) {
                List<String> names = new ArrayList<>(namedValues.keySet());
                return encode(names.stream().map(namedValues::get).toArray(), locate(names), DecimalMark.PLAIN, null);
            }
            inputs[i].encode(cell, DecimalMark.PLAIN, out, offsets[i]);
        }
        return out;
    }

    /** The features of a row of a table whose columns {@link #locate} has found. */
    public double[] encode(@Nullable Object[] cells, int[] positions, DecimalMark mark, @Nullable Tally tally) {
        double[] out = new double[schema.width()];
        for (int i = 0; i < inputs.length; i++) {
            Object cell = cells[positions[i]];
            EncodedColumn.Outcome outcome = inputs[i].encode(cell, mark, out, offsets[i]);
            if (outcome != EncodedColumn.Outcome.READ && tally != null) {
                tally.add(inputs[i].name(), outcome, cell);
            }
        }
        return out;
    }

    /** A regression's number, or a class's index; NaN for a missing label, and the class count for an unknown class. */
    public double encodeLabel(@Nullable Object cell, DecimalMark mark) {
        return label.encode(cell, mark);
    }

    /** The same encoding with the named column as one more feature, the last, which is 0 where it is missing. */
    public ColumnEncoding withLastNumber(String name) {
        return new ColumnEncoding(
                Stream.concat(columns.stream(), Stream.of(new NumberColumn(name, 0, false)))
                        .toList(),
                layout);
    }

    /** The same encoding with other classes, or with none for a regression. */
    public ColumnEncoding withClasses(List<String> classes) {
        return withLabel(label.name(), classes);
    }

    /** The same encoding with the named column as its label. */
    public ColumnEncoding withLabel(String name, List<String> classes) {
        List<String> keys = classes.stream()
                .map(each -> Objects.requireNonNullElse(Cells.key(each, DecimalMark.PLAIN), each))
                .toList();
        List<EncodedColumn> changed = new ArrayList<>(columns);
        changed.set(columns.indexOf(label), UnusedColumn.ignored(label.name(), "the label of the features' encoder"));
        return withUsed(changed, new LabelColumn(name, classes, keys));
    }

    /** Of the given columns, with one more in place of an ignored one of its name, or else last. */
    private ColumnEncoding withUsed(List<EncodedColumn> changed, EncodedColumn used) {
        IntStream.range(0, changed.size())
                .filter(k -> changed.get(k) instanceof UnusedColumn unused
                        && unused.role() == Role.IGNORED
                        && unused.name().equals(used.name()))
                .findFirst()
                .ifPresentOrElse(k -> changed.set(k, used), () -> changed.add(used));
        return new ColumnEncoding(changed, layout);
    }

    /** The same encoding with an auxiliary role given to the named column, which may be a feature too, or to none if that is empty. */
    public ColumnEncoding withRole(Role role, String name) {
        List<EncodedColumn> changed = new ArrayList<>(columns);
        changed.replaceAll(column -> column instanceof UnusedColumn unused && unused.role() == role
                ? UnusedColumn.ignored(
                        unused.name(),
                        "overridden by the model's " + role.option().param())
                : column);
        return name.isEmpty()
                ? new ColumnEncoding(changed, layout)
                : withUsed(changed, new UnusedColumn(name, role, ""));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnEncoding encoding && toJson().equals(encoding.toJson());
    }

    @Override
    public int hashCode() {
        return toJson().hashCode();
    }

    @Override
    public String toString() {
        return String.join("\n", describe(Message.Naming.PARAMS));
    }
}
