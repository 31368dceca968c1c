package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.ml.ColumnEncoder;
import localsvm.ml.LocalSvmRegressionModel;
import localsvm.ml.LocalSvmRegressor;
import localsvm.serving.Scorer;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts, amounts and monotone rules, as a pricing analyst meets them. */
class PricingTest extends CommandSuite {
    private static final String TRAIN = "train --model @model --overwrite --json --effort 0.1 --input @train.csv ";

    private static double years(int row) {
        return 0.25 * (1 + row % 4);
    }

    /** Policies whose claims come at a rate of 0.4·e^(x/2) a year, each of the given size. */
    private static String policies(int rows, DoubleSupplier size) {
        Random random = new Random(1);
        return csv("x,colour,years,label", rows, i -> {
            double total = 0;
            for (double time = random.nextExponential();
                    time < years(i) * 0.4 * Math.exp(x(i) / 2);
                    time += random.nextExponential()) {
                total += size.getAsDouble();
            }
            return x(i) + "," + colour(i) + "," + years(i) + "," + total;
        });
    }

    @Test
    void aRefitWarnsWhenItCannotFollowTheTotal() throws IOException {
        write("train.csv", policies(1_000, () -> 1));
        write("tripled.csv", policies(1_000, () -> 3));
        run(TRAIN + "--exposure years --max-shift 0.1");

        Outcome same = run("refit --from @model --input @train.csv --model @same");
        Outcome tripled = run("refit --from @model --input @tripled.csv --test @tripled.csv --model @tripled --json");

        assertThat(same.err()).doesNotContain("of their labels");
        assertThat(tripled.err())
                .contains(
                        "sum to "
                                + Math.round(100
                                        * tripled.json().at("/test/totalRatio").asDouble()) + "% of their labels",
                        "Run train");
    }

