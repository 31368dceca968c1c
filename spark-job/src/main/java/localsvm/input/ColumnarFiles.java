package localsvm.input;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import localsvm.core.data.BadInputException;
import localsvm.input.source.DataFile;
import localsvm.input.source.Faults;
import localsvm.input.source.FrameCells;
import localsvm.input.source.Source;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** Parquet and ORC, which Spark reads. */
final class ColumnarFiles {
    private ColumnarFiles() {}

    static Source open(SparkSession spark, Configuration conf, Format format, String input, List<DataFile> files) {
        Dataset<Row> frame;
        try {
            Map<String, Boolean> nanoseconds = format == Format.PARQUET ? nanosecondColumns(files, conf) : Map.of();
            if (!nanoseconds.isEmpty()) {
                spark.conf().set("spark.sql.legacy.parquet.nanosAsLong", true);
            }
            frame = load(spark.read().format(format.name().toLowerCase(Locale.ROOT)), conf, input, files);
            if (frame.inputFiles().length
                    < files.stream().filter(file -> file.length() > 0).count()) {
                throw new BadInputException(
                        input
                                + " mixes partition folders, such as store=north, with other files; give it one layout, or give a glob");
            }
            for (Map.Entry<String, Boolean> column : nanoseconds.entrySet()) {
                frame = frame.withColumn(column.getKey(), timestamp(column.getKey(), column.getValue()));
            }
        } catch (Exception e) {
            String cause = Faults.rootMessage(e);
            // Spark 3.5 and 4 give an error's class by different methods, and both put it in the message.
            throw cause.contains("CANNOT_MERGE")
                    ? new BadInputException(
                            "the files of " + input + " give one column two types (" + cause
                                    + "); write them with one. pandas, for one, makes floats of whole numbers where a cell is missing",
                            e)
                    : Faults.unreadable(input, e);
        }
        return files.size() > 1 ? FrameSource.ofFiles(frame, input) : FrameSource.ofFile(frame, input);
    }

    private static Dataset<Row> load(DataFrameReader reader, Configuration conf, String input, List<DataFile> files)
            throws IOException {
        Path path = DataFile.path(input);
        FileSystem system = DataFile.fileSystem(path, conf);
        String qualified = system.makeQualified(path).toString();
        // Spark looks into subfolders either for partitions or for files, never both.
        return (files.get(0).partition().isEmpty()
                        ? reader.option("recursiveFileLookup", true)
                        : reader.option("basePath", DataFile.base(system, path).toString()))
                .option("mergeSchema", files.size() > 1)
                // It takes every path as a glob, even that of a folder named "data [old]".
                .load(system.exists(path) ? qualified.replaceAll("[\\[\\]{}*?]", "\\\\$0") : qualified);
    }

    /** The columns of timestamps in nanoseconds, which pandas writes and Spark refuses, and whether each is in UTC. */
    private static Map<String, Boolean> nanosecondColumns(List<DataFile> files, Configuration conf) throws IOException {
        DataFile first =
                files.stream().filter(file -> file.length() > 0).findFirst().orElse(files.get(0));
        Map<String, Boolean> columns = new LinkedHashMap<>();
        try (ParquetFileReader reader =
                ParquetFileReader.open(HadoopInputFile.fromPath(new Path(first.path()), conf))) {
            for (Type field : reader.getFileMetaData().getSchema().getFields()) {
                if (field.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation time
                        && time.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS) {
                    columns.put(field.getName(), time.isAdjustedToUTC());
                }
            }
        }
        return columns;
    }

    private static Column timestamp(String name, boolean utc) {
        Column micros = functions.call_function("div", FrameCells.column(name), functions.lit(1_000));
        Column zero = functions.lit(0);
        return utc
                ? functions.timestamp_micros(micros)
                : functions
                        .expr("TIMESTAMP_NTZ'1970-01-01'")
                        .plus(functions.make_dt_interval(
                                zero,
                                zero,
                                zero,
                                micros.cast("decimal(18,0)")
                                        .divide(functions.lit(1_000_000).cast("decimal(7,0)"))));
    }
}
