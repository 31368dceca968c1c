package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How much evidence a heavy row is, judged by the distance from a known truth. */
class UnevenWeightsTest extends CommandSuite {
    private static final int FRESH = 2_000;

    private static String features(int row) {
        return x(row) + "," + y(row) + "," + x(row * 31 % 1_009) + "," + y(row * 17 % 997);
    }

    private static double truth(int row) {
        return 0.8 * x(row) + 0.7 * Math.sin(2 * y(row));
    }

    private static double chance(double logOdds) {
        return 1 / (1 + Math.exp(-logOdds));
    }

    private static double meanSquare(int rows, IntToDoubleFunction error) {
        return IntStream.range(0, rows)
                .mapToDouble(error)
                .map(e -> e * e)
                .average()
                .orElseThrow();
    }

    @Test
    void aHeavyRowIsOneDraw() throws IOException {
        Random random = new Random(1);
        write(
                "train.csv",
                csv(
                        "a,b,c,d,w,label",
                        20_000,
                        i -> features(i) + "," + Math.exp(2.5 * random.nextGaussian()) + ","
                                + (random.nextDouble() < chance(truth(i)))));
        write("fresh.csv", csv("a,b,c,d", FRESH, i -> features(30_000 + i)));
        run("train --input @train.csv --model @model --weight w --effort 0.1");

        double[] scores = predict("@model", "@fresh.csv", "score");

        assertThat(meanSquare(FRESH, i -> scores[i] - truth(30_000 + i))).isLessThan(0.3);
    }

    private static double logRate(int row) {
        return truth(row) / 2 + x(row) * y(row) / 4 - 3;
    }

    @Test
    void longExposuresDoNotMakeNoiseLookLikeSignal() throws IOException {
        Random random = new Random(1);
        write("train.csv", csv("a,b,c,d,years,label", 30_000, i -> {
            double years = Math.exp(2.5 * random.nextGaussian());
            int claims = 0;
            for (double time = random.nextExponential();
                    time < years * Math.exp(logRate(i));
                    time += random.nextExponential()) {
                claims++;
            }
            return features(i) + "," + years + "," + claims;
        }));
        write("fresh.csv", csv("a,b,c,d,years", FRESH, i -> features(40_000 + i) + ",1"));
        run("train --input @train.csv --model @model --exposure years --loss poisson --effort 0.1");

        double[] rates = predict("@model", "@fresh.csv", "prediction");

        assertThat(meanSquare(FRESH, i -> Math.log(rates[i]) - logRate(40_000 + i)))
                .isLessThan(0.01);
    }

    @Test
    @Tag("slow")
    void aWeightOnARareClassKeepsTheRanking() throws IOException {
        Random random = new Random(1);
        write(
                "train.csv",
                csv("a,b,c,d,label", 150_000, i -> features(i) + "," + (random.nextDouble() < chance(truth(i) - 7))));
        write("fresh.csv", csv("a,b,c,d", FRESH, i -> features(200_000 + i)));
        run("train --input @train.csv --model @model --class-weights true=30,false=1 --effort 0.1 --keep-rows false");

        double[] scores = predict("@model", "@fresh.csv", "score");

        assertThat(meanSquare(FRESH, i -> scores[i] - truth(200_000 + i) + 7 - Math.log(30)))
                .isLessThan(0.4);
    }

    @Test
    void aHeavyCopyOfARowIsNotBothFittedAndHeldOut() throws IOException {
        Random random = new Random(1);
        write(
                "train.csv",
                csv(
                        "a,b,label,w",
                        5_000,
                        i -> cell(random.nextInt(200)) + "," + random.nextBoolean() + ","
                                + Math.exp(2 * random.nextGaussian())));
        write("fresh.csv", csv("a,b", 200, UnevenWeightsTest::cell));

        Outcome trained = run("train --input @train.csv --model @model --label label --weight w --effort 0.1");

        assertThat(trained.err()).contains("no better than a constant");
        double[] scores = predict("@model", "@fresh.csv", "score");
        assertThat(meanSquare(200, cell -> scores[cell])).isLessThan(0.05);
    }

    @ParameterizedTest
    @CsvSource({"1,1", "0.5,1", "1000,1", "1,0.3"})
    void theCountsOfASummedTableAreSoManyRows(double unit, double classWeight) throws IOException {
        Random random = new Random(1);
        IntToDoubleFunction logOdds = cell -> Math.sin(cell % 30) + Math.cos(Math.floorDiv(cell, 30) * 2.0) / 2 - 1;
        Map<String, Integer> counts = new TreeMap<>();
        for (int i = 0; i < 200_000; i++) {
            int cell = (int) (600 * Math.pow(random.nextDouble(), 4));
            counts.merge(
                    cell(cell) + "," + (random.nextDouble() < chance(logOdds.applyAsDouble(cell))), 1, Integer::sum);
        }
        write(
                "train.csv",
                counts.entrySet().stream()
                        .map(row -> row.getKey() + "," + unit * row.getValue())
                        .collect(Collectors.joining("\n", "a,b,label,w\n", "\n")));
        write("fresh.csv", csv("a,b", 600, UnevenWeightsTest::cell));
        Outcome trained = run(
                "train --input @train.csv --model @model --label label --weight w --effort 0.1 --json --class-weights true="
                        + classWeight + ",false=" + classWeight);

        double[] scores = predict("@model", "@fresh.csv", "score");

        assertThat(trained.err()).doesNotContain("warning");
        assertThat(trained.json().at("/validation/rows").asInt()).isBetween(15_000, 25_000);
        assertThat(meanSquare(600, cell -> scores[cell] - logOdds.applyAsDouble(cell)))
                .isLessThan(0.01);
    }

    private static String cell(int cell) {
        return "a" + cell % 30 + ",b" + cell / 30;
    }
}