    @Test
    void countsKeepTheirTotalAndEveryWayInAgrees() throws IOException {
        write("train.csv", policies(2_000, () -> 1));

        JsonNode summary =
                run(TRAIN + "--exposure years --increasing x --test @train.csv").json();
        double[] predicted = predict("@model", "@train.csv", "prediction");
        Dataset<Row> table = spark().read().option("header", true).csv(path("train.csv"));
        PipelineModel pipeline = new Pipeline()
                .setStages(new PipelineStage[] {
                    new ColumnEncoder().setExposureCol("years"),
                    new LocalSvmRegressor()
                            .setLabelCol("indexedLabel")
                            .setEffort(0.1)
                            .setIncreasing(new String[] {"x"})
                })
                .fit(table);
        List<Row> piped = pipeline.transform(table).select("prediction").takeAsList(20);
        Scorer scorer = Scorer.load(folder.resolve("model"));

        assertThat(summary.get("loss").asText())
                .isEqualTo("poisson")
                .isEqualTo(((LocalSvmRegressionModel) pipeline.stages()[1]).getLoss());
        assertThat(summary.at("/validation/measure").asText()).isEqualTo("deviance per unit of exposure");
        assertThatThrownBy(() -> scorer.predict(Map.of("x", 1, "colour", "red")))
                .hasMessageContaining("needs the column 'years'");
        assertThat(summary.at("/test/totalRatio").asDouble())
                .isCloseTo(1, within(0.02))
                .isCloseTo(Stats.sum(predicted) / Stats.sum(numbers("scored.csv", "label")), within(1e-9));
        double[] labels = numbers("scored.csv", "label");
        assertThat(summary.at("/test/deviance").asDouble())
                .isCloseTo(
                        IntStream.range(0, labels.length)
                                .mapToDouble(i -> 2
                                        * (labels[i] * Math.log(Math.max(1, labels[i]) / predicted[i])
                                                - labels[i]
                                                + predicted[i]))
                                .average()
                                .orElseThrow(),
                        within(1e-9));
        for (int i = 0; i < piped.size(); i++) {
            assertThat(predicted[i])
                    .isCloseTo(years(i) * 0.4 * Math.exp(x(i) / 2), withinPercentage(25))
                    .isEqualTo(piped.get(i).getDouble(0))
                    .isEqualTo(scorer.predict(Map.of("x", x(i), "colour", colour(i), "Years", years(i)))
                            .value());
        }
        write("bad.csv", "x,colour,years\n1,red,0\n1,red,\n1,red,1\n");
        refused("predict --model @model --input @bad.csv --output @out.csv", "line 2", "'years'", "2 rows");
        write("days.csv", "x,colour,years\n1,red,365\n1,red,1\n");
        assertThat(run("predict --model @model --input @days.csv --output @days-out.csv")
                        .err())
                .contains("the exposure 'years' has 50% of its rows far above 1.00");
        String evaluate = "evaluate --model @model --input @train.csv ";
        run(evaluate + "--min-total-ratio 0.95 --max-total-ratio 1.05 --max-deviance 5");
        assertThat(attempt(evaluate + "--min-total-ratio 1.1 --max-total-ratio 0.9 --max-deviance 0.1 --json")
                        .json()
                        .get("crossed"))
                .hasSize(3);
        run("report --model @model --input @train.csv --output @report.html");
        run("outliers --model @model --output @outliers.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x,colour", "x,colour,years"})
    void theCommandLineUsesAnExposureThatWasSetOnTheEstimator(String features) throws IOException {
        write("train.csv", policies(400, () -> 1));
        Dataset<Row> table = spark().read().option("header", true).csv(path("train.csv"));
        Dataset<Row> encoded = new ColumnEncoder()
                .setInputCols(features.split(",", -1))
                .fit(table)
                .transform(table);
        LocalSvmRegressionModel model = new LocalSvmRegressor()
                .setLabelCol("indexedLabel")
                .setExposureCol("years")
                .setMetric("none")
                .fit(encoded);
        model.save(path("model"));
        double[] inSpark = model.transform(encoded).select("prediction").collectAsList().stream()
                .mapToDouble(row -> row.getDouble(0))
                .toArray();
        table.write().parquet(path("train.parquet"));

        JsonNode refit = run("refit --from @model --input @train.csv --test @train.csv --model @again --json")
                .json();

        assertThat(predict("@model", "@train.csv", "prediction")).isEqualTo(inSpark);
        assertThat(predict("@model", "@train.parquet", "prediction")).isEqualTo(inSpark);
        assertThat(predict("@again", "@train.csv", "prediction")).containsExactly(inSpark, within(0.05));
        assertThat(refit.at("/test/totalRatio").asDouble()).isCloseTo(1, within(0.01));
    }

    @Test
    void anExposureGivenOnlyForScoringScalesAMeanAndNothingElse() throws IOException {
        write("train.csv", policies(200, () -> 1));
        run(TRAIN + "--power 1.2 --ignore years" + QUICK);
        double[] perRow = predict("@model", "@train.csv", "prediction");
        run("predict --model @model --input @train.csv --exposure years --output @totals.csv");

        assertThat(numbers("totals.csv", "prediction"))
                .containsExactly(
                        IntStream.range(0, perRow.length)
                                .mapToDouble(i -> perRow[i] * years(i))
                                .toArray(),
                        within(1e-12));
        run(TRAIN + "--task regression --loss huber --ignore years" + QUICK);
        refused("evaluate --model @model --input @train.csv --exposure years", "--exposure", "poisson or tweedie");
    }

    @Test
    void aRuleThatTheDataRunsAgainstGetsAWarningThatNamesTheClass() throws IOException {
        Random random = new Random(7);
        write("train.csv", csv("debt,noise,label", 1_000, i -> {
            double debt = random.nextGaussian();
            return debt + "," + random.nextGaussian() + "," + (debt + random.nextGaussian() > 0 ? "bad" : "good");
        }));

        assertThat(run(TRAIN + "--increasing debt,noise").err())
                .contains("--increasing names 'debt', but in these rows the probability of 'good' falls")
                .doesNotContain("names 'noise'");
        assertThat(run(TRAIN + "--decreasing debt,noise").err()).doesNotContain("Check its direction");
    }

