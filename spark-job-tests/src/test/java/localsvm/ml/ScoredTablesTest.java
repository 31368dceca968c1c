package localsvm.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;

/** Tables that still have the columns which an encoder or another model added. */
class ScoredTablesTest extends EstimatorSuite {
    private Dataset<Row> policies() {
        return spark().range(200)
                .selectExpr(
                        "if(id % 20 = 7, null, id % 5) as x",
                        "12 * (1 + id % 5) as term",
                        "100.5 - 10 * (id % 5) as price",
                        "if(id % 5 < 2, 'yes', 'no') as claimed");
    }

    private static Dataset<Row> encoded(Dataset<Row> rows, String label) {
        return new ColumnEncoder()
                .setLabelCol(label)
                .setInputCols("x")
                .fit(rows)
                .transform(rows);
    }

    private LocalSvmRegressionModel regressionOf(Dataset<Row> rows, String label) {
        return regressor().setLabelCol("indexedLabel").fit(encoded(rows, label));
    }

    @Test
    void aModelReadsItsOwnLabelBesideOneEncodedForAnother() {
        LocalSvmRegressionModel price = regressionOf(policies(), "price");
        Dataset<Row> ofClassifier = encoded(policies(), "claimed");
        Dataset<Row> ofRegression = regressionOf(policies(), "term")
                .transform(encoded(policies(), "term"))
                .drop("prediction");

        assertThat(price.evaluate(ofClassifier)).isEqualTo(price.evaluate(policies()));
        assertThat(price.evaluate(ofRegression)).isEqualTo(price.evaluate(policies()));
        assertThat(predictions(price.refit(ofClassifier), policies()))
                .isEqualTo(predictions(price.refit(policies()), policies()));
        assertThatThrownBy(() -> price.evaluate(ofClassifier.drop("price"))).hasMessageContaining("another label");
    }

    @Test
    void aRegressionLeavesAnotherModelsIndicesAsTheyAre() {
        Dataset<Row> scored = regressionOf(policies(), "price").transform(encoded(policies(), "term"));

        assertThat(scored.agg(functions.max("indexedLabel")).first().getDouble(0))
                .isEqualTo(4);
    }

    @Test
    void aModelOfTwoEncodersKnowsTheLabelThatItWasTrainedOn() {
        Dataset<Row> both = new ColumnEncoder()
                .setLabelCol("price")
                .setInputCols("x")
                .setFeaturesCol("shared")
                .setIndexedLabelCol("unused")
                .fit(policies())
                .transform(encoded(policies(), "claimed"));

        LocalSvmClassificationModel model = classifier()
                .setLabelCol("indexedLabel")
                .setFeaturesCol("shared")
                .fit(both);

        assertThat(model.classes()).containsExactly("no", "yes");
        assertThat(model.evaluate(policies())).isEqualTo(model.evaluate(both));
        assertThat(model.evaluate(both).get("errorRate")).isZero();
    }

    @Test
    void aModelOfAnotherPlainColumnSavesThatAsItsLabel() {
        Dataset<Row> rows = policies().withColumn("long", functions.expr("int(term > 24)"));
        LocalSvmRegressionModel term = regressor().setLabelCol("term").fit(encoded(rows, "price"));
        LocalSvmClassificationModel isLong = classifier().setLabelCol("long").fit(encoded(rows, "claimed"));

        assertThat(savedLabel(term)).isEqualTo("term");
        assertThat(savedLabel(isLong)).isEqualTo("long");
        assertThat(isLong.classes()).containsExactly("0", "1");
        assertThat(isLong.evaluate(rows).get("errorRate")).isZero();
    }

    @Test
    void theEncodersLabelStandsInForACopyOfIt() {
        Dataset<Row> rows = policies().withColumn("copy", functions.expr("float(claimed = 'yes')"));
        LocalSvmClassificationModel model = classifier().setLabelCol("copy").fit(encoded(rows, "claimed"));

        assertThat(savedLabel(model)).isEqualTo("claimed");
        assertThat(model.classes()).containsExactly("no", "yes");
        assertThat(model.evaluate(policies())).isEqualTo(model.evaluate(rows));
    }

