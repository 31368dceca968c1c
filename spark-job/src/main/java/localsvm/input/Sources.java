package localsvm.input;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.Names;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.input.source.CatalogTable;
import localsvm.input.source.DataFile;
import localsvm.input.source.DataOptions;
import localsvm.input.source.Faults;
import localsvm.input.source.Source;
import localsvm.input.source.TableFormat;
import localsvm.input.text.CsvSource;
import localsvm.input.text.JsonLines;
import localsvm.input.text.LibsvmSource;
import localsvm.input.text.TextFiles;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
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
        Optional<TableFormat> versioned = tableFormat(input, options, conf);
        if (versioned.isPresent()) {
            return table(spark, conf, versioned.get(), input);
        }
        List<DataFile> files = DataFile.list(input, conf);
        if (files.isEmpty()) {
            if (CatalogTable.existsAs(spark, input)) {
                return new FrameSource(spark.table(input), input);
            }
            throw new BadInputException("there is no file, folder or table '" + input + "'; check the path");
        }
        Format format = Format.of(options.format(), files);
        checkPartitions(files, format, warn);
        return switch (format) {
            case CSV -> new CsvSource(spark, conf, files, options, known, warn);
            case LIBSVM ->
                new LibsvmSource(spark, new TextFiles(spark, conf, files, options.charset()), input, known, warn);
            case JSONL ->
                new FrameSource(
                        JsonLines.read(spark, new TextFiles(spark, conf, files, options.charset()), input), input);
            case PARQUET, ORC -> ColumnarFiles.open(spark, conf, format, input, files);
        };
    }

    private static Optional<TableFormat> tableFormat(String input, DataOptions options, Configuration conf) {
        try {
            Path path = DataFile.path(input);
            FileSystem system = DataFile.fileSystem(path, conf);
            Optional<TableFormat> found =
                    system.exists(path) && system.getFileStatus(path).isDirectory()
                            ? TableFormat.of(system, path)
                            : Optional.empty();
            return found.or(() -> TableFormat.named(options.format()));
        } catch (IOException | IllegalArgumentException e) {
            throw Faults.unreadable(input, e);
        }
    }

    private static Source table(SparkSession spark, Configuration conf, TableFormat format, String input) {
        format.require(input);
        try {
            Path path = DataFile.path(input);
            String qualified =
                    DataFile.fileSystem(path, conf).makeQualified(path).toString();
            format.prepareForPath(spark, qualified);
            return FrameSource.ofFile(spark.read().format(format.key()).load(qualified), input);
        } catch (Exception e) {
            throw new BadInputException(
                    input + " cannot be read as a " + format.key() + " table (" + Faults.rootMessage(e)
                            + "); if a catalog manages it, give table:NAME",
                    e);
        }
    }

    private static void checkPartitions(List<DataFile> files, Format format, Consumer<Message> warn) {
        DataFile first = files.get(0);
        for (DataFile file : files) {
            if (!file.partition().keySet().equals(first.partition().keySet())) {
                throw new BadInputException(
                        first.name() + " and " + file.name()
                                + " differ in their partition folders, such as store=north; give the folder one layout, or give a glob");
            }
        }
        if (format == Format.LIBSVM && !first.partition().isEmpty()) {
            warn.accept(Message.of("left out the partition columns "
                    + Names.list(List.copyOf(first.partition().keySet()))
                    + ", since a LIBSVM file has no named columns"));
        }
    }
}