    @Test
    void aMonotoneColumnKeepsItsImportance() throws IOException {
        Random random = new Random(6);
        write("train.csv", csv("a,b,noise,label", 2_000, i -> {
            double[] x = random.doubles(3).toArray();
            return x[0] + "," + x[1] + "," + x[2] + "," + (2 * x[0] + x[1] + 0.5 * random.nextGaussian());
        }));
        run(TRAIN + "--increasing a");

        Map<String, Double> shares = new HashMap<>();
        run("inspect --model @model --json")
                .json()
                .get("importances")
                .forEach(entry -> shares.put(
                        entry.get("feature").asText(), entry.get("importance").asDouble()));

        assertThat(shares.get("a")).isCloseTo(0.8, within(0.06));
        assertThat(shares.get("noise")).isLessThan(0.02);
    }

    @Test
    void diagnosticsCountARateByItsExposure() throws IOException {
        Random random = new Random(7);
        BiFunction<Double, Double, String> book = (years, rate) -> csv("x,years,label", 1_500, i -> {
            int claims = (int) (random.nextDouble() + years * rate * Math.exp(x(i) / 2));
            return x(i) + "," + years + "," + claims;
        });
        write("train.csv", book.apply(1.0, 0.3) + "0,0.02,1\n0,1,9\n");
        write("quarter.csv", book.apply(0.25, 0.3));
        write("dearer.csv", book.apply(3.0, 0.6));
        write("none.csv", book.apply(1.0, 0.0));
        write("chance.csv", "x,years,label\n0,1,0\n0.1,1,0\n");
        write("points.csv", "x,years,label\n0,1,2\n0,0.5,1\n");
        write("at.csv", "x\n0\n");
        run(TRAIN + "--exposure years");
        String drift = "drift --model @model --max-loss-ratio 1.5 --json --input ";

        run("outliers --model @model --top 1 --output @outliers.csv");
        run("influence --model @model --points @points.csv --input @at.csv --output @moves.csv");

        assertThat(run(drift + "@quarter.csv").json().get("lossRatio").asDouble())
                .isGreaterThan(1.5);
        assertThat(attempt(drift + "@dearer.csv").json().get("crossed").toString())
                .contains("predicted total");
        assertThat(attempt(drift + "@none.csv").json().get("crossed").toString())
                .contains("every label is 0");
        assertThat(run(drift + "@chance.csv").json().has("crossed")).isFalse();
        assertThat(numbers("outliers.csv", "label")).containsExactly(9);
        for (String column : List.of("influence", "sensitivityCurve")) {
            double[] moves = numbers("moves.csv", column);
            assertThat(moves[1]).isPositive().isCloseTo(moves[0] / 2, withinPercentage(2));
        }
    }

    @Test
    void aRuleHoldsOnFewPointsOfWhichSomeAreFrequent() throws IOException {
        Random random = new Random(5);
        write("train.csv", csv("x,label", 330, i -> {
            double x = i < 120 ? i % 12 : 0.1 + Math.floorDiv(i - 120, 3) * 0.17;
            return x + "," + (x + (i < 120 ? random.nextGaussian() : 0));
        }));
        write("grid.csv", csv("x", 30, i -> String.valueOf(0.4 * i)));

        Outcome trained = run(TRAIN + "--increasing x --interval 0.8");

        assertThat(trained.err()).contains("do not widen along a monotone column");
        assertThat(predict("@model", "@grid.csv", "prediction")).isSorted();
    }

    @Test
    void theEndsOfAnIntervalKeepARuleThoughTheNoiseGrowsAlongIt() throws IOException {
        Random random = new Random(6);
        write("train.csv", csv("x,label", 2_000, i -> i + "," + (i + 3.0 * i * random.nextGaussian())));
        write("grid.csv", csv("x", 50, i -> String.valueOf(40 * i)));

        run(TRAIN + "--increasing x --interval 0.8");

        assertThat(predict("@model", "@grid.csv", "lower")).isSorted();
        assertThat(numbers("scored.csv", "upper")).isSorted();
    }

