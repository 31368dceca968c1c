package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Data that breaks other SVM tools, through the command line. */
class AwkwardDataTest extends CommandSuite {
    private static final String TRAIN = "train --json --input @data.csv --test @data.csv --model @model --metric none";

    private double errorRate(String flags) throws IOException {
        return run(TRAIN + flags).json().at("/test/errorRate").doubleValue();
    }

    @Test
    void pureRegionsAndRareOrWeightlessClassesKeepTheirColumns() throws IOException {
        write(
                "data.csv",
                csv(
                        "x,w,label",
                        120,
                        i -> x(i) + "," + (i == 1 ? "0,ghost" : i == 2 ? "1,rare" : x(i) > 0 ? "1,a" : "1,b")));

        assertThat(errorRate(" --weight w --regions 6")).isLessThan(0.05);
        assertThat(Arrays.stream(predict("@model", "@data.csv", "probability_ghost")))
                .allMatch(p -> p >= 0 && p < 0.2);
        assertThat(table("scored.csv").get(0)).containsKeys("probability_a", "probability_b", "probability_rare");
    }

    @Test
    void aFlagTakesAColumnWithACommaInItsName() throws IOException {
        write("data.csv", csv("\"size,m2\",x,label", 60, i -> x(i) + "," + i % 2 + "," + (x(i) > 0 ? "a" : "b")));

        assertThat(errorRate(" --features size\\,m2,x")).isLessThan(0.05);
        assertThat(errorRate(" --overwrite --ignore size\\,m2")).isGreaterThan(0.3);
    }

    @Test
    void tooLittleDataIsSaidToBeSo() throws IOException {
        write("data.csv", "x,label\n");
        refused(TRAIN, "no rows");
        write("data.csv", "x,label\n1.5,a\n");
        refused(TRAIN, "one");
        write("data.csv", csv("x,label", 30, i -> x(i) + ",7"));
        refused(TRAIN, "--task");
        refused(TRAIN + " --task classification", "class");
        assertThat(run(TRAIN + " --task regression").json().at("/test/rmse").asDouble(1))
                .isCloseTo(0, within(1e-9));
    }

