package localsvm.input;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.input.source.CatalogTable;
import localsvm.input.source.DataFile;
import localsvm.input.source.DataOptions;
import localsvm.input.source.Faults;
import localsvm.input.source.Source;
import localsvm.input.text.CsvSource;
import localsvm.input.text.JsonLines;
import localsvm.input.text.LibsvmSource;
import localsvm.input.text.TextFiles;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Finds what an --input stands for, and opens it. */
final class Sources {
    private Sources() {}

    static Source open(
            SparkSession spark,
            String input,
            DataOptions options,
            @Nullable ColumnEncoding known,
            Consumer<Message> warn) {
        CatalogTable table = CatalogTable.named(input);
        if (table != null) {
            return new FrameSource(table.read(spark), input);
        }
        Configuration conf = spark.sessionState().newHadoopConf();
        List<DataFile> files = DataFile.list(input, conf);
        if (files.isEmpty()) {
            if (CatalogTable.existsAs(spark, input)) {
                return new FrameSource(spark.table(input), input);
            }
            throw new BadInputException("there is no file, folder or table '" + input + "'; check the path");
        }
        Format format = Format.of(options.format(), files);
        return switch (format) {
            case CSV -> new CsvSource(spark, conf, files, options, known, warn);
            case LIBSVM ->
                new LibsvmSource(
                        spark, new TextFiles(spark, conf, files, options.charset(), false), input, known, warn);
            case JSONL ->
                new FrameSource(
                        JsonLines.read(spark, new TextFiles(spark, conf, files, options.charset(), false), input),
                        input);
            case PARQUET, ORC -> columnar(spark, conf, format, input, files.size());
        };
    }

    private static Source columnar(SparkSession spark, Configuration conf, Format format, String input, int files) {
        Dataset<Row> frame;
        try {
            frame = spark.read()
                    .format(format.name().toLowerCase(Locale.ROOT))
                    .option("mergeSchema", files > 1)
                    .load(asGlob(input, conf));
        } catch (Exception e) {
            throw Faults.unreadable(input, e);
        }
        return files > 1 ? FrameSource.ofFiles(frame, input) : new FrameSource(frame, input);
    }

    /** Spark takes every path as a glob, even that of a folder named "data [old]". */
    private static String asGlob(String input, Configuration conf) throws IOException {
        Path path = new Path(input);
        return DataFile.fileSystem(path, conf).exists(path) ? input.replaceAll("[\\[\\]{}*?]", "\\\\$0") : input;
    }
}
