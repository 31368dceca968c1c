package localsvm.output;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import localsvm.core.columns.Cells;
import localsvm.core.data.BadInputException;
import localsvm.input.source.CatalogTable;
import localsvm.input.source.DataFile;
import localsvm.input.source.Faults;
import localsvm.input.source.TableFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Writes results: one file for a name that ends in .csv, a catalog table for table:NAME, and otherwise a Parquet
 * folder or a Delta or Iceberg table. Files are written aside and then moved into place, so a failure leaves what was there.
 */
public final class Output {
    private Output() {}

    /** Refuses, before any long work, an output that {@link #write} would refuse. */
    public static void checkFree(SparkSession spark, String output, @Nullable TableFormat format, boolean overwrite) {
        if (format != null) {
            format.require(output);
        }
        if (format != null && isCsv(output)) {
            throw new BadInputException(output + " is a CSV file, which cannot be a " + format.key()
                    + " table; give a folder or table:NAME");
        }
        checkFree(spark, output, overwrite);
        CatalogTable table = CatalogTable.named(output);
        if (table != null) {
            table.checkNamespace(spark);
        } else {
            Destination.checkBeside(spark, HadoopFolder.at(spark, output), true);
            formatAt(spark, output, format);
        }
    }

    private static boolean isCsv(String output) {
        return output.toLowerCase(Locale.ROOT).endsWith(".csv");
    }

    /** The table format to write: that of the table which is there, or else the one asked for. */
    private static Optional<TableFormat> formatAt(SparkSession spark, String output, @Nullable TableFormat wanted) {
        try {
            HadoopFolder folder = HadoopFolder.at(spark, output);
            Optional<TableFormat> found =
                    folder.blockedByFile() ? Optional.empty() : TableFormat.of(folder.system(), folder.path(""));
            found.ifPresent(format -> format.require(output));
            if (wanted != null && !folder.list("").isEmpty() && !found.equals(Optional.of(wanted))) {
                throw new BadInputException(
                        output + " holds something other than a " + wanted.key() + " table; give another --output");
            }
            return found.or(() -> Optional.ofNullable(wanted));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void checkFree(SparkSession spark, String output, boolean overwrite) {
        CatalogTable table = CatalogTable.named(output);
        boolean taken = table != null ? table.exists(spark) : pathIsTaken(spark, output);
        if (taken && !overwrite) {
            throw new BadInputException(
                    output + " exists already; give --overwrite to replace it, or another --output");
        }
    }

    private static boolean pathIsTaken(SparkSession spark, String output) {
        try {
            Path path = DataFile.path(output);
            FileSystem system = DataFile.fileSystem(path, spark.sessionState().newHadoopConf());
            if (!system.exists(path)) {
                checkParent(system, system.makeQualified(path).getParent(), output);
                return false;
            }
            if (system.getFileStatus(path).isDirectory()
                    && TableFormat.of(system, path).isEmpty()) {
                checkHoldsOnlyResults(system, path, output);
            }
            return true;
        } catch (BadInputException e) {
            throw e;
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException(
                    "'" + output + "' cannot be written (" + Faults.rootMessage(e) + "); give another --output", e);
        }
    }

    private static void checkParent(FileSystem system, Path folder, String output) throws IOException {
        Path existing = folder;
        while (existing != null && !system.exists(existing)) {
            existing = existing.getParent();
        }
        if (existing != null && system.getFileStatus(existing).isFile()) {
            throw new BadInputException(
                    output + " cannot be written, since " + existing.getName() + " is a file; give another --output");
        }
    }

    /** A slip such as "--output . --overwrite" must not delete someone's work. */
    private static void checkHoldsOnlyResults(FileSystem system, Path folder, String output) throws IOException {
        for (FileStatus entry : system.listStatus(folder)) {
            String name = entry.getPath().getName();
            if (!entry.isFile() || !name.matches("\\.?(part-.*|_SUCCESS.*|_(started|committed)_.*|DS_Store)")) {
                throw new BadInputException(output + " is a folder that holds " + Cells.show(name)
                        + ", so it is not an earlier result and is never replaced; give another --output");
            }
        }
    }

    public static void write(Dataset<Row> rows, String output, @Nullable TableFormat format, boolean overwrite) {
        SparkSession spark = rows.sparkSession();
        checkFree(spark, output, overwrite);
        boolean csv = isCsv(output);
        CatalogTable table = CatalogTable.named(output);
        if (table != null || !csv) {
            refuseNamesAlike(rows.columns());
        }
        if (table != null) {
            table.replace(rows, format);
            return;
        }
        Optional<TableFormat> versioned = formatAt(spark, output, format);
        if (versioned.isPresent()) {
            versioned.get().write(rows, HadoopFolder.at(spark, output).path(""), pathIsTaken(spark, output));
            return;
        }
        try {
            writePath(rows, output, csv, overwrite);
        } catch (IOException e) {
            throw new UncheckedIOException(output + " could not be written: " + Faults.rootMessage(e), e);
        }
    }

    private static void refuseNamesAlike(String[] names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name.toLowerCase(Locale.ROOT))) {
                throw new BadInputException("the result has two columns named " + Cells.show(name)
                        + ", apart from letter case; rename one in the input, or give an --output that ends in .csv");
            }
        }
    }

    private static void writePath(Dataset<Row> rows, String output, boolean csv, boolean overwrite) throws IOException {
        Configuration conf = rows.sparkSession().sessionState().newHadoopConf();
        FileSystem system = DataFile.fileSystem(DataFile.path(output), conf);
        Path target = system.makeQualified(DataFile.path(output));
        Replacement.write(system, target, overwrite, fresh -> {
            if (csv) {
                writeCsv(rows, system, fresh, conf, output);
            } else {
                writeParquet(rows, system, fresh, output);
            }
            // Another job may have taken the name in the meantime.
            checkFree(rows.sparkSession(), output, overwrite);
        });
    }

    private static void writeParquet(Dataset<Row> rows, FileSystem system, Path folder, String output)
            throws IOException {
        rows.write().parquet(folder.toString());
        if (system.listStatus(folder, part -> part.getName().startsWith("part-")).length == 0) {
            throw Destination.notShared(output);
        }
    }

    /** The executors write the lines, and the driver only joins their files. */
    private static void writeCsv(Dataset<Row> rows, FileSystem system, Path file, Configuration conf, String output)
            throws IOException {
        Path parts = file.suffix("-parts");
        try {
            JavaRDD<String> lines = CsvLines.rows(rows);
            lines.saveAsTextFile(parts.toString());
            List<FileStatus> written =
                    List.of(system.listStatus(parts, part -> part.getName().startsWith("part-")));
            if (written.size() != lines.getNumPartitions()) {
                throw Destination.notShared(output);
            }
            join(CsvLines.header(rows), system, written, file, conf);
        } finally {
            system.delete(parts, true);
        }
    }

    private static void join(String header, FileSystem system, List<FileStatus> written, Path file, Configuration conf)
            throws IOException {
        // part-100000 comes after part-99999.
        Comparator<String> byNumber = Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
        try (OutputStream out = system.create(file)) {
            out.write((header + "\n").getBytes(StandardCharsets.UTF_8));
            for (String part : written.stream()
                    .map(status -> status.getPath().toString())
                    .sorted(byNumber)
                    .toList()) {
                try (InputStream in = new DataFile(part, part, 0, Map.of()).open(conf, 0)) {
                    in.transferTo(out);
                }
            }
        }
    }
}
