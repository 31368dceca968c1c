package localsvm.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import localsvm.serving.Scorer;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.BinaryClassificationEvaluator;
import org.apache.spark.ml.evaluation.MulticlassClassificationEvaluator;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The estimators behave as Spark's own do. */
class SparkIntegrationTest extends EstimatorSuite {
    @Test
    void aPipelineGoesFromARawTableToASavedModel(@TempDir Path folder) throws IOException {
        List<Row> rows = IntStream.range(0, 90)
                .mapToObj(i ->
                        RowFactory.create(i % 11 == 0 ? null : Math.sin(i), "c" + i % 3, i % 3 == 0 ? "yes" : "no"))
                .toList();
        Dataset<Row> table = spark().createDataFrame(rows, StructType.fromDDL("x double, kind string, answer string"));
        new Pipeline()
                .setStages(new PipelineStage[] {
                    new ColumnEncoder().setLabelCol("answer"),
                    classifier().setLoss("hinge").setLabelCol("indexedLabel")
                })
                .save(folder + "/pipeline");
        PipelineModel model = Pipeline.load(folder + "/pipeline").fit(table);
        model.save(folder + "/model");
        PipelineModel loaded = PipelineModel.load(folder + "/model");

        assertDataFrameEquals(model.transform(table), loaded.transform(table));
        LocalSvmClassificationModel stage = (LocalSvmClassificationModel) loaded.stages()[1];
        assertThat(stage.getLoss()).isEqualTo("hinge");
        assertThat(stage.classes()).containsExactly("no", "yes");
        assertThat(stage.evaluate(table)).containsEntry("errorRate", 0.0);
        assertThat(stage.outliers(3).collectAsList()).hasSize(3);
        assertThat(Scorer.load(folder.resolve("model"))
                        .predict(Map.of("x", 0.5, "kind", "c0"))
                        .label())
                .isEqualTo("yes");
    }

    @Test
    void crossValidatorPicksTheBetterLambda() {
        LocalSvmRegressor estimator = regressor().setGamma(1);
        CrossValidatorModel tuned = new CrossValidator()
                .setEstimator(estimator)
                .setEvaluator(new RegressionEvaluator())
                .setEstimatorParamMaps(new ParamGridBuilder()
                        .addGrid(estimator.regParam(), new double[] {100, 1e-3})
                        .build())
                .setNumFolds(2)
                .setParallelism(2)
                .fit(wave(150, 1));

        LocalSvmRegressionModel best = (LocalSvmRegressionModel) tuned.bestModel();
        assertThat(best.getRegParam()).isEqualTo(1e-3);
        assertThat(number(best.regions().first(), "lambda")).isEqualTo(1e-3);
    }

    @Test
    void classificationMetricsAreSparks() {
        LocalSvmClassificationModel model = classifier().setWeightCol("weight").fit(coins(150, 1));
        Dataset<Row> test = coins(200, 2).withColumn("weight", functions.expr("1 + label"));
        Dataset<Row> scored = model.transform(test);
        Map<String, Double> ours = model.evaluate(test);

        MulticlassClassificationEvaluator evaluator = new MulticlassClassificationEvaluator().setWeightCol("weight");
        assertThat(ours.get("errorRate"))
                .isCloseTo(1 - evaluator.setMetricName("accuracy").evaluate(scored), within(1e-9));
        assertThat(ours.get("logLoss"))
                .isCloseTo(evaluator.setMetricName("logLoss").evaluate(scored), within(1e-9));
        assertThat(ours.get("auc"))
                .isCloseTo(
                        new BinaryClassificationEvaluator()
                                .setWeightCol("weight")
                                .setNumBins(0)
                                .evaluate(scored),
                        within(1e-9));
        assertThat(scored.collectAsList()).allSatisfy(row -> {
            Vector features = row.getAs("features");
            assertThat(model.predictProbability(features)).isEqualTo(row.getAs("probability"));
            assertThat(model.predict(features)).isEqualTo(number(row, "prediction"));
        });
    }

    @Test
    void regressionMetricsAreSparks() {
        LocalSvmRegressionModel model = regressor().fit(wave(150, 1));
        Dataset<Row> test = wave(200, 2);
        Map<String, Double> ours = model.evaluate(test);

        for (String metric : List.of("rmse", "mae", "r2")) {
            assertThat(ours.get(metric))
                    .isCloseTo(
                            new RegressionEvaluator().setMetricName(metric).evaluate(model.transform(test)),
                            within(1e-9));
        }
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                LocalSvmClassifier.class,
                LocalSvmClassificationModel.class,
                LocalSvmRegressor.class,
                LocalSvmRegressionModel.class,
                LocalSvmModel.class,
                LocalSvmParams.class,
                LocalSvmSetters.class,
                Robustness.class,
                ColumnEncoder.class,
                ColumnEncoderModel.class,
                ColumnEncoderParams.class
            })
    void noPublicSignatureHoldsAScalaType(Class<?> type) {
        // Spark's class cannot be extended from Java without findSummaryModel.
        assertThat(Arrays.stream(type.getDeclaredMethods())
                        .filter(method -> Modifier.isPublic(method.getModifiers())
                                && !method.getName().equals("findSummaryModel"))
                        .map(Method::toGenericString))
                .isNotEmpty()
                .noneMatch(signature -> signature.contains("scala."));
        assertThat(Arrays.toString(type.getConstructors())).doesNotContain("scala.");
    }
}
