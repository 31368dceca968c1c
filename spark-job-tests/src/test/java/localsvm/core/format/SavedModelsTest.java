package localsvm.core.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import localsvm.SavedModels;
import localsvm.SavedModels.Fixture;
import localsvm.cli.CommandSuite;
import localsvm.core.features.AdditiveTrend;
import localsvm.core.features.TreeTrend;
import localsvm.core.model.ModelHead;
import localsvm.serving.Prediction;
import localsvm.serving.Scorer;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that users have already saved keep giving what their release gave. New columns and keys may be added. */
@Tag("slow")
class SavedModelsTest extends CommandSuite {
    private static final String ALL = "localsvm.SavedModels#all";
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final ObjectMapper JSON = new ObjectMapper();

    /** The hot loops give the same bits everywhere, but the last bit of Math.exp and Math.log may depend on the JVM. */
    private static final double TOLERANCE = 1e-9;

    @ParameterizedTest
    @MethodSource(ALL)
    void predict(Fixture fixture) throws IOException {
        copy(fixture);
        run("predict --model @model --input @input.csv --output @out.csv");

        assertRows(table("out.csv"), fixture.predictions());
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void inspect(Fixture fixture) throws IOException {
        copy(fixture);
        JsonNode printed = JSON.readTree(run("inspect --model @model --json").out());

        assertThat(printed.get("formatVersion").asInt()).isEqualTo(fixture.version());
        assertJson(printed, fixture.recorded("inspect.json"));
    }

    @ParameterizedTest
    @MethodSource("withRows")
    void explain(Fixture fixture) throws IOException {
        copy(fixture);
        run("explain --model @model --input @input.csv --top 2 --output @out.csv");

        assertRows(table("out.csv"), fixture.recorded("explain.csv"));
    }

    @ParameterizedTest
    @MethodSource("withRows")
    void outliers(Fixture fixture) throws IOException {
        copy(fixture);
        run("outliers --model @model --top 5 --output @out.csv");

        assertRows(table("out.csv"), fixture.recorded("outliers.csv"));
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void refit(Fixture fixture) throws IOException {
        copy(fixture);
        Outcome refit = run("refit --from @model --input @labelled.csv --model @refitted --json");
        run("predict --model @refitted --input @input.csv --output @out.csv");

        assertJson(JSON.readTree(refit.out()), fixture.recorded("refit.json"));
        assertRows(table("out.csv"), fixture.recorded("refit.csv"));
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void scorer(Fixture fixture) throws IOException {
        Scorer scorer = Scorer.load(fixture.folder());
        boolean interval = SavedModels.rows(fixture.predictions()).get(0).containsKey("lower");
        List<Map<String, String>> served = SavedModels.rows(fixture.recorded("input.csv")).stream()
                .map(row -> served(scorer, row, interval))
                .toList();

        assertRows(served, fixture.predictions());
    }

    /** The row as {@code predict} would write it. */
    private static Map<String, String> served(Scorer scorer, Map<String, String> row, boolean interval) {
        Prediction prediction = scorer.predict(row);
        Map<String, String> cells = new HashMap<>(row);
        cells.put("prediction", scorer.classes().isEmpty() ? String.valueOf(prediction.value()) : prediction.label());
        cells.put("score", String.valueOf(prediction.scores()[0]));
        for (int k = 0; k < scorer.classes().size(); k++) {
            cells.put(
                    "probability_" + scorer.classes().get(k),
                    String.valueOf(prediction.probabilities()[k]));
        }
        for (int k = 0; k < scorer.quantileLevels().length; k++) {
            cells.put(
                    "quantile_" + scorer.quantileLevels()[k],
                    String.valueOf(prediction.quantiles()[k]));
        }
        if (interval) {
            cells.put("lower", String.valueOf(prediction.lower()));
            cells.put("upper", String.valueOf(prediction.upper()));
        }
        return cells;
    }

    static Stream<Fixture> pipelines() {
        return SavedModels.all().stream().filter(Fixture::isPipeline);
    }

    @ParameterizedTest
    @MethodSource("pipelines")
    void aPipelineSavedFromPythonLoadsInJava(Fixture fixture) throws IOException {
        List<Row> scored = PipelineModel.load(fixture.folder().toString())
                .transform(spark().read()
                        .options(Map.of("header", "true", "inferSchema", "true"))
                        .csv(fixture.recorded("input.csv").toString()))
                .collectAsList();

        assertThat(scored.stream()
                        .mapToDouble(row -> row.<Vector>getAs("probability").apply(1))
                        .toArray())
                .containsExactly(
                        SavedModels.rows(fixture.predictions()).stream()
                                .mapToDouble(row -> Double.parseDouble(row.get("probability_yes")))
                                .toArray(),
                        within(TOLERANCE));
    }

    @ParameterizedTest
    @CsvSource({"trees, true", "two-classes, true", "regression, false"})
    void formatOneIsKeptWithBothKindsOfTrend(String name, boolean trees) throws IOException {
        ModelHead head = StoredModel.of(new Fixture(1, name)).head();

        assertThat(Objects.requireNonNull(head.plan().features().metric()).trend())
                .isInstanceOf(trees ? TreeTrend.class : AdditiveTrend.class);
        assertThat(head.regions()).hasSizeGreaterThan(1);
    }

    private static void assertRows(List<Map<String, String>> rows, Path recorded) throws IOException {
        assertHolds(JSON.valueToTree(rows), JSON.valueToTree(SavedModels.rows(recorded)), recorded.toString());
    }

    private static void assertJson(JsonNode printed, Path recorded) throws IOException {
        assertHolds(printed, JSON.readTree(recorded.toFile()), recorded.toString());
    }

    /** Every recorded value is there. Only a note may be reworded. */
    private static void assertHolds(JsonNode actual, JsonNode recorded, String where) {
        assertThat(actual.getNodeType()).as(where).isEqualTo(recorded.getNodeType());
        if (recorded.isObject()) {
            recorded.fieldNames()
                    .forEachRemaining(key -> assertHolds(actual.path(key), recorded.get(key), where + "." + key));
        } else if (recorded.isArray()) {
            assertThat(actual.size()).as(where).isEqualTo(recorded.size());
            for (int k = 0; k < recorded.size(); k++) {
                assertHolds(actual.get(k), recorded.get(k), where + "[" + k + "]");
            }
        } else if (NUMBER.matcher(recorded.asText()).matches()) {
            double expected = recorded.asDouble();
            assertThat(Double.parseDouble(actual.asText()))
                    .as(where)
                    .isCloseTo(expected, within(TOLERANCE * Math.max(1, Math.abs(expected))));
        } else if (!where.endsWith(".note")) {
            assertThat(actual).as(where).isEqualTo(recorded);
        }
    }

    private void copy(Fixture fixture) throws IOException {
        save(fixture.files());
        for (String input : List.of("input.csv", "labelled.csv")) {
            Files.copy(fixture.recorded(input), folder.resolve(input));
        }
    }

    private void save(Map<String, byte[]> files) throws IOException {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path target = folder.resolve("model").resolve(file.getKey());
            Files.createDirectories(target.getParent());
            Files.write(target, file.getValue());
        }
    }

    private void assertRefusedAs(Map<String, byte[]> files, String how) throws IOException {
        save(files);
        refused("inspect --model @model", how);
        assertThatThrownBy(() -> Scorer.load(folder.resolve("model")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(how);
    }

    @ParameterizedTest
    @ValueSource(strings = {"metadata/", "/head", "/machines", "/rows"})
    void damageIsRefusedAndNamed(String part) throws IOException {
        Map<String, byte[]> files = new Fixture(1, "classifier").files();
        String name = files.keySet().stream()
                .filter(path -> path.contains(part))
                .findFirst()
                .orElseThrow();
        byte[] whole = Objects.requireNonNull(files.get(name));

        files.put(name, Arrays.copyOf(whole, whole.length / 2));
        assertRefusedAs(files, "is cut off");
        whole[whole.length / 2] ^= 1;
        files.put(name, whole);
        assertRefusedAs(files, "is altered");
        files.remove(name);
        Files.delete(folder.resolve("model").resolve(name));
        assertRefusedAs(files, "cut off");
    }

    @Test
    void aLaterVersionIsRefusedAsTooNew() throws IOException {
        Map<String, byte[]> files = new Fixture(1, "classifier").files();
        String manifest = new String(files.get(Manifest.path(0)), StandardCharsets.UTF_8);
        files.put(
                Manifest.path(0),
                manifest.replace("\"formatVersion\":1", "\"formatVersion\":" + (Manifest.FORMAT_VERSION + 1))
                        .getBytes(StandardCharsets.UTF_8));

        assertRefusedAs(files, "is too new");
    }

    static Stream<Fixture> withRows() {
        return SavedModels.all().stream().filter(fixture -> !fixture.name().startsWith("compact"));
    }
}