    @Test
    void identicalRowsAreMergedAndKeepTheirIdsAndLabels() throws IOException {
        write(
                "data.csv",
                csv(
                        "key,x,label",
                        400,
                        i -> "r" + i + "," + (i % 2) + ".5," + (i % 2 == 0 && i % 100 != 0 ? "a" : "b")));

        assertThat(errorRate(" --id key --region-size 10")).isEqualTo(0.01);
        run("outliers --model @model --output @out.csv --top 4");
        assertThat(table("out.csv").stream().map(row -> row.get("id")))
                .containsExactlyInAnyOrder("r0", "r100", "r200", "r300");
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "hinge"})
    void aTableOfFewDistinctRowsIsLearnedCellByCell(String loss) throws IOException {
        // Sixteen cells in a chequered pattern, each with 5 wrong labels among 50.
        write(
                "data.csv",
                csv(
                        "key,a,b,label",
                        800,
                        i -> "r" + i + ",a" + i % 4 + ",b" + i / 4 % 4 + "," + (((i + i / 4) % 2 == 0) != (i < 80))));

        JsonNode test = run(TRAIN + " --id key --loss " + loss).json().get("test");
        assertThat(test.get("errorRate").asDouble()).isEqualTo(0.1);
        assertThat(test.get("logLoss").asDouble()).isLessThan(0.4);
        run("outliers --model @model --output @out.csv --top 80");
        assertThat(table("out.csv"))
                .allMatch(row -> Integer.parseInt(row.get("id").substring(1)) < 80);
    }

    @Test
    void rowsThatNoSplitSeparatesAreSampledWithAWarning() throws IOException {
        write("data.csv", csv("x,label", 3_300, i -> "1.5," + (5 + Math.sin(i))));
        Outcome outcome = run(TRAIN + " --region-size 100 --gamma 1 --lambda 0.1");

        assertThat(outcome.err()).contains("reweighted sample");
        assertThat(outcome.json().at("/test/r2").asDouble(1)).isCloseTo(0, within(0.01));
    }

    @Test
    void aSampledRegionKeepsABudgetEvenIfItsWholeSampleChanges() throws IOException {
        write("data.csv", csv("x,label", 3_300, i -> "1.5," + (5 + Math.sin(i))));
        write("other.csv", csv("x,label", 3_300, i -> "1.5," + (500 + Math.sin(i))));
        JsonNode bounds = run(TRAIN + " --region-size 100 --gamma 1 --max-shift 0.01")
                .json()
                .get("robustness");
        run("refit --from @model --input @other.csv --model @other");

        assertThat(bounds.get("note").asText()).contains("0.01 holds");
        assertThat(bounds.get("maxShiftPerRow").asDouble(1)).isLessThanOrEqualTo(0.01);
        assertThat(predict("@other", "@data.csv", "prediction")[0])
                .isCloseTo(predict("@model", "@data.csv", "prediction")[0], within(0.01));
    }

    @Test
    void constantMostlyZeroAndHugeColumnsDoNoHarm() throws IOException {
        write(
                "data.csv",
                csv(
                        "same,sparse,time,label",
                        120,
                        i -> "3," + (i % 15 == 0 ? y(i) : 0) + "," + String.format(Locale.ROOT, "%.3f", 1e12 + x(i))
                                + "," + (x(i) > 0)));

        assertThat(errorRate("")).isLessThan(0.03);
        refused(TRAIN + " --overwrite --kernel polynomial --scaling none", "overflows", "Scale them");
    }

    @Test
    void aHugeCostStopsAtTheIterationCapWithAWarning() throws IOException {
        write("data.csv", csv("x,y,label", 100, i -> x(i) + "," + y(i) + "," + (i % 3 == 0)));

        assertThat(run(TRAIN + " --kernel polynomial --loss hinge --lambda 1e-12 --max-iter 2")
                        .err())
                .contains("did not converge");
    }

    @Test
    void missingCellsAreFilledAndRowsWithNoLabelCounted() throws IOException {
        write("data.csv", classes(60) + "a,NaN,Infinity,red,yes\nb,1,1,red,\nc,1,2,red,NA\n");
        Outcome outcome = run(TRAIN);

        assertThat(outcome.json().get("rows").asInt()).isEqualTo(61);
        assertThat(outcome.err()).containsPattern("2 rows.*label");
    }

    @Test
    void oneHugeValueSpoilsNoOtherRow() throws IOException {
        write("data.csv", classes(150) + "wild,1e300,0,red,no\n");

        assertThat(errorRate(" --regions 2")).isLessThan(0.05);
        assertThat(Arrays.stream(predict("@model", "@data.csv", "score"))).allMatch(Double::isFinite);
    }

    @Test
    void aWeightIsARepeatedRow() throws IOException {
        write("data.csv", csv("x,w,label", 60, i -> x(i) + "," + (i % 3) + "," + surface(i)));
        write("repeated.csv", csv("x,w,label", 60, i -> (x(i) + ",1," + surface(i) + "\n").repeat(i % 3)));
        run(TRAIN + " --weight w --regions 2 --tol 1e-10");
        run("refit --from @model --input @repeated.csv --model @new");

        assertThat(predict("@new", "@data.csv", "prediction"))
                .containsExactly(predict("@model", "@data.csv", "prediction"), within(1e-4));
    }

    @Test
    void whatWouldNotFitInMemoryIsRefusedBeforeAnyPlanning() throws IOException {
        write("data.csv", csv("x,label", 60_000, i -> i + ".5," + i % 2));
        write("wide.svm", "1 1:1 2000000000:1\n-1 2:1\n");

        Outcome outcome = attempt("train --input @data.csv --model @model --regions 1");
        assertThat(outcome.code()).isEqualTo(2);
        assertThat(outcome.err()).contains("MB", "--region-size").doesNotContain("Planning");
        refused("train --input @wide.svm --model @model", "20,000");
    }
}
