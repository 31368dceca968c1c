package localsvm.input;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.Tally;
import localsvm.core.columns.infer.ColumnChoices;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.Message;
import localsvm.input.source.EncodedFields;
import localsvm.input.source.FrameCells;
import localsvm.input.source.RowEncoder;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Encodes any DataFrame, a streaming one too, by the names of its columns. */
public final class FrameEncoder {
    /** The types that JSON and SQL give to lists with no number in them. */
    private static final Set<String> EMPTY_LISTS = Set.of("array<string>", "array<void>");

    private FrameEncoder() {}

    /** Checks the settings against a DataFrame's columns, without reading a row. */
    public static ColumnChoices check(StructType schema, ColumnChoices.Request request) {
        return new ColumnChoices(
                request, List.of(schema.fieldNames()), FrameCells.unusable(schema), ColumnEncoding.Layout.NAMED, "");
    }

    /** Chooses an encoding from the rows of a batch DataFrame. */
    public static ColumnEncoding fit(Dataset<Row> frame, ColumnChoices.Request request, Consumer<Message> warn) {
        return EncodingFit.fit(new FrameSource(frame, ""), request, "", warn);
    }

    /** The frame with its features in {@code featuresCol}, which replaces any column of that name. */
    public static Dataset<Row> withFeatures(Dataset<Row> frame, ColumnEncoding encoding, String featuresCol) {
        return withFeatures(frame, encoding, featuresCol, UnseenCategories.of(frame.sparkSession()));
    }

    static Dataset<Row> withFeatures(
            Dataset<Row> frame, ColumnEncoding encoding, String featuresCol, @Nullable UnseenCategories unseen) {
        String[] names = frame.columns();
        List<String> read = Arrays.stream(encoding.locate(List.of(names)))
                .distinct()
                .mapToObj(index -> names[index])
                .toList();
        FrameCells.unusable(frame.schema()).forEach((name, type) -> {
            if (read.contains(name) && !EMPTY_LISTS.contains(type)) {
                throw ColumnChoices.unusable(name, type);
            }
        });
        Column[] inputs = read.stream().map(FrameCells::column).toArray(Column[]::new);
        RowEncoder encoder = new RowEncoder(encoding, read);
        // One function of one struct keeps the plan small, however many columns there are.
        UDF1<Row, Vector> encode = row -> {
            @Nullable Object[] cells = new Object[row.length()];
            Arrays.setAll(cells, index -> FrameCells.get(row, index));
            Tally tally = new Tally();
            Vector features = encoder.features(new TableRow(cells, DecimalMark.PLAIN, "", 0), tally);
            if (unseen != null) {
                unseen.add(tally.unseenExamples());
            }
            return features;
        };
        return with(frame, EncodedFields.features(featuresCol, encoding), encode, inputs);
    }

    /**
     * The frame with its label, as {@link ColumnEncoding#encodeLabel} gives it and null where it is missing, in {@code
     * outputCol}. A frame with no label column is returned as it is.
     */
    public static Dataset<Row> withLabel(Dataset<Row> frame, ColumnEncoding encoding, String outputCol) {
        int index = encoding.findLabel(List.of(frame.columns()));
        if (index < 0) {
            return frame;
        }
        UDF1<Row, @Nullable Double> encode = new LabelFunction(encoding);
        return with(frame, EncodedFields.label(outputCol, encoding), encode, FrameCells.column(frame.columns()[index]));
    }

    private static Dataset<Row> with(Dataset<Row> frame, StructField field, UDF1<Row, ?> function, Column... inputs) {
        Column value = functions.udf(function, field.dataType()).apply(functions.struct(inputs));
        Column added = value.as(field.name(), field.metadata());
        String[] names = frame.columns();
        if (Arrays.stream(names).noneMatch(field.name()::equalsIgnoreCase)) {
            return frame.select(functions.col("*"), added);
        }
        return frame.select(Arrays.stream(names)
                .map(name -> name.equalsIgnoreCase(field.name()) ? added : FrameCells.column(name))
                .toArray(Column[]::new));
    }

    private record LabelFunction(ColumnEncoding encoding) implements UDF1<Row, @Nullable Double> {
        @Override
        public @Nullable Double call(Row row) {
            double label = encoding.encodeLabel(FrameCells.get(row, 0), DecimalMark.PLAIN);
            return Double.isNaN(label) ? null : label;
        }
    }

    /** Each row as {@link RowEncoder#observe} gives it. */
    public static JavaRDD<Row> observed(Dataset<Row> frame, ColumnEncoding encoding) {
        RowEncoder encoder = new RowEncoder(encoding, List.of(frame.columns()));
        return new FrameSource(frame, "").unorderedRows(encoder.needed()::get).map(encoder::observe);
    }
}