    @Test
    void withoutTheEncodersLabelItsClassesShowAnotherTarget() {
        Dataset<Row> rows = encoded(policies(), "claimed").drop("claimed");
        Dataset<Row> indexed = new StringIndexer()
                .setInputCol("term")
                .setOutputCol("index")
                .fit(rows)
                .transform(rows);

        assertThat(savedLabel(regressor().setLabelCol("price").fit(rows))).isEqualTo("price");
        assertThat(savedLabel(classifier().setLabelCol("index").fit(indexed))).isEqualTo("index");
    }

    @Test
    void aCastOfTheRawClassesIsReadFromThem() {
        Dataset<Row> rows = policies().withColumn("stars", functions.expr("int(term / 24) + 1"));
        LocalSvmClassificationModel model = classifier()
                .setLabelCol("cast")
                .fit(encoded(rows, "stars").withColumn("cast", functions.expr("double(stars)")));

        assertThat(savedLabel(model)).isEqualTo("stars");
        assertThat(model.evaluate(rows).get("errorRate")).isZero();
    }

    @Test
    void aLabelDerivedInPlaceIsNotMistakenForTheEncoders() {
        Dataset<Row> rows = encoded(policies(), "price");
        LocalSvmRegressionModel model = regressor()
                .setLabelCol("indexedLabel")
                .fit(rows.withColumn("indexedLabel", functions.log("indexedLabel")));

        assertThatThrownBy(() -> model.evaluate(rows)).hasMessageContaining("another label");
    }

    /** The column that the command line reads. */
    private static String savedLabel(LocalSvmModel model) {
        return ModelStages.fitted(model).head().encoding().orElseThrow().labelName();
    }

    @Test
    void featuresThatAModelAddedYieldToTheRawColumns() {
        LocalSvmRegressionModel model = regressionOf(policies(), "price");
        LocalSvmRegressionModel otherMedian = regressionOf(policies().where("x is null or x > 1"), "price");
        Dataset<Row> scored = model.transform(policies()).drop("prediction");

        assertThat(predictions(model, scored.withColumn("x", functions.lit(0))))
                .isEqualTo(predictions(model, policies().withColumn("x", functions.lit(0))));
        assertThat(predictions(otherMedian, scored)).isEqualTo(predictions(otherMedian, policies()));
        assertThat(predictions(model, scored.select("features"))).isEqualTo(predictions(model, policies()));
    }

    @Test
    void whatNeedsAllRowsRefusesAStream() {
        LocalSvmRegressionModel model = regressionOf(policies(), "price");
        Dataset<Row> stream = spark().readStream().format("rate").load().selectExpr("value as x", "value as price");

        assertThatThrownBy(() -> model.columnDrift(stream)).hasMessageContaining("foreachBatch");
        assertThatThrownBy(() -> encoded(stream, "price")).hasMessageContaining("foreachBatch");
    }

    @Test
    void faultsOfTheLabelNameTheUsersColumnAndClasses() {
        LocalSvmClassificationModel model =
                classifier().setLabelCol("indexedLabel").fit(encoded(policies(), "claimed"));

        assertThatThrownBy(() -> model.evaluate(policies().drop("claimed")))
                .hasMessageContaining("needs the column 'claimed'");
        assertThatThrownBy(
                        () -> model.refit(policies().withColumn("claimed", functions.expr("nullif(claimed, 'yes')"))))
                .hasMessageContaining("'claimed' has 80 rows");
        assertThatThrownBy(() -> model.refit(policies().withColumn("claimed", functions.lit("maybe"))))
                .hasMessageContaining("It knows 'no', 'yes'");
    }
}
