package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a scheduled job relies on after a refit. */
class RefitTest extends CommandSuite {
    private static String sales(int seed, int rows, double level, double noise) {
        Random random = new Random(seed);
        return csv("x,colour,label", rows, i -> {
            double x = random.nextDouble();
            return x + "," + colour(i) + "," + (level + x + noise * random.nextGaussian());
        });
    }

    private static String claims(int seed, double years) {
        Random random = new Random(seed);
        return csv(
                "x,years,label",
                3_000,
                i -> x(i) + "," + years + "," + (int) (random.nextDouble() + years * 0.3 * Math.exp(x(i) / 2)));
    }

    @Test
    void theScoreIsWatchedAgainstTheRefittedModel() throws IOException {
        write("old.csv", sales(1, 2_000, 0, 0.1));
        write("new.csv", sales(2, 2_000, 0.5, 0.1));
        write("feed.csv", sales(3, 1_000, 0.5, 0.1));
        write("skewed.csv", csv("x,colour", 1_000, i -> i / 2_000.0 + "," + colour(i)));
        run("train --input @old.csv --model @old --effort 0.1");
        run("refit --from @old --input @new.csv --model @new");
        String drift = "drift --model @new --json --input ";

        assertThat(run(drift + "@feed.csv").json().at("/score/psi").asDouble(1)).isZero();
        assertThat(run(drift + "@skewed.csv").json().at("/score/psi").asDouble())
                .isGreaterThan(0.5);
    }

    @Test
    void machinesThatRecallTheirRowsAreWatchedOnOthers() throws IOException {
        write("train.csv", sales(1, 1_500, 0, 1));
        write("feed.csv", sales(2, 1_500, 0, 1));
        run("train --input @train.csv --model @old --metric none --gamma 3000 --lambda 1e-5");
        run("refit --from @old --input @train.csv --model @new");

        assertThat(run("drift --model @new --input @feed.csv --json")
                        .json()
                        .at("/score/psi")
                        .asDouble(1))
                .isZero();
    }

    @Test
    void oneNegativeLabelKeepsTheFloorAndSoTheBudget() throws IOException {
        String rows = csv("x,z,label", 900, i -> x(i) + "," + x(7 * i) + "," + 10 * Math.max(0, x(i) + x(7 * i)));
        write("old.csv", rows);
        write("new.csv", rows + "0,0,-0.001\n");
        run("train --input @old.csv --model @old --effort 0.1 --max-shift 0.5");

        assertThat(run("refit --from @old --input @new.csv --model @new").err()).contains("negative in 1 row");
        assertThat(predict("@new", "@old.csv", "prediction"))
                .containsExactly(predict("@old", "@old.csv", "prediction"), within(0.5));
        assertThat(Arrays.stream(predict("@new", "@old.csv", "prediction")).min())
                .hasValue(0);
    }

    @Test
    void aBudgetThatOnlyTheQuantilesBreakGetsAWarning() throws IOException {
        double[] noise =
                DoubleStream.generate(new Random(1)::nextGaussian).limit(2_000).toArray();
        IntFunction<String> row = i -> x(i) + "," + (2.1 + x(i)) * noise[i] + ",";
        write("old.csv", csv("x,label,w", noise.length, i -> row.apply(i) + 1));
        write("new.csv", csv("x,label,w", noise.length, i -> row.apply(i) + (i == 0 ? 10 : 1)));
        String train = "train --input @old.csv --model @old --weight w --quantiles 0.05,0.95 --max-shift 0.1";
        assertThat(run(train + " --global none --loss huber --delta 0.1 --lambda 0.005 --regions 1")
                        .err())
                .doesNotContain("guaranteed");

        Outcome refit = run("refit --from @old --input @new.csv --model @new --json");

        assertThat(refit.json().at("/robustness/maxShiftPerRow").asDouble(1)).isLessThan(0.1);
        assertThat(refit.json().at("/robustness/maxQuantileShiftPerRow").asDouble())
                .isGreaterThan(0.1);
        assertThat(refit.err()).contains("--max-shift is no longer guaranteed");
    }

    @Test
    void driftGivesNoBoundWhereARefitWouldUseOtherOffsets() throws IOException {
        write("rows.csv", csv("x,shop,label", 600, i -> x(i) + "," + i % 50 + "," + (x(i) + 0.1 * x(7 * i))));
        run("train --input @rows.csv --model @model --effort 0.1 --group shop");

        assertThat(run("drift --model @model --input @rows.csv --json").json().findValues("driftBound"))
                .isNotEmpty()
                .allMatch(JsonNode::isNull);
    }

    private static String cells(int seed, double atCells, boolean classes) {
        Random random = new Random(seed);
        return csv("x,label", 6_000, i -> {
            double x = random.nextDouble() < atCells
                    ? (int) Math.min(19, 4 * random.nextExponential())
                    : 20 * random.nextDouble();
            return x + ","
                    + (classes ? String.valueOf(random.nextDouble() < x / 25 + 0.1) : x / 10 + random.nextGaussian());
        });
    }

