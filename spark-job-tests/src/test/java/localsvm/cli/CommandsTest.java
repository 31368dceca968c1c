package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each command's results, with the names that scripts rely on. */
class CommandsTest extends CommandSuite {
    private static final String[] BOUNDS = {
        "lipschitz", "influenceBound", "tightInfluenceBound", "maxShiftPerRow", "maxbias", "influenceExists", "note"
    };

    private static List<String> keys(JsonNode json) {
        List<String> keys = new ArrayList<>();
        json.fieldNames().forEachRemaining(keys::add);
        return keys;
    }

    private static void assertSummary(JsonNode summary) {
        assertThat(summary.get("rows").asInt()).isEqualTo(150);
        assertThat(summary.get("regions").asInt()).isEqualTo(2);
        assertThat(summary.get("simd").asBoolean()).isTrue();
        assertThat(keys(summary.get("seconds"))).containsExactly("read", "fit", "test", "total");
        assertThat(keys(summary.get("robustness"))).contains(BOUNDS);
        assertThat(keys(summary.get("test"))).containsExactly("rows", "errorRate", "logLoss", "auc");
        assertThat(summary.at("/test/errorRate").asDouble()).isLessThan(0.06);
    }

    @ParameterizedTest
    @ValueSource(strings = {"@data.csv", "@data.csv.gz", "@data.parquet"})
    void allTenCommandsWorkOn(String data) throws IOException {
        write("data.csv", classes(150));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("data.csv.gz")))) {
            Files.copy(folder.resolve("data.csv"), out);
        }
        if (data.endsWith("parquet")) {
            spark().read()
                    .option("header", true)
                    .schema("key string, x double, y double, colour string, label string")
                    .csv(path("data.csv"))
                    .write()
                    .parquet(path("data.parquet"));
        }
        String on = " --model @model --input " + data;

        Outcome trained = run("train --json --id key --regions 2 --metric none --test " + data + on);
        assertSummary(trained.json());
        assertThat(trained.err()).contains("x: number", "colour: categor");
        assertThat(run("evaluate --json" + on).json()).isEqualTo(trained.json().get("test"));
        assertSummary(run("refit --json --from @model --model @new --input " + data + " --test " + data)
                .json());

        run("predict --output @out.csv" + on);
        List<Map<String, String>> predictions = table("out.csv");
        assertThat(predictions.get(0).keySet())
                .containsExactly(
                        "key", "x", "y", "colour", "label", "prediction", "probability_no", "probability_yes", "score");
        assertThat(predictions.stream().map(row -> row.get("key")))
                .isEqualTo(IntStream.range(0, 150).mapToObj(i -> "r" + i).toList());
        assertThat(predictions).allSatisfy(row -> {
            double yes = Double.parseDouble(row.get("probability_yes"));
            assertThat(yes + Double.parseDouble(row.get("probability_no"))).isCloseTo(1, within(1e-12));
            assertThat(row.get("prediction")).isEqualTo(yes > 0.5 ? "yes" : "no");
        });
        assertThat(predictions)
                .filteredOn(row ->
                        row.get("score").startsWith("-") == row.get("label").equals("no"))
                .hasSizeGreaterThan(140);

        JsonNode inspected =
                run("inspect --json --model @model --contamination 0.05").json();
        assertThat(keys(inspected)).contains("formatVersion", "task", "loss", "rows");
        assertThat(keys(inspected.get("robustness"))).contains(BOUNDS);
        assertThat(keys(inspected.at("/regions/1")))
                .contains(
                        "id",
                        "rows",
                        "supportVectors",
                        "kernel",
                        "gamma",
                        "lambda",
                        "labelScale",
                        "kernelSup",
                        "weightSup",
                        "rkhsNorm",
                        "validationLoss",
                        "dualityGap",
                        "converged",
                        "influenceBound");
        double bound = inspected.at("/robustness/influenceBound").asDouble();
        assertThat(bound)
                .isCloseTo(
                        2 / inspected.at("/regions/0/lambda").asDouble()
                                + 2 / inspected.at("/regions/1/lambda").asDouble(),
                        within(1e-9 * bound));
        assertThat(inspected.at("/robustness/maxbias").asDouble()).isCloseTo(0.05 * bound, within(1e-9 * bound));

        write("points.csv", classes(2));
        run("influence --points @points.csv --output @influence.csv" + on);
        assertThat(table("influence.csv").get(0).keySet())
                .containsExactly("point", "row", "influence", "sensitivityCurve");
        assertThat(Arrays.stream(numbers("influence.csv", "influence")))
                .hasSize(300)
                .allMatch(value -> Math.abs(value) <= bound)
                .anyMatch(value -> value != 0);

        run("explain --output @explain.csv" + on);
        assertThat(table("explain.csv")).hasSize(5 * 150);
        assertThat(table("explain.csv").get(0).keySet())
                .containsExactly("row", "rank", "id", "label", "copies", "effect");

        run("outliers --model @model --output @outliers");
        Dataset<Row> outliers = spark().read().parquet(path("outliers"));
        assertThat(outliers.columns()).containsExactly("rank", "id", "label", "prediction", "loss", "region");
        assertThat(outliers.collectAsList()).hasSize(100);

        JsonNode drift = run("drift --json --max-loss-ratio 1.5" + on).json();
        assertThat(keys(drift.at("/regions/0")))
                .containsExactly("id", "rows", "loss", "validationLoss", "lossRatio", "driftBound", "drifted");

        run("report --output @report.html" + on);
        assertThat(Files.readString(folder.resolve("report.html"))).contains("colour", "errorRate", "</html>");
    }

    @Test
    void aRegressionReportsItsOwnMetricsAndColumns() throws IOException {
        write("data.csv", csv("x,y,label", 150, i -> x(i) + "," + y(i) + "," + surface(i)));
        JsonNode summary =
                run("train --json --input @data.csv --test @data.csv --model @model --loss least-squares --quantiles 0.9,0.1 --interval 0.9"
                                + QUICK)
                        .json();

        assertThat(keys(summary.get("test"))).containsExactly("rows", "rmse", "mae", "r2", "totalRatio", "coverage");
        assertThat(summary.at("/test/r2").asDouble()).isGreaterThan(0.9);
        assertThat(summary.at("/robustness/influenceBound").isNull()).isTrue();
        assertThat(summary.at("/robustness/note").asText()).contains("least-squares");
        run("predict --model @model --input @data.csv --output @out.csv");
        assertThat(table("out.csv").get(0).keySet())
                .containsExactly("x", "y", "label", "prediction", "quantile_0.1", "quantile_0.9", "lower", "upper");
        assertThat(run("inspect --model @model").out()).contains("Regions", "laplacian", "Feature importances");
    }

    @Test
    void moreThanTwoClassesKeepTheirSpellingAndSortAsNumbers() throws IOException {
        write(
                "data.csv",
                csv("x,y,label", 90, i -> x(i) + "," + y(i) + "," + (x(i) < -0.7 ? "10" : x(i) < 0.7 ? "+2" : "-1")));
        write("one.csv", "y,x,label\n0.5,0.01,2.0\n");
        run("train --input @data.csv --model @model" + QUICK);

        run("predict --model @model --input @one.csv --output @out.csv");
        assertThat(table("out.csv").get(0).keySet())
                .containsExactly("y", "x", "label", "prediction", "probability_-1", "probability_+2", "probability_10");
        assertThat(table("out.csv").get(0)).containsEntry("prediction", "+2");
        run("influence --model @model --points @one.csv --input @one.csv --output @influence.csv");
        assertThat(table("influence.csv").stream().map(row -> row.get("class"))).containsExactly("-1", "+2", "10");
    }
}
