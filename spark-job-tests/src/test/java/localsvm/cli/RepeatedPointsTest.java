package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tables in which the same features come again and again, as rating cells, shops and products do. */
class RepeatedPointsTest extends CommandSuite {
    private final Random random = new Random(1);

    /** The root mean square error of a column of the predictions for each point once. */
    private double error(String header, IntFunction<String> features, double[] truth, String column)
            throws IOException {
        write("points.csv", csv(header, truth.length, features));
        run("train --input @train.csv --model @model");
        double[] predicted = predict("@model", "@points.csv", column);
        return Math.sqrt(IntStream.range(0, truth.length)
                .mapToDouble(i -> Math.pow(predicted[i] - truth[i], 2))
                .average()
                .orElseThrow());
    }

    private int draw(double probability) {
        return random.nextDouble() < probability ? 1 : 0;
    }

    @Test
    void ratingCellsShareWhatTheyKnow() throws IOException {
        int cells = 1_000;
        int rowsPerCell = 40;
        double[] byArea = random.doubles(10, -0.5, 0.5).toArray();
        IntFunction<String> features = cell -> cell % 20 + "," + cell / 20 % 5 + ",area" + cell / 100;
        double[] risk = IntStream.range(0, cells)
                .mapToDouble(
                        cell -> 1 / (1 + Math.exp(2 + 0.05 * (cell % 20) - 0.2 * (cell / 20 % 5) - byArea[cell / 100])))
                .toArray();
        write(
                "train.csv",
                csv(
                        "age,points,area,label",
                        cells * rowsPerCell,
                        i -> features.apply(i % cells) + "," + draw(risk[i % cells])));

        double ofCellMeans = Math.sqrt(IntStream.range(0, cells)
                .mapToDouble(cell -> risk[cell] * (1 - risk[cell]) / rowsPerCell)
                .average()
                .orElseThrow());
        assertThat(error("age,points,area", features, risk, "probability_1")).isLessThan(0.2 * ofCellMeans);
    }

    @Test
    void theCopiesOfARatingCellCountAsEvidence() throws IOException {
        write("train.csv", csv("age,label", 20_000, i -> i % 60 + "," + draw(0.1 + i % 60 / 300.0)));

        Outcome trained = run("train --input @train.csv --model @model --effort 0.1 --json");

        assertThat(trained.err()).doesNotContain("no better than a constant");
        // The validation share is a quantile of 120 hashes, so a tenth give or take 3%.
        assertThat(trained.json().at("/validation/rows").asInt()).isBetween(1_000, 3_200);
    }

    @Test
    void aNumberThatIsConstantOnEachDayIsNoCodeUnderTime() throws IOException {
        double[] temperature = random.doubles(150).toArray();
        double[] ofDay = random.doubles(temperature.length, -1, 1).toArray();
        write(
                "train.csv",
                csv(
                        "day,temperature,x,label",
                        20 * ofDay.length,
                        i -> i / 20 + "," + temperature[i / 20] + "," + x(i) + ","
                                + (ofDay[i / 20] + x(i) + 0.3 * random.nextGaussian())));
        String train = "train --input @train.csv --model @model --overwrite --effort 0.1 ";

        for (String flag : List.of("--ignore", "--time")) {
            run(train + flag + " day");
            assertThat(run("inspect --model @model --json")
                            .json()
                            .get("globalMachine")
                            .findValuesAsText("kind")
                            .contains("table"))
                    .isEqualTo(flag.equals("--ignore"));
        }
    }

    @Test
    void aPointsOwnLevelIsFoundUnderMuchNoise() throws IOException {
        int points = 1_000;
        int rowsPerPoint = 30;
        double[][] at = IntStream.range(0, points)
                .mapToObj(i -> random.doubles(3).toArray())
                .toArray(double[][]::new);
        IntFunction<String> features = point -> at[point][0] + "," + at[point][1] + "," + at[point][2];
        double[] level = IntStream.range(0, points)
                .mapToDouble(point -> Math.sin(6 * at[point][0]) + 0.5 * random.nextGaussian())
                .toArray();
        write(
                "train.csv",
                csv(
                        "a,b,c,label",
                        points * rowsPerPoint,
                        i -> features.apply(i % points) + "," + (level[i % points] + 2 * random.nextGaussian())));

        assertThat(error("a,b,c", features, level, "prediction")).isLessThan(2 / Math.sqrt(rowsPerPoint));
    }

    @Test
    void theValidationLossIsThatOfNewRowsWhereEachPointHasALevelOfItsOwn() throws IOException {
        int shops = 2_000;
        double[] chance = random.doubles(shops).toArray();
        IntFunction<String> row = i -> "shop" + i % shops + "," + i % shops % 7 + "," + draw(chance[i % shops]);
        write("train.csv", csv("shop,size,label", 14 * shops, row));
        write("test.csv", csv("shop,size,label", 10 * shops, row));

        JsonNode summary = run("train --input @train.csv --test @test.csv --model @model --json")
                .json();

        assertThat(summary.at("/validation/loss").asDouble())
                .isCloseTo(summary.at("/test/logLoss").asDouble(), within(0.025));
    }
}