    @ParameterizedTest
    @CsvSource({"1, true", "1, false", "0.5, true", "0.5, false"})
    void scoresThatPileUpAtFrequentPointsAreNoDrift(double atCells, boolean classes) throws IOException {
        write("train.csv", cells(1, atCells, classes));
        write("feed.csv", cells(2, atCells, classes));
        write("moved.csv", csv("x", 1_000, i -> String.valueOf(10 + i % 10)));
        run("train --input @train.csv --model @old --effort 0.1");
        assertThat(run("refit --from @old --input @train.csv --model @new").err())
                .doesNotContain("constant");

        for (String drift : List.of("drift --json --model @old --input ", "drift --json --model @new --input ")) {
            assertThat(run(drift + "@feed.csv").json().at("/score/psi").asDouble(1))
                    .isLessThan(0.02);
            assertThat(run(drift + "@feed.csv").json().findValues("outOfRange"))
                    .allMatch(share -> share.asDouble() < 0.02);
            assertThat(run(drift + "@moved.csv").json().at("/score/psi").asDouble())
                    .isGreaterThan(1);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--task regression --quantiles 0.1,0.9 --interval 0.8", "--task classification", "--loss poisson"
            })
    void labelsThatLeftTheirRowsGetAWarning(String flags) throws IOException {
        int[] moved = new Random(1).ints(2_000, 0, 2_000).toArray();
        IntFunction<Integer> label = i -> x(i) + 0.3 * x(7 * i) > 0 ? 3 : 1;
        write("old.csv", csv("x,label", moved.length, i -> x(i) + "," + label.apply(i)));
        write("shuffled.csv", csv("x,label", moved.length, i -> x(i) + "," + label.apply(moved[i])));
        run("train --input @old.csv --model @old --effort 0.1 " + flags);

        assertThat(run("refit --from @old --input @old.csv --model @same").err())
                .doesNotContain("constant");
        assertThat(run("refit --from @old --input @shuffled.csv --model @new").err())
                .contains("no better than a constant", "belong to their rows");
    }

    @Test
    void aSignalThatWasAlwaysFaintAndZerosThatPassAHalfGetNone() throws IOException {
        Random random = new Random(1);
        write("noise.csv", csv("x,label", 2_000, i -> x(i) + "," + random.nextGaussian()));
        write("fewer.csv", csv("x,label", 2_000, i -> x(i) + "," + Math.max(0, x(i) + 0.06) * (1 + 0.01 * y(i))));
        write("more.csv", csv("x,label", 2_000, i -> x(i) + "," + Math.max(0, x(i) - 0.06) * (1 + 0.01 * y(i))));
        run("train --input @noise.csv --model @faint --effort 0.1");
        run("train --input @fewer.csv --model @zeros --effort 0.1 --loss logistic");

        assertThat(run("refit --from @faint --input @noise.csv --model @a").err())
                .doesNotContain("warning");
        assertThat(run("refit --from @zeros --input @more.csv --model @b").err())
                .doesNotContain("unit");
    }

    @Test
    void ratingsOnAnotherScaleGetAWarning() throws IOException {
        write("five.csv", csv("x,label", 2_000, i -> x(i) + "," + Math.round(3 + x(i) + y(i))));
        write("hundred.csv", csv("x,label", 2_000, i -> x(i) + "," + 20 * Math.round(3 + x(i) + y(i))));
        run("train --input @five.csv --model @old --task regression --effort 0.1");

        assertThat(run("refit --from @old --input @hundred.csv --model @new").err())
                .contains("times more widely");
    }

    @Test
    void labelsInAnotherUnitGetAWarning() throws IOException {
        write("euros.csv", csv("x,label", 2_000, i -> x(i) + "," + (3 + x(i) + 0.2 * x(7 * i))));
        write("cents.csv", csv("x,label", 2_000, i -> x(i) + "," + 100 * (3 + x(i) + 0.2 * x(7 * i))));
        run("train --input @euros.csv --model @inEuros --effort 0.1");
        run("train --input @cents.csv --model @inCents --effort 0.1");
        String refit = "refit --model @new --overwrite --from ";

        assertThat(run(refit + "@inEuros --input @euros.csv").err()).doesNotContain("warning");
        assertThat(run(refit + "@inEuros --input @cents.csv").err()).contains("times more widely", "their unit");
        assertThat(run(refit + "@inCents --input @euros.csv").err()).containsAnyOf("times less widely", "constant");
    }

