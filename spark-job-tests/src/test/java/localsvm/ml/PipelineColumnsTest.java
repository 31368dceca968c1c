package localsvm.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import localsvm.serving.Scorer;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.classification.OneVsRest;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.feature.StandardScaler;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What must pass from one stage to the next. */
class PipelineColumnsTest extends EstimatorSuite {
    /** Each x has the labels 0 and 1, and the second weighs nine times as much. */
    private Dataset<Row> raw() {
        return spark().range(120)
                .selectExpr(
                        "concat('r', id) as key",
                        "floor(id / 2) % 7 as x",
                        "if(id % 4 < 2, 'a', 'b') as kind",
                        "1 + 8 * (id % 2) as w",
                        "cast(id % 2 as double) as label");
    }

    @Test
    void theEncodersWeightAndIdReachTheEstimator() {
        PipelineModel fitted = new Pipeline()
                .setStages(new PipelineStage[] {
                    new ColumnEncoder().setWeightCol("w").setIdCol("key").setTask("regression"),
                    regressor().setLoss("least-squares").setGamma(0.01).setRegParam(1e-4)
                })
                .fit(raw());
        assertThat(Arrays.stream(predictions(fitted, raw())).average().orElseThrow())
                .isCloseTo(0.9, within(0.02));
        assertThat(((LocalSvmModel) fitted.stages()[1]).outliers(3).collectAsList())
                .allMatch(row -> row.getString(1).startsWith("r"));
    }

    /** Claims come at a rate of 4 or 8 a year. */
    private Dataset<Row> policies() {
        return spark().range(400)
                .selectExpr("id % 2 as x", "if(id % 8 < 4, 0.25D, 1D) as years")
                .selectExpr("*", "4 * (1 + x) * years as claims");
    }

    @ParameterizedTest
    @CsvSource({"indexedLabel", "claims"})
    void theEncodersExposurePassesAStageThatChangesTheVectors(String labelCol) {
        PipelineModel fitted = new Pipeline()
                .setStages(new PipelineStage[] {
                    new ColumnEncoder()
                            .setLabelCol("claims")
                            .setExposureCol("years")
                            .setFeaturesCol("raw"),
                    new StandardScaler().setInputCol("raw").setOutputCol("features"),
                    regressor().setLabelCol(labelCol).setLoss("poisson")
                })
                .fit(policies());

        assertThat(Arrays.copyOfRange(predictions(fitted, policies()), 2, 6))
                .containsExactly(new double[] {1, 2, 4, 8}, within(0.3));
    }

    @Test
    void anExposureThatWasDroppedAfterTheEncoderIsRefused() {
        Dataset<Row> encoded = new ColumnEncoder()
                .setLabelCol("claims")
                .setExposureCol("years")
                .fit(policies())
                .transform(policies())
                .select("features", "indexedLabel");
        LocalSvmRegressor estimator = regressor().setLabelCol("indexedLabel").setLoss("poisson");

        assertThatThrownBy(() -> estimator.fit(encoded)).hasMessageContainingAll("no column 'years'", "exposureCol");
        assertThat(Arrays.copyOfRange(predictions(estimator.setExposureCol("").fit(encoded), policies()), 2, 6))
                .containsExactly(new double[] {2.5, 5, 2.5, 5}, within(0.3));
    }

    @Test
    void theScorerReadsDatesAsThePipelinesEncoderIsNowSet(@TempDir Path folder) throws IOException {
        Dataset<Row> days = spark().range(365)
                .selectExpr(
                        "date_format(date_add(date'2021-01-01', int(id)), 'dd/MM/yyyy') as day", "id + 0.5D as label");
        PipelineModel fitted = new Pipeline()
                .setStages(new PipelineStage[] {new ColumnEncoder(), regressor()})
                .fit(days);
        ((ColumnEncoderModel) fitted.stages()[0]).setDateFormat("month-first");
        fitted.save(folder.resolve("pipeline").toString());

        double served = Scorer.load(folder.resolve("pipeline"))
                .predict(Map.of("day", "02/11/2021"))
                .value();

        assertThat(served)
                .isEqualTo(predictions(fitted, spark().sql("SELECT '02/11/2021' as day"))[0])
                .isCloseTo(41.5, within(5.0));
    }

    @Test
    void aFittedModelHasTheParamsThatItWillHaveWhenLoaded(@TempDir Path folder) throws IOException {
        LocalSvmClassificationModel fitted = classifier().setCompact(true).fit(coins(3_000, 1));
        fitted.save(folder.resolve("model").toString());

        assertThat(fitted.extractParamMap().toString())
                .isEqualTo(
                        LocalSvmClassificationModel.load(folder.resolve("model").toString())
                                .extractParamMap()
                                .toString());
    }

