package localsvm.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.StringWriter;
import java.util.Arrays;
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
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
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
    void transformWarnsOfUnseenCategories() {
        ColumnEncoderModel encoder = new ColumnEncoder().setIdCol("key").fit(raw());
        StringWriter logged = new StringWriter();
        Appender appender =
                WriterAppender.newBuilder().setName("test").setTarget(logged).build();
        Logger log = (Logger) LogManager.getLogger("localsvm");
        appender.start();
        log.addAppender(appender);
        log.setLevel(org.apache.logging.log4j.Level.WARN);
        try {
            encoder.transform(raw()).collectAsList();
            assertThat(logged.toString()).isEmpty();
            encoder.transform(raw().withColumn("kind", functions.concat(functions.col("kind"), functions.lit("z"))))
                    .collectAsList();
            assertThat(logged.toString()).containsOnlyOnce("'kind' has categories unseen");
        } finally {
            log.removeAppender(appender);
        }
    }
}
