package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A table gives the same model in whatever form it was written. */
@Tag("slow")
class FileFormsTest extends CommandSuite {
    private static final int ROWS = 40;
    private static final String CLEAN = csv(
            "x,y,colour,label",
            ROWS,
            i -> x(i) + "," + (i % 9 == 4 ? "" : y(i)) + "," + colour(i) + "," + (x(i) > y(i) ? "yes" : "no"));

    /** The clean file's scores are the same for every form, so they are found once. */
    private static final Map<String, double[]> CLEAN_SCORES = new HashMap<>();

    private double[] scores(String input) throws IOException {
        run("train --overwrite --model @model --input " + input + QUICK);
        return predict("@model", input, "score");
    }

    private void assertSameAs(String clean, String input) throws IOException {
        if (!CLEAN_SCORES.containsKey(clean)) {
            write("clean.csv", clean);
            CLEAN_SCORES.put(clean, scores("@clean.csv"));
        }
        run("train --overwrite --model @model --input " + input + QUICK);
        run("predict --model @model --output @out --input " + input);
        assertThat(spark().read().parquet(path("out")).select("score").collectAsList().stream()
                        .mapToDouble(row -> row.getDouble(0))
                        .sorted()
                        .toArray())
                .containsExactly(Arrays.stream(CLEAN_SCORES.get(clean)).sorted().toArray(), within(1e-9));
    }

    static Stream<Arguments> forms() {
        List<String> lines = CLEAN.lines().toList();
        return Stream.of(
                Arguments.of(
                        "a European spreadsheet",
                        "\uFEFF" + CLEAN.replace(',', ';').replace('.', ',').replace("\n", "\r\n"),
                        ""),
                Arguments.of("tabs under a title", "Survey results\n\n" + CLEAN.replace(',', '\t'), ""),
                Arguments.of(
                        "padding, ? and empty rows",
                        CLEAN.replace(",,", ",?,").replace(",", " , ").replace("\n", "\n\n"),
                        ""),
                Arguments.of(
                        "R",
                        csv(
                                "\"\",\"x\",\"y\",\"colour\",\"label\"",
                                ROWS,
                                i -> "\"" + (i + 1) + "\","
                                        + lines.get(i + 1)
                                                .replaceAll("[^,]+", "\"$0\"")
                                                .replace(",,", ",NA,")),
                        ""),
                Arguments.of("odd names", CLEAN.replace("x,y,colour,label", "x.1,größe in m,Colour,LABEL"), ""),
                Arguments.of("quoted line breaks", CLEAN.replace("red", "\"red,\n\"\"dark\"\"\""), ""),
                Arguments.of("no header", CLEAN.substring(CLEAN.indexOf('\n') + 1), " --no-header --label last"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("forms")
    void textGivesTheCleanPredictions(String form, String text, String flags) throws IOException {
        write(form.length() + ".csv", text);
        assertSameAs(CLEAN, "@" + form.length() + ".csv" + flags);
    }

    @Test
    void anEncodingIsNeverGuessed() throws IOException {
        Files.writeString(folder.resolve("latin.csv"), CLEAN.replace("green", "grün"), StandardCharsets.ISO_8859_1);

        refused("train --model @model --input @latin.csv", "--encoding");
        assertSameAs(CLEAN, "@latin.csv --encoding ISO-8859-1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "orc", "parquet"})
    void typedFilesGiveTheCleanPredictions(String format) throws IOException {
        write("source.csv", CLEAN);
        spark().read()
                .option("header", true)
                .schema("x decimal(6,3), y double, colour string, label string")
                .csv(path("source.csv"))
                .selectExpr("x", "y", "colour", "label = 'yes' as label")
                .write()
                .format(format)
                .save(path("typed"));
        assertSameAs(CLEAN, "@typed");
    }

    @Test
    void severalFilesAreMatchedByName() throws IOException {
        List<String> lines = CLEAN.lines().toList();
        write("part1.csv", csv(lines.get(0), 15, i -> lines.get(i + 1)));
        write(
                "part2.csv",
                csv(lines.get(0), ROWS - 15, i -> lines.get(i + 16)).replaceAll("(?m)^([^,]*),(.*)$", "$2,$1"));
        assertSameAs(CLEAN, "@part*.csv");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void libsvmFromEitherBaseGivesTheCleanPredictions(int base) throws IOException {
        write(
                "data.svm",
                csv(
                        "# two features",
                        ROWS,
                        i -> (x(i) > y(i) ? "+1 " : "-1 ") + base + ":" + x(i) + " " + (base + 1) + ":" + y(i)));
        assertSameAs(csv("x,y,label", ROWS, i -> x(i) + "," + y(i) + "," + (x(i) > y(i) ? 1 : -1)), "@data.svm");

        write("narrow.svm", "+1 " + base + ":1.5\n-1 " + base + ":-1.5\n");
        assertThat(run("evaluate --json --model @model --input @narrow.svm")
                        .json()
                        .get("errorRate")
                        .asDouble())
                .isZero();
    }

    @Test
    void anAmbiguousFileIsRefused() throws IOException {
        write("ragged.csv", CLEAN + "1,2,red\n");
        write("stray.csv", CLEAN + "oops,2,red,no\n");
        write("dates.csv", csv("day,label", ROWS, i -> (1 + i % 12) + "/" + (1 + i % 7) + "/2024," + i % 2));

        refused("train --model @model --input @ragged.csv", "ragged.csv", "1,2,red");
        refused("train --model @model --input @stray.csv", "stray.csv", "oops");
        refused("train --model @model --input @dates.csv", "--date-format");
    }

    @Test
    void scoringMatchesColumnsByNameAndPassesTheOthersThrough() throws IOException {
        write("clean.csv", CLEAN);
        double first = scores("@clean.csv")[0];
        write("new.csv", "zip,colour,y,x,note\n00123,red," + y(0) + "," + x(0) + ",=1+1\n-5,mauve,0,0,plain\n");
        write("short.csv", "x,colour\n1,red\n");

        assertThat(run("predict --model @model --input @new.csv --output @out.csv")
                        .err())
                .contains("warning", "mauve");
        assertThat(numbers("out.csv", "score")).hasSize(2).startsWith(first);
        assertThat(table("out.csv").get(0)).containsEntry("zip", "00123").containsEntry("note", "'=1+1");
        assertThat(table("out.csv").get(1)).containsEntry("zip", "-5");
        refused("predict --model @model --input @short.csv --output @other.csv", "needs the column", "y");
    }
}