    @ParameterizedTest
    @CsvSource({"indexedLabel, term", "indexedLabel, id", "term, term"})
    void aRegressorFitsTheNumbersOfALabelThatTheEncoderTookForClasses(String labelCol, String kept) {
        Dataset<Row> loans = spark().range(200).selectExpr("id", "id % 5 as x", "12 * (1 + id % 5) as term");
        ColumnEncoderModel encoder =
                new ColumnEncoder().setLabelCol("term").setInputCols("x").fit(loans);
        Dataset<Row> encoded = encoder.transform(loans).select("features", "indexedLabel", kept);

        LocalSvmRegressionModel model = regressor().setLabelCol(labelCol).fit(encoded);

        assertThat(Arrays.copyOf(predictions(model, encoded), 5))
                .containsExactly(new double[] {12, 24, 36, 48, 60}, within(1.0));
        assertThat(model.evaluate(encoded).get("mae")).isLessThan(1);
        Dataset<Row> longer = loans.withColumn("term", functions.col("term").plus(100));
        assertThat(model.evaluate(longer).get("mae")).isCloseTo(100, within(1.0));
        assertThat(model.evaluate(encoder.transform(longer)).get("mae")).isCloseTo(100, within(1.0));
    }

    @Test
    void anEvaluatorSeesThoseNumbersEvenAfterAStageThatDropsTheEncoding() {
        Dataset<Row> loans = spark().range(200).selectExpr("id % 5 as x", "12 * (1 + id % 5) as term");
        Dataset<Row> scored = new Pipeline()
                .setStages(new PipelineStage[] {
                    new ColumnEncoder().setLabelCol("term").setFeaturesCol("raw"),
                    new StandardScaler().setInputCol("raw").setOutputCol("features"),
                    regressor().setLabelCol("indexedLabel")
                })
                .fit(loans)
                .transform(loans);

        for (String label : new String[] {"term", "indexedLabel"}) {
            assertThat(new RegressionEvaluator().setLabelCol(label).evaluate(scored))
                    .isLessThan(1);
        }
    }

    @ParameterizedTest
    @CsvSource({"byFrequency", "grade"})
    void aClassifierReadsRawLabelsAsItsOwnLabelColumnNumberedThem(String labelCol) {
        Dataset<Row> loans = spark().range(200).selectExpr("id % 5 as x", "if(id % 5 = 0, 1, 2) as grade");
        PipelineModel fitted = new Pipeline()
                .setStages(new PipelineStage[] {
                    new ColumnEncoder().setLabelCol("grade"),
                    new StringIndexer().setInputCol("grade").setOutputCol("byFrequency"),
                    classifier().setLabelCol(labelCol)
                })
                .fit(loans);

        assertThat(((LocalSvmModel) fitted.stages()[2]).evaluate(loans).get("errorRate"))
                .isZero();
    }

    @Test
    void oneVsRestPassesTheWeights() {
        Dataset<Row> rows = frame(
                120,
                1,
                (i, random) -> RowFactory.create(
                        Vectors.dense(new double[] {i / 3 % 5}), (double) (i % 3), i % 3 == 2 ? 9.0 : 1.0));
        OneVsRest all = new OneVsRest()
                .setClassifier(classifier().setGamma(0.1).setRegParam(1e-3))
                .setWeightCol("weight");
        assertThat(predictions(all.fit(rows), rows)).containsOnly(2);
    }

    @Test
    void aColumnOfAnUnusableTypeGetsAWarningInTrainingAndIsRefusedInScoring() {
        Dataset<Row> binary = raw().withColumn("kind", functions.col("kind").cast("binary"));

        assertThat(logged(() -> new ColumnEncoder().fit(binary))).contains("'kind', since its type is binary");
        assertThat(logged(() -> new ColumnEncoder().setInputCols("x").fit(binary)))
                .isEmpty();
        assertThatThrownBy(() -> new ColumnEncoder().fit(raw()).transform(binary))
                .hasMessageContaining("'kind' has the type binary");
    }

    @Test
    void transformWarnsOfUnseenCategories() {
        ColumnEncoderModel encoder = new ColumnEncoder().setIdCol("key").fit(raw());

        assertThat(logged(() -> encoder.transform(raw()).collectAsList())).isEmpty();
        Dataset<Row> unseen = raw().withColumn("kind", functions.concat(functions.col("kind"), functions.lit("z")));
        assertThat(logged(() -> encoder.transform(unseen).collectAsList()))
                .containsOnlyOnce("'kind' has categories unseen");
    }

    @Test
    void aWeightThatIsAlsoAFeatureGetsAWarning() {
        Dataset<Row> leaky = new ColumnEncoder().setIdCol("key").fit(raw()).transform(raw());
        Dataset<Row> clean =
                new ColumnEncoder().setIdCol("key").setWeightCol("w").fit(raw()).transform(raw());

        assertThat(logged(() -> classifier().setWeightCol("w").fit(leaky)))
                .contains("'w' is both weightCol and a feature");
        assertThat(logged(() -> classifier().setWeightCol("w").fit(clean))).doesNotContain("is both");
    }

