package localsvm.input;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.infer.TableRow;
import localsvm.input.source.FrameCells;
import localsvm.input.source.Source;
import localsvm.input.source.WideFrames;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** A table whose columns have types: Parquet, ORC, JSON Lines, a catalog table or a user's DataFrame. */
final class FrameSource implements Source {
    private final Dataset<Row> frame;
    private final Dataset<Row> ordered;
    private final String origin;

    FrameSource(Dataset<Row> frame, String origin) {
        this(frame, frame, origin);
    }

    private FrameSource(Dataset<Row> frame, Dataset<Row> ordered, String origin) {
        this.frame = frame;
        this.ordered = ordered;
        this.origin = origin;
    }

    /** A frame read from one file. Spark would read a small one on one core, so its rows are dealt out in runs. */
    static FrameSource ofFile(Dataset<Row> frame, String origin) {
        int cores = frame.sparkSession().sparkContext().defaultParallelism();
        String place = "localsvm_place";
        return new FrameSource(
                frame,
                frame.queryExecution().toRdd().getNumPartitions() >= cores
                        ? frame
                        : frame.withColumn(place, functions.monotonically_increasing_id())
                                .repartitionByRange(cores, functions.col(place))
                                .sortWithinPartitions(place)
                                .drop(place),
                origin);
    }

    /** A frame read straight from several files. Spark reads the largest first, so their order has to be restored. */
    static FrameSource ofFiles(Dataset<Row> frame, String origin) {
        String place = "localsvm_place";
        Dataset<Row> ordered = frame.withColumn(
                        place,
                        functions.struct(
                                functions.input_file_name(),
                                functions.input_file_block_start(),
                                functions.monotonically_increasing_id()))
                .sort(place)
                .drop(place);
        return new FrameSource(frame, ordered, origin);
    }

    @Override
    public List<String> names() {
        return List.of(frame.columns());
    }

    @Override
    public Map<String, String> unusable() {
        return FrameCells.unusable(frame.schema());
    }

    @Override
    public JavaRDD<TableRow> rows(IntPredicate needed) {
        return rows(ordered, needed, origin);
    }

    @Override
    public JavaRDD<TableRow> unorderedRows(IntPredicate needed) {
        return rows(frame, needed, origin);
    }

    private static JavaRDD<TableRow> rows(Dataset<Row> frame, IntPredicate needed, String origin) {
        String[] names = frame.columns();
        int width = names.length;
        int[] kept = IntStream.range(0, width).filter(needed).toArray();
        Dataset<Row> narrow = kept.length == width
                ? frame
                : frame.select(Arrays.stream(kept)
                        .mapToObj(index -> FrameCells.column(names[index]))
                        .toArray(Column[]::new));
        return WideFrames.rows(narrow).map(row -> {
            @Nullable Object[] cells = new Object[width];
            for (int i = 0; i < kept.length; i++) {
                cells[kept[i]] = FrameCells.get(row, i);
            }
            return new TableRow(cells, DecimalMark.PLAIN, origin, 0);
        });
    }

    @Override
    public Dataset<Row> withFeatures(ColumnEncoding encoding, String featuresCol) {
        return FrameEncoder.withFeatures(ordered, encoding, featuresCol, null);
    }
}
