package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import localsvm.SparkSuite;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands as a shell would, on small files in a folder of the test's own. */
public abstract class CommandSuite extends SparkSuite {
    /** Settings that skip all tuning, for tests that are not about accuracy. */
    protected static final String QUICK = " --metric none --gamma 0.5 --lambda 0.001";

    @TempDir
    protected Path folder;

    /** What a command printed, and its exit code. */
    public record Outcome(int code, String out, String err) {
        JsonNode json() throws IOException {
            assertThat(out.lines()).hasSize(1);
            return new ObjectMapper().readTree(out);
        }
    }

    /** Runs a line of words, in which {@code @NAME} is a path in the test's folder. */
    protected Outcome attempt(String line) {
        String[] arguments = Arrays.stream(line.split(" +", -1))
                .filter(word -> !word.isEmpty())
                .map(word -> word.startsWith("@") ? path(word.substring(1)) : word)
                .toArray(String[]::new);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int code = Main.run(
                arguments,
                new PrintStream(out, true, StandardCharsets.UTF_8),
                new PrintStream(err, true, StandardCharsets.UTF_8));
        return new Outcome(code, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    protected Outcome run(String line) {
        Outcome outcome = attempt(line);
        assertThat(outcome.code()).as("%s%n%s", line, outcome.err()).isZero();
        return outcome;
    }

    /** Expects exit code 2, and one line of error that has the given words. */
    protected void refused(String line, String... words) {
        Outcome outcome = attempt(line);
        assertThat(outcome.code()).as("%s%n%s", line, outcome.err()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).doesNotContain("\tat ", "Exception");
        assertThat(outcome.err().lines().dropWhile(printed -> !printed.startsWith("error: ")))
                .singleElement()
                .asString()
                .contains(words);
    }

    protected String path(String name) {
        return folder.resolve(name).toString();
    }

    protected void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    protected static String csv(String header, int rows, IntFunction<String> row) {
        return IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    /** Points that fill the square from −2 to 2 evenly, with three decimals. */
    protected static double x(int row) {
        return Math.round((row * 0.7548776662 + 0.1) % 1 * 4000 - 2000) / 1000.0;
    }

    protected static double y(int row) {
        return Math.round((row * 0.5698402910 + 0.2) % 1 * 4000 - 2000) / 1000.0;
    }

    protected static String colour(int row) {
        return List.of("red", "green", "blue").get(row % 3);
    }

    /** A table with ids, a category, missing cells and a text label. */
    protected static String classes(int rows) {
        return csv(
                "key,x,y,colour,label",
                rows,
                i -> "r" + i + "," + x(i) + "," + (i % 29 == 7 ? "" : y(i)) + "," + (i % 31 == 5 ? "" : colour(i)) + ","
                        + (x(i) + 0.3 * y(i) > 0 ? "yes" : "no"));
    }

    /** A smooth function of x and y, with a little noise. */
    protected static double surface(int row) {
        return Math.sin(x(row)) + 0.5 * y(row) + 0.1 * Math.sin(row * 1.0 * row);
    }

    /** Reads a file that a command wrote, whose cells hold no commas. */
    protected List<Map<String, String>> table(String name) throws IOException {
        List<String> lines = Files.readAllLines(folder.resolve(name));
        String[] header = lines.get(0).split(",", -1);
        List<Map<String, String>> rows = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split(",", -1);
            Map<String, String> row = new LinkedHashMap<>();
            for (int k = 0; k < header.length; k++) {
                row.put(header[k], cells[k]);
            }
            rows.add(row);
        }
        return rows;
    }

    protected double[] numbers(String name, String column) throws IOException {
        return table(name).stream()
                .mapToDouble(row -> Double.parseDouble(row.get(column)))
                .toArray();
    }

    protected double[] predict(String model, String input, String column) throws IOException {
        run("predict --overwrite --output @scored.csv --model " + model + " --input " + input);
        return numbers("scored.csv", column);
    }
}