    @Test
    void theTotalHoldsOnMoreRowsThanTheSampleThoughAFewCarryMuchOfIt() throws IOException {
        Random random = new Random(4);
        write("train.csv", csv("x,label", 100_000, i -> {
            double x = random.nextGaussian();
            return x + "," + Math.exp(2 * x + 0.1 * random.nextGaussian());
        }));

        JsonNode summary =
                run(TRAIN + "--loss tweedie --test @train.csv" + QUICK).json();

        assertThat(summary.at("/test/totalRatio").asDouble()).isCloseTo(1, within(1e-5));
    }

    @Test
    void oneWildClaimGetsAWarningAndRuinsNothing() throws IOException {
        Random random = new Random(2);
        String rows = policies(2_000, () -> 100 * Math.exp(random.nextGaussian()));
        write("clean.csv", rows);
        write("train.csv", rows);
        Outcome clean = run(TRAIN + "--ignore years --test @clean.csv");
        write("train.csv", rows + "0,red,1,1e7\n");
        Outcome wild = run(TRAIN + "--ignore years --test @clean.csv");

        assertThat(clean.err()).contains("mostly zero", "tweedie").doesNotContain("Five rows");
        assertThat(wild.err()).contains("Five rows carry");
        assertThat(wild.json().at("/test/deviance").asDouble())
                .isLessThan(1.02 * clean.json().at("/test/deviance").asDouble());
    }

    @Test
    void aTypicalValueOfASkewedLabelGetsAWarningAndIsNeverNegative() throws IOException {
        Random random = new Random(3);
        write("train.csv", csv("x,label", 3_000, i -> x(i) + "," + Math.exp(x(i) + 1.2 * random.nextGaussian())));

        Outcome trained = run(TRAIN + "--interval 0.95 --quantiles 0.02 --region-size 300" + QUICK);

        assertThat(trained.err()).contains("predicts a typical value", "--loss poisson");
        assertThat(Arrays.stream(predict("@model", "@train.csv", "lower")).min())
                .hasValue(0);
        assertThat(Arrays.stream(numbers("scored.csv", "quantile_0.02")).min().orElseThrow())
                .isNotNegative();
    }

    @Test
    void countsThatAreReadAsClassesGetAWarning() throws IOException {
        write("train.csv", policies(600, () -> 1));

        assertThat(run(TRAIN + QUICK).err())
                .contains("looks like a count", "--loss poisson")
                .doesNotContain("nearer to");
        assertThat(run(TRAIN + "--loss poisson" + QUICK).json().get("task").asText())
                .isEqualTo("regression");
    }

    @Test
    void mistakesNameTheColumn() throws IOException {
        write("train.csv", policies(200, () -> 1) + "1,red,1,-1\n1,red,-2,-1\n1,red,,3\n");

        refused(TRAIN + "--loss poisson", "'label'", "2 rows with a negative label");
        refused(TRAIN + "--exposure years", "'years'", "2 rows");
        refused(TRAIN + "--task regression --increasing age", "--increasing", "'age'", "not a feature");
        refused(TRAIN + "--task regression --decreasing colour", "--decreasing", "'colour'", "categories");
        refused(TRAIN + "--task regression --increasing x --decreasing x", "'x' is in both");
        refused(TRAIN + "--label colour --task classification --exposure x", "--exposure needs a regression");
        refused(TRAIN + "--label colour --increasing x", "two classes");
        refused(TRAIN + "--loss tweedie --interval 0.9", "predicts a mean");
    }

    @Test
    void aLabelThatPilesUpAtACeilingIsNoCount() throws IOException {
        write(
                "t.csv",
                csv(
                        "x,y,label",
                        600,
                        i -> x(i) + "," + y(i) + "," + Math.max(0, Math.min(100, Math.round(150 * x(i) - 50)))));
        write(
                "open.csv",
                csv("x,y,label", 600, i -> x(i) + "," + y(i) + "," + Math.max(0, Math.round(150 * x(i) - 50))));
        String train = "train --task regression --metric none --model @model --overwrite --json --input ";

        assertThat(run(train + "@t.csv").json().get("loss").asText()).isEqualTo("logistic");
        assertThat(run(train + "@open.csv").json().get("loss").asText()).isEqualTo("poisson");
        assertThat(run(train + "@open.csv --power 1.2").json().get("loss").asText())
                .isEqualTo("tweedie");
    }
}