    @Test
    void intervalsThatNoLongerFitGetAWarning() throws IOException {
        write("train.csv", sales(1, 2_000, 0, 0.1));
        write("alike.csv", sales(2, 1_200, 0, 0.1));
        write("noisier.csv", sales(3, 2_000, 0, 0.2));
        write("fewer.csv", sales(4, 700, 0, 0.1));
        run("train --input @train.csv --model @old --interval 0.9" + QUICK);

        assertThat(run("refit --from @old --input @alike.csv --model @alike").err())
                .doesNotContain("Run train");
        assertThat(run("refit --from @old --input @noisier.csv --model @noisier")
                        .err())
                .containsPattern("cover about [56]\\d% of held-out rows, not 90%");
        assertThat(run("refit --from @alike --input @fewer.csv --model @fewer").err())
                .containsPattern("calibrated on 2,?000 rows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--time day", "--time day --group shop"})
    void aWindowThatHasLeftThePlanBehindIsStillChecked(String flags) throws IOException {
        for (int window = 0; window < 2; window++) {
            Random random = new Random(window);
            int first = 3_000 * window;
            double noise = 0.1 * (1 + window);
            write(
                    window + ".csv",
                    csv(
                            "day,shop,x,label",
                            3_000,
                            i -> (first + i) / 30 + ",s" + (first + i) / 5 + "," + x(i) + ","
                                    + (x(i) + noise * random.nextGaussian())));
        }
        run("train --input @0.csv --model @old --features x --interval 0.9 " + flags + QUICK);

        assertThat(run("refit --from @old --input @0.csv --model @same").err()).doesNotContain("Run train");
        assertThat(run("refit --from @old --input @1.csv --model @new").err()).contains("of held-out rows, not 90%");
        assertThat(run("drift --model @new --input @1.csv --json")
                        .json()
                        .at("/score/psi")
                        .asDouble(1))
                .isZero();
    }

    @Test
    void aGrowingHistoryIsWatchedAgainstAllOfIt() throws IOException {
        Random random = new Random(1);
        IntFunction<String> day = i -> {
            double x = x(i) + i / 1_000.0;
            return i / 20 + "," + x + "," + (x + 0.1 * random.nextGaussian());
        };
        write("first.csv", csv("day,x,label", 2_000, day));
        write("history.csv", csv("day,x,label", 4_000, day));
        run("train --input @first.csv --model @old --features x --time day" + QUICK);
        run("refit --from @old --input @history.csv --model @new");

        assertThat(run("drift --model @new --input @history.csv --json")
                        .json()
                        .at("/score/psi")
                        .asDouble(1))
                .isZero();
    }

    private static String churn(int seed, double logOdds) {
        Random random = new Random(seed);
        return csv(
                "x,label",
                4_000,
                i -> x(i) + "," + (random.nextDouble() < 1 / (1 + Math.exp(-logOdds - x(i))) ? "yes" : "no"));
    }

    @Test
    void probabilitiesThatNoLongerHoldAndAMissingClassGetWarnings() throws IOException {
        write("train.csv", churn(1, -0.5));
        write("alike.csv", churn(2, -0.5));
        write("rarer.csv", churn(3, -3.5));
        write("none.csv", churn(4, -50));
        run("train --input @train.csv --model @old --loss hinge" + QUICK);
        String refit = "refit --from @old --model @new --overwrite --input ";

        assertThat(run(refit + "@alike.csv").err()).doesNotContain("warning");
        assertThat(run(refit + "@rarer.csv").err()).contains("'yes' has a mean probability of", "Run train");
        assertThat(run(refit + "@none.csv").err()).contains("No row has the class", "yes");
    }

    @Test
    void aCommonNewLevelGetsAWarning() throws IOException {
        write("train.csv", sales(1, 300, 0, 0.1));
        write("teal.csv", sales(1, 300, 0, 0.1).replace("blue", "teal"));
        run("train --input @train.csv --model @old" + QUICK);

        assertThat(run("refit --from @old --input @teal.csv --model @new").err())
                .contains("In 33% of the rows, 'colour' has a level", "Run train");
        run("report --model @new --output @report.html");
        assertThat(folder.resolve("report.html")).content().contains("a refit adds no level");
    }

    @Test
    void shorterExposuresAreNoDriftAndAWildClaimIsReported() throws IOException {
        write("years.csv", claims(1, 1));
        write("months.csv", claims(2, 0.1));
        write("wild.csv", claims(1, 1) + "0,1,50000\n");
        run("train --input @years.csv --model @old --exposure years --effort 0.1");
        run("refit --from @old --input @months.csv --model @new");

        assertThat(run("drift --model @new --input @months.csv --max-loss-ratio 1.5 --json")
                        .json()
                        .get("lossRatio")
                        .asDouble())
                .isGreaterThan(1.5);
        assertThat(run("refit --from @old --input @wild.csv --model @wild").err())
                .contains("Five rows carry 98%");
    }

    @Test
    void aResumedFitNumbersTheRowsOfItsOwnInput() throws IOException {
        String rows = sales(1, 200, 0, 0.1);
        write("last.csv", rows + "0.5,red,100\n");
        write("first.csv", rows.replaceFirst("\n", "\n0.5,red,100\n"));
        String train = "train --checkpoint @kept --model @model --overwrite" + QUICK + " --input ";
        run(train + "@last.csv");

        assertThat(run(train + "@first.csv").err()).contains("Resumed 1 of 1");
        run("outliers --model @model --top 1 --output @outliers.csv");
        assertThat(numbers("outliers.csv", "id")).containsExactly(0);
        refused(
                train.replace("@model", "@new").replace("@kept", "@new/kept") + "@last.csv",
                "--checkpoint is inside --model");
        run(train.replace("@model", "@new").replace("@kept", "@new-kept") + "@last.csv");
    }
}