    @Test
    void columnsThatAnotherEncoderNumberedOtherwiseAreRefused() {
        Dataset<Row> all = spark().range(180)
                .selectExpr("concat('k', id % 2) as kind", "id % 3 as x", "concat('c', id % 3) as label");
        Function<Dataset<Row>, Dataset<Row>> encode =
                rows -> new ColumnEncoder().fit(rows).transform(rows);
        LocalSvmModel model = classifier().setLabelCol("indexedLabel").fit(encode.apply(all));

        assertThat(model.evaluate(encode.apply(all.where("label != 'c2' and kind != 'k1'")))
                        .get("errorRate"))
                .isZero();
        Dataset<Row> renumbered = encode.apply(all.where("label != 'c0'"));
        assertThat(model.evaluate(renumbered).get("errorRate")).isZero();
        assertThatThrownBy(() -> model.evaluate(renumbered.drop("label")))
                .hasMessageContaining("'indexedLabel' comes from a ColumnEncoder with another label or other classes");
        assertThatThrownBy(() -> model.refit(encode.apply(all.where("kind = 'k1'"))))
                .hasMessageContaining("'features' comes from a ColumnEncoder with other features or categories");
    }

    @Test
    void aRegressorOfADerivedLabelIsMeasuredOnThatLabel() {
        Dataset<Row> sales = spark().range(200).selectExpr("id % 5 as x", "exp(id % 5 + 0.5) as price");
        Column logarithm = functions.log("price");
        LocalSvmRegressionModel model = regressor()
                .setLabelCol("logPrice")
                .fit(new ColumnEncoder()
                        .setLabelCol("price")
                        .fit(sales)
                        .transform(sales)
                        .withColumn("logPrice", logarithm));

        assertThat(model.evaluate(sales.withColumn("logPrice", logarithm)).get("mae"))
                .isLessThan(0.1);
        assertThatThrownBy(() -> model.evaluate(sales)).hasMessageContaining("no column 'logPrice'");
        assertThatThrownBy(() -> model.refit(model.transform(sales))).hasMessageContaining("no column 'logPrice'");
    }

    @Test
    void readingTheEncodersLabelForACopyOfItGetsAWarning() {
        Dataset<Row> sales = spark().range(200).selectExpr("id % 5 as x", "id % 5 + 0.1 as price");
        ColumnEncoderModel encoder = new ColumnEncoder().setLabelCol("price").fit(sales);
        LocalSvmRegressionModel model = regressor()
                .setLabelCol("copy")
                .fit(encoder.transform(sales).withColumn("copy", functions.expr("float(price)")));

        assertThat(logged(() -> model.evaluate(sales))).contains("no column 'copy', so 'price' is taken");
    }

    @Test
    void aLabelThatCannotBeComparedOrIsAFeatureGetsAWarning() {
        Dataset<Row> sales =
                spark().range(200).selectExpr("id % 5 as x", "id % 5 + 0.1 as price", "id % 5 / 2 as half");
        Dataset<Row> encoded =
                new ColumnEncoder().setLabelCol("price").fit(sales).transform(sales);

        assertThat(logged(() -> regressor().setLabelCol("half").fit(encoded.drop("price"))))
                .contains("'half' is taken for a copy", "'half' is both labelCol and a feature");
    }

    @Test
    void scoredRowsCanBeEvaluatedByTheirRawLabel() {
        Dataset<Row> loans = spark().range(200).selectExpr("id % 5 as x", "if(id % 5 = 0, 'bad', 'good') as label");
        LocalSvmClassificationModel model = classifier()
                .setLabelCol("indexedLabel")
                .fit(new ColumnEncoder().fit(loans).transform(loans));

        assertThat(model.evaluate(model.transform(loans)).get("errorRate")).isZero();
        assertThatThrownBy(() -> model.evaluate(loans.withColumn("label", functions.lit("unsure"))))
                .hasMessageContaining("a class that the model was not trained on");
    }

    @Test
    void newThresholdsReachPredictAndTheReportAndDropTheCertifiedShares() {
        Dataset<Row> rows = spark().range(400).selectExpr("id as x", "cast(int(id / 134) as double) as label");
        Dataset<Row> encoded = new ColumnEncoder().setInputCols("x").fit(rows).transform(rows);
        LocalSvmClassificationModel model =
                classifier().setClassWeights("0=3,1=1,2=1").fit(encoded);
        assertThat(model.validation().get("certifiedAgainst1")).isNotNaN();

        model.setThresholds(new double[] {1e-3, 0.6, 0.4});

        assertThat(model.transform(encoded).select("features", "prediction").collectAsList())
                .allMatch(row -> model.predict(row.getAs(0)) == row.getDouble(1));
        assertThat(model.validation().get("certifiedAgainst1")).isNaN();
        assertThat(model.validation().get("typicalShift")).isPositive();
        assertThat(model.report()).contains("The class weights are", "0.001 for '0', 0.6 for '1'");
    }

    private static String logged(Runnable work) {
        StringWriter logged = new StringWriter();
        Appender appender =
                WriterAppender.newBuilder().setName("test").setTarget(logged).build();
        Logger log = (Logger) LogManager.getLogger("localsvm");
        appender.start();
        log.addAppender(appender);
        log.setLevel(org.apache.logging.log4j.Level.WARN);
        try {
            work.run();
            return logged.toString();
        } finally {
            log.removeAppender(appender);
        }
    }
}
