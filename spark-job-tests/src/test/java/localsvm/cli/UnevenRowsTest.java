package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Diagnostics where some rows are very common, very rare, or have no label. */
class UnevenRowsTest extends CommandSuite {
    private static final String FAST = " --global none --landmarks 16 --region-size 20000" + QUICK;

    private JsonNode report(String flags) throws IOException {
        run("report --model @model --output @report.html " + flags);
        return new ObjectMapper()
                .readTree(StringUtils.substringBetween(
                        Files.readString(folder.resolve("report.html")), "type=\"application/json\">", "</script>"));
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    /** Two in five are dormant, and all alike. */
    private static String accounts(int seed, int rows, IntFunction<Integer> plan) {
        Random random = new Random(seed);
        return csv("x,plan,label", rows, i -> {
            double x = i % 5 < 2 ? -1 : random.nextDouble();
            return x + "," + plan.apply(i) + "," + (i % 5 < 2 ? -3 : x + plan.apply(i) + 0.1 * random.nextGaussian());
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aVeryCommonRowCountsByItsShare(int seed) throws IOException {
        IntFunction<Integer> plan = i -> i % 5 == 4 ? 1 : 0;
        write("train.csv", accounts(1, 40_000, plan));
        write("feed.csv", accounts(2, 8_000, plan));
        write("basic.csv", accounts(2, 8_000, i -> 0));
        run("train --input @train.csv --model @first --task regression --seed " + seed + FAST);
        run("refit --from @first --input @train.csv --model @model");

        run("effects --model @model --input @feed.csv --output @effects.csv");
        assertThat(table("effects.csv").stream()
                        .filter(row -> row.get("column").equals("plan")
                                && row.get("value").equals("0"))
                        .map(row -> Double.parseDouble(row.get("effect"))))
                .singleElement()
                .satisfies(effect ->
                        assertThat(effect).isCloseTo(mean(predict("@model", "@basic.csv", "prediction")), within(0.1)));
        write("few.csv", accounts(3, 1_000, plan));
        for (String model : new String[] {"@first", "@model"}) {
            run("predict --input @few.csv --output @why.csv --overwrite --contributions --novelty --model " + model);
            assertThat(numbers("why.csv", "contribution_base")[0])
                    .isCloseTo(mean(numbers("why.csv", "prediction")), within(0.2));
            assertThat(Arrays.stream(numbers("why.csv", "novelty")).filter(rank -> rank > 0.95))
                    .hasSizeBetween(0, 80);
            assertThat(Arrays.stream(numbers("why.csv", "novelty")).filter(rank -> rank < 0.2))
                    .hasSizeBetween(150, 450);
            assertThat(run("drift --input @feed.csv --json --model " + model)
                            .json()
                            .at("/score/psi")
                            .asDouble(1))
                    .isLessThan(0.05);
        }
    }

    @Test
    void aFewCellsOfManyRowsAreValidatedAndFittedClosely() throws IOException {
        double[] chances = {0.55, 0.77, 0.27, 0.12, 0.27, 0.5, 0.27, 0.5};
        write(
                "train.csv",
                csv("a,b,label", 20_000, i -> i % 2 + ",c" + i % 8 / 2 + "," + (i - i % 8 < 20_000 * chances[i % 8])));
        write("cells.csv", csv("a,b", 8, i -> i % 2 + ",c" + i / 2));

        JsonNode trained = run("train --input @train.csv --model @model --json").json();

        assertThat(trained.at("/validation/rows").asInt()).isBetween(1_800, 2_200);
        assertThat(predict("@model", "@cells.csv", "probability_true")).containsExactly(chances, within(0.01));
    }

    @Test
    void oneFrequentRowAmongFewDoesNotMakeAValidation() throws IOException {
        write("train.csv", csv("x,label", 625, i -> i < 25 ? x(i) + "," + (x(i) > 0) : "-1,false"));

        Outcome trained = run("train --input @train.csv --model @model --json");

        assertThat(trained.json().hasNonNull("validation")).isFalse();
        assertThat(trained.err()).doesNotContain("warning");
    }

    @Test
    void noBinOfACompactModelsCalibrationIsOneRow() throws IOException {
        write(
                "train.csv",
                csv(
                        "x,label",
                        3_400,
                        i -> i < 400 ? x(i) + "," + (x(i) + 0.1 * y(i)) : i % 2 == 0 ? "0.1,0.1" : "0.2,0.2"));
        run("train --input @train.csv --model @model --compact --effort 0.1");

        assertThat(report("").at("/data/calibration"))
                .isNotEmpty()
                .allSatisfy(bin -> assertThat(bin.get(0).asDouble()).isGreaterThanOrEqualTo(10));
    }

    @Test
    void aRowWithNoLabelLeavesACheckpointFitForAnotherOrder() throws IOException {
        IntFunction<String> row = i -> x(i) + "," + (i == 5 ? "" : surface(i));
        write("forward.csv", csv("x,label", 300, row));
        write("backward.csv", csv("x,label", 300, i -> row.apply(299 - i)));
        run("train --input @forward.csv --model @first --checkpoint @kept" + QUICK);

        assertThat(run("train --input @backward.csv --model @second --checkpoint @kept" + QUICK)
                        .err())
                .contains("Resumed");
    }

    @Test
    void rowsWithNoLabelStillCountInTheOthersPositions() throws IOException {
        write(
                "train.csv",
                csv("x,y,label", 600, i -> x(i) + "," + y(i) + "," + (i % 100 == 3 ? "" : i == 450 ? 50 : surface(i))));
        write("points.csv", "x,y,label\n0,0,\n1,1,3\n0,1,\n1,0,2\n");
        write("at.csv", "x,y\n1,1\n");
        run("train --input @train.csv --model @model" + QUICK);

        run("outliers --model @model --top 1 --output @outliers.csv");
        run("influence --model @model --points @points.csv --input @at.csv --output @influence.csv");

        assertThat(numbers("outliers.csv", "id")).containsExactly(450);
        assertThat(numbers("influence.csv", "point")).containsExactly(1, 3);
    }

    @Test
    void theReportShowsARareFlagsEffectAndSumsEveryTestRow() throws IOException {
        IntFunction<Double> amount = i -> (i % 200 == 7 ? 10 : 1) * Math.exp(x(i) / 2) * (i % 997 == 5 ? 300 : 1);
        IntFunction<String> row = i -> x(i) + "," + (i % 200 == 7 ? 1 : 0) + "," + amount.apply(i);
        write("train.csv", csv("x,banned,label", 3_000, row));
        write("test.csv", csv("x,banned,label", 40_000, row));
        run("train --input @train.csv --model @model --effort 0.1 --keep-rows false");

        JsonNode page = report("--input @test.csv");

        JsonNode effect = page.at("/data/columns/1/effect");
        assertThat(effect.findValuesAsText("label")).containsExactly("0", "1");
        assertThat(effect.at("/1/effects/0").asDouble())
                .isGreaterThan(3 * effect.at("/0/effects/0").asDouble());
        JsonNode deciles = page.at("/test/totals/deciles");
        assertThat(IntStream.range(0, 10)
                        .mapToDouble(k -> deciles.get(k).get(1).asDouble())
                        .average()
                        .orElseThrow())
                .isCloseTo(
                        mean(IntStream.range(0, 40_000)
                                .mapToDouble(amount::apply)
                                .toArray()),
                        within(1e-4));
    }

    @Test
    void theCalibrationTableCountsTheRowsOfRatingCells() throws IOException {
        Random random = new Random(1);
        write("train.csv", csv("cell,label", 20_000, i -> i % 100 + "," + (random.nextInt(120) < i % 100 + 10)));
        JsonNode trained = run("train --input @train.csv --model @model --effort 0.1 --json")
                .json();

        JsonNode bins = report("").at("/data/calibration");

        assertThat(IntStream.range(0, bins.size())
                        .mapToDouble(k -> bins.get(k).get(0).asDouble())
                        .sum())
                .isCloseTo(trained.at("/validation/rows").asDouble(), within(10.0));
        assertThat(bins)
                .allSatisfy(bin ->
                        assertThat(bin.get(2).asDouble()).isCloseTo(bin.get(1).asDouble(), within(0.12)));
    }
}
