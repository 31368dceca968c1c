package localsvm.input.text;

import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.input.source.DataOptions;
import localsvm.input.source.EncodedFields;
import localsvm.input.source.RowEncoder;
import localsvm.input.source.Source;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** LIBSVM files, as a table of a text column "label" and a vector column "features". */
public final class LibsvmSource implements Source {
    private static final String FEATURES = "features";

    private final SparkSession spark;
    private final int base;
    private final JavaRDD<TableRow> rows;

    public LibsvmSource(
            SparkSession spark, TextFiles files, String input, @Nullable ColumnEncoding known, Consumer<Message> warn) {
        JavaRDD<TableRow> lines = files.lines();
        int[] range = lines.aggregate(new int[] {Integer.MAX_VALUE, -1}, LibsvmSource::widen, (a, b) ->
                new int[] {Math.min(a[0], b[0]), Math.max(a[1], b[1])});
        Integer trainedBase = known == null ? null : known.layout().libsvmBase();
        OptionalInt trainedWidth = known == null ? OptionalInt.empty() : known.vectorLength(FEATURES);
        int first = trainedBase != null ? trainedBase : Math.min(range[0], 1);
        long ownWidth = Math.max(0, range[1] + 1L - first);
        if (range[0] < first) {
            throw new BadInputException(input + " has the index 0, but the model's training file counted from 1;"
                    + " add 1 to every index");
        }
        if (trainedWidth.isEmpty()) {
            try {
                ColumnEncoding.checkWidth(ownWidth);
            } catch (BadInputException e) {
                throw new BadInputException(Message.of(input + ": ", e.message()), e);
            }
        } else if (ownWidth > trainedWidth.getAsInt()) {
            if (first == 0 && range[0] > 0 && ownWidth == trainedWidth.getAsInt() + 1) {
                throw new BadInputException(input + " seems to count its indices from 1, but the model's training file"
                        + " counted from 0; subtract 1 from every index");
            }
            warn.accept(Message.of(input + " has indices up to " + range[1] + "; those past "
                    + (trainedWidth.getAsInt() - 1 + first) + " were not in training, and are ignored"));
        }
        int width = trainedWidth.orElse((int) ownWidth);
        this.spark = spark;
        this.base = first;
        this.rows = lines.flatMap(line -> {
            LibsvmLine parsed = parse(line);
            if (parsed == null) {
                return Collections.emptyIterator();
            }
            @Nullable Object[] cells = {parsed.label(), parsed.dense(first, width)};
            return List.of(new TableRow(cells, line.mark(), line.origin(), line.line()))
                    .iterator();
        });
    }

    private static int[] widen(int[] range, TableRow line) {
        LibsvmLine parsed = parse(line);
        for (int index : parsed == null ? new int[0] : parsed.indices()) {
            range[0] = Math.min(range[0], index);
            range[1] = Math.max(range[1], index);
        }
        return range;
    }

    private static @Nullable LibsvmLine parse(TableRow line) {
        try {
            return LibsvmLine.parse(TextFiles.textOf(line));
        } catch (BadInputException e) {
            throw line.blame(e);
        }
    }

    @Override
    public List<String> names() {
        return List.of(DataOptions.DEFAULT_LABEL, FEATURES);
    }

    @Override
    public ColumnEncoding.Layout layout() {
        return new ColumnEncoding.Layout(true, base);
    }

    @Override
    public JavaRDD<TableRow> rows(IntPredicate needed) {
        return rows;
    }

    @Override
    public Dataset<Row> withFeatures(ColumnEncoding encoding, String featuresCol) {
        RowEncoder encoder = new RowEncoder(encoding, names());
        StructType schema = new StructType()
                .add(DataOptions.DEFAULT_LABEL, DataTypes.StringType)
                .add(FEATURES, SQLDataTypes.VectorType())
                .add(EncodedFields.features(featuresCol, encoding));
        return spark.createDataFrame(
                rows.map(row -> RowFactory.create(
                        row.cells()[0],
                        Vectors.dense((double[]) row.cells()[1]).compressed(),
                        encoder.features(row, null))),
                schema);
    }
}
