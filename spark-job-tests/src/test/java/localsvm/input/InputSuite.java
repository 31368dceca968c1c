package localsvm.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import localsvm.SparkSuite;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.Role;
import localsvm.input.source.DataOptions;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.io.TempDir;

/** Writes small files, and reads them as the commands do. */
public abstract class InputSuite extends SparkSuite {
    @TempDir
    public Path folder;

    final List<String> warnings = new ArrayList<>();

    /** Options from flag names, without their dashes, and values. */
    public static DataOptions options(Map<String, String> flags) {
        return new DataOptions(
                null,
                flags.get("format"),
                flags.get("label"),
                List.of(),
                List.of(),
                List.of(),
                Role.columns(role -> flags.get(role.name().toLowerCase(Locale.ROOT))),
                flags.containsKey("no-header"),
                flags.get("separator"),
                flags.get("decimal"),
                flags.get("encoding"),
                flags.get("date-format"));
    }

    public static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    public String file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text).toString();
    }

    Table read(String input, DataOptions options) {
        return Table.read(spark(), input, options, null, warning -> warnings.add(warning.toString()));
    }

    public Table read(String input, ColumnEncoding known) {
        return Table.read(spark(), input, DataOptions.DEFAULTS, known, warning -> warnings.add(warning.toString()));
    }

    public ColumnEncoding fit(String input) {
        return read(input, DataOptions.DEFAULTS).fitEncoding();
    }

    /** Each row's features and label: all that a model is trained on. */
    List<String> trainingRows(String input, DataOptions options) {
        Table table = read(input, options);
        return table.labelled(table.fitEncoding()).frame().collectAsList().stream()
                .map(row -> Arrays.toString(features(row)) + " " + row.<Double>getAs(Table.LABEL))
                .toList();
    }

    static double[] features(Row row) {
        return row.<Vector>getAs(Table.FEATURES).toArray();
    }
}
