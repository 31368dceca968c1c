package localsvm.input.text;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.Names;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.Message;
import localsvm.input.source.DataFile;
import localsvm.input.source.DataOptions;
import localsvm.input.source.EncodedFields;
import localsvm.input.source.FrameCells;
import localsvm.input.source.RowEncoder;
import localsvm.input.source.Source;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** CSV files. Every cell stays text, so that 00123 passes through as it is; each file has a layout of its own. */
public final class CsvSource implements Source {
    private static final String CELLS = "cells";

    private final SparkSession spark;
    private final CsvLayout layout;
    private final List<String> names;
    private final JavaRDD<TableRow> rows;

    public CsvSource(
            SparkSession spark,
            Configuration conf,
            List<DataFile> files,
            DataOptions options,
            @Nullable ColumnEncoding known,
            Consumer<Message> warn) {
        Set<String> partitions = files.get(0).partition().keySet();
        CsvLayout.Hints hints = CsvLayout.Hints.of(options, known, partitions);

        // Spark writes an empty file for an empty partition.
        List<DataFile> filled = files.stream().filter(file -> file.length() > 0).toList();
        DataFile first = (filled.isEmpty() ? files : filled).get(0);
        CsvLayout firstLayout = CsvLayout.find(first, hints, conf, warn);
        this.spark = spark;
        this.layout = firstLayout;
        Names own = new Names(firstLayout.names());
        List<String> added =
                partitions.stream().filter(name -> own.find(name) < 0).toList();
        this.names = Stream.concat(firstLayout.names().stream(), added.stream()).toList();
        this.rows = new TextFiles(
                        spark,
                        conf,
                        filled,
                        options.charset(),
                        (file, hadoop) -> new CsvRecordStarts(file, hints, hadoop))
                .parse((split, text, hadoop) -> {
                    CsvLayout ofFile = split.file().equals(first)
                            ? firstLayout
                            : CsvLayout.find(split.file(), hints, hadoop, note -> {});
                    return new CsvRows(split, text, ofFile, firstLayout.names(), added, first.name());
                });
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public int ownColumns() {
        return layout.names().size();
    }

    @Override
    public ColumnEncoding.Layout layout() {
        return new ColumnEncoding.Layout(layout.header(), null);
    }

    @Override
    public JavaRDD<TableRow> rows(IntPredicate needed) {
        return rows;
    }

    @Override
    public Dataset<Row> withFeatures(ColumnEncoding encoding, String featuresCol) {
        RowEncoder encoder = new RowEncoder(encoding, names());
        // Spark generates code for each field of a row that it is handed, so the cells go in as one array.
        StructType packed = new StructType()
                .add(CELLS, DataTypes.createArrayType(DataTypes.StringType))
                .add(EncodedFields.features(featuresCol, encoding));
        Dataset<Row> frame = spark.createDataFrame(
                rows.map(row -> RowFactory.create(row.cells(), encoder.features(row, null))), packed);
        Column[] columns = new Column[names().size() + 1];
        for (int i = 0; i < names().size(); i++) {
            columns[i] = functions.col(CELLS).getItem(i).as(names().get(i));
        }
        columns[names().size()] = FrameCells.column(featuresCol);
        return frame.select(columns);
    }
}
