package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The diagnostics find what was planted, and a refit keeps its plan. */
class DiagnosticsTest extends CommandSuite {
    private static final String HEADER = "key,x,y,label";

    private static String row(int i, double shift) {
        return "r" + i + "," + x(i) + "," + y(i) + "," + (surface(i) + shift);
    }

    private static double[] doubles(JsonNode array) {
        return IntStream.range(0, array.size())
                .mapToDouble(k -> array.get(k).asDouble())
                .toArray();
    }

    private void copyReference(String name) throws IOException {
        try (InputStream in = DiagnosticsTest.class.getResourceAsStream("/reference/" + name)) {
            Files.copy(Objects.requireNonNull(in), folder.resolve(name));
        }
    }

    @Test
    void scoresAndInfluenceMatchTheReference() throws IOException {
        for (String name : List.of("machines.jsonl", "classification.csv", "queries.csv")) {
            copyReference(name);
        }
        JsonNode expected = new ObjectMapper()
                .readTree(Files.readAllLines(folder.resolve("machines.jsonl")).stream()
                        .filter(line -> line.contains("\"classification\"") && line.contains("\"influence\""))
                        .findFirst()
                        .orElseThrow());
        write("z.csv", "label,x1,x2,x3\n" + expected.get("z").toString().replaceAll("[\\[\\]]", "") + "\n");
        run("train --input @classification.csv --model @model --regions 1 --scaling none --metric none --tol 1e-10"
                + " --kernel " + expected.get("kernel").asText() + " --gamma " + expected.get("gamma") + " --lambda "
                + expected.get("lambda"));

        assertThat(predict("@model", "@queries.csv", "score"))
                .containsExactly(doubles(expected.get("scores")), within(1e-3));
        run("influence --model @model --points @z.csv --input @queries.csv --output @out.csv");
        for (String column : List.of("influence", "sensitivityCurve")) {
            assertThat(numbers("out.csv", column)).containsExactly(doubles(expected.get(column)), within(1e-3));
        }
    }

    @Test
    void explainAndOutliersNameAPlantedRow() throws IOException {
        write("data.csv", csv(HEADER, 200, i -> row(i, i == 77 ? 9 : 0)));
        write("near.csv", "x,y\n" + x(77) + "," + y(77) + "\n");
        run("train --input @data.csv --model @model --id key --regions 3" + QUICK);

        run("outliers --model @model --output @outliers.csv --top 3");
        assertThat(table("outliers.csv")).hasSize(3);
        assertThat(table("outliers.csv").get(0)).containsEntry("id", "r77").containsEntry("rank", "1");
        assertThat(numbers("outliers.csv", "loss")[0]).isCloseTo(9, within(0.5));
        run("explain --model @model --input @near.csv --output @explain.csv --top 2");
        assertThat(table("explain.csv").get(0)).containsEntry("id", "r77");
        assertThat(numbers("explain.csv", "effect")[0]).isPositive();
        refused("outliers --model @model --output @none.csv --top 0", "--top");
    }

    @Test
    void aModelWithoutItsRowsStillScoresAndRefits() throws IOException {
        write("data.csv", classes(60));
        run("train --input @data.csv --model @model --keep-rows false" + QUICK);

        refused("outliers --model @model --output @out.csv", "--keep-rows");
        refused("explain --model @model --input @data.csv --output @out.csv", "--keep-rows");
        refused("influence --model @model --points @data.csv --input @data.csv --output @out.csv", "--keep-rows");
        run("report --model @model --output @report.html");
        run("refit --from @model --input @data.csv --model @model --overwrite");
        assertThat(run("evaluate --json --model @model --input @data.csv")
                        .json()
                        .get("auc")
                        .asDouble())
                .isGreaterThan(0.95);
    }

    @Test
    void driftFlagsOnlyTheShiftedRegion() throws IOException {
        // Two clouds, far apart, make one region each.
        write("old.csv", csv("x,label", 160, i -> (x(i) + 20 * (i % 2)) + "," + (x(i) + 0.1 * Math.sin(i * 1.0 * i))));
        write(
                "new.csv",
                csv(
                        "x,label",
                        120,
                        i -> (y(i) + 20 * (i % 2)) + "," + (y(i) + 0.1 * Math.sin(i * 1.0 * i) + 2 * (i % 2))));
        run("train --input @old.csv --model @model --regions 2 --regionalizer tree --overlap 0 --metric none");

        Outcome outcome = attempt("drift --json --model @model --input @new.csv --max-loss-ratio 2");
        assertThat(outcome.code()).isEqualTo(3);
        JsonNode regions = outcome.json().get("regions");
        assertThat(regions.findValuesAsText("drifted")).containsExactly("false", "true");
        assertThat(regions.at("/1/driftBound").asDouble())
                .isGreaterThan(regions.at("/0/driftBound").asDouble());
        assertThat(run("drift --model @model --input @new.csv").out()).contains("1 of 2 regions");
    }

    @Test
    void refitKeepsThePlan() throws IOException {
        write("data.csv", csv(HEADER, 200, i -> row(i, 0)));
        write("few.csv", csv(HEADER, 1, i -> row(i, 0)));
        run(
                "train --input @data.csv --model @model --id key --regions 4 --overlap 0 --metric none --max-shift 0.5 --tol 1e-10");

        assertThat(run("refit --from @model --input @data.csv --model @same").err())
                .doesNotContain("warning");
        // Training starts its last solve warm and a refit starts cold, so they agree to the solver's tolerance.
        assertThat(predict("@same", "@data.csv", "prediction"))
                .containsExactly(predict("@model", "@data.csv", "prediction"), within(1e-4));
        assertThat(run("refit --from @model --input @few.csv --model @shrunk").err())
                .contains("3 of 4 regions", "label centre", "--max-shift");
        assertThat(Arrays.stream(predict("@shrunk", "@data.csv", "prediction"))).allMatch(value -> Math.abs(value) < 3);
        assertThat(run("inspect --json --model @shrunk").json().get("regions").findValues("lambda"))
                .isEqualTo(run("inspect --json --model @model")
                        .json()
                        .get("regions")
                        .findValues("lambda"));
    }

    @Test
    void refitRefusesANewClass() throws IOException {
        write("data.csv", classes(60));
        write("new.csv", classes(60) + "r60,0.5,0.5,red,maybe\n");
        run("train --input @data.csv --model @model" + QUICK);

        refused("refit --from @model --input @new.csv --model @new", "maybe", "train");
    }

    @Test
    void treeRulesMatchTheRowsOfTheirRegions() throws IOException {
        write(
                "data.csv",
                csv("x,y,colour,label", 240, i -> x(i) + "," + 100 * y(i) + "," + colour(i) + "," + surface(i)));
        run("train --input @data.csv --model @model --regionalizer tree --regions 6" + QUICK);

        List<Map<String, String>> rows = table("data.csv");
        assertThat(run("inspect --json --model @model").json().get("regions"))
                .hasSize(6)
                .allSatisfy(region -> {
                    String rule = region.get("rule").asText();
                    assertThat(rows)
                            .as(rule)
                            .filteredOn(row ->
                                    Arrays.stream(rule.split(" and ", -1)).allMatch(part -> holds(part, row)))
                            .hasSize(region.get("rows").asInt());
                });
    }

    private static boolean holds(String condition, Map<String, String> row) {
        String[] words = condition.split(" ", -1);
        if (words[1].equals("in")) {
            return condition.contains(row.get(words[0]));
        }
        for (int k = 1; k < words.length; k += 2) {
            double left = Double.parseDouble(row.getOrDefault(words[k - 1], words[k - 1]));
            double right = Double.parseDouble(row.getOrDefault(words[k + 1], words[k + 1]));
            if (words[k].equals("<=") ? left > right : left < right) {
                return false;
            }
        }
        return true;
    }
}
