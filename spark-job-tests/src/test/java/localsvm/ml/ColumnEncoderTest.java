package localsvm.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import localsvm.SparkSuite;
import localsvm.core.columns.ColumnEncoding;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColumnEncoderTest extends SparkSuite {
    private Dataset<Row> raw() {
        StructType schema = StructType.fromDDL("y string, `a.b` double, zip int, note string, tags map<int,int>")
                .add("v", SQLDataTypes.VectorType());
        Vector sparse = Vectors.sparse(2, new int[] {1}, new double[] {4});
        return spark().createDataFrame(
                        List.of(
                                RowFactory.create("cat", 1.0, 90210, "x", null, sparse),
                                RowFactory.create("dog", null, 10001, "y", null, Vectors.dense(0, 4)),
                                RowFactory.create("cat", 3.0, 10001, "z", null, Vectors.dense(5, 6))),
                        schema);
    }

    private static ColumnEncoder encoder() {
        return new ColumnEncoder().setLabelCol("y").setCategoricalCols("zip").setIgnoreCols("note");
    }

    @Test
    void aPipelineEncodesTheSameAfterSavingAndLoading(@TempDir Path folder) throws IOException {
        new Pipeline().setStages(new PipelineStage[] {encoder()}).save(folder + "/pipeline");
        Pipeline.load(folder + "/pipeline").fit(raw()).save(folder + "/model");
        PipelineModel model = PipelineModel.load(folder + "/model");
        Dataset<Row> encoded = model.transform(raw());

        assertThat(encoded.select("features", "indexedLabel").collectAsList())
                .map(Row::toString)
                .containsExactly(
                        "[[1.0,0.0,1.0,0.0,4.0],0.0]", "[[2.0,1.0,0.0,0.0,4.0],1.0]", "[[3.0,0.0,0.0,5.0,6.0],0.0]");
        assertThat(encoded.schema()).isEqualTo(model.transformSchema(raw().schema()));
        assertThat(((ColumnEncoderModel) model.stages()[0]).describe())
                .contains("tags: ignored: its type is map<int,int>");
        ColumnEncoding encoding = ColumnEncoding.fromJson(
                encoded.schema().apply("features").metadata().getString(ColumnEncoding.METADATA_KEY));
        assertThat(encoding.encode(Map.of("a.b", "3", "zip", "10001", "v", List.of(5, 6))))
                .containsExactly(3, 0, 0, 5, 6);
        assertThatThrownBy(() -> ColumnEncoderModel.load(folder + "/pipeline")).hasMessageContaining("Pipeline, not");
    }

    @Test
    void scoringNeedsNoLabelAndTakesAStream() {
        ColumnEncoderModel model = encoder().setInputCols("a.b").fit(raw());
        Dataset<Row> stream = spark().readStream().format("rate").load().selectExpr("value as `A.B`", "7 as zip");
        Dataset<Row> encoded = model.setFeaturesCol("x").transform(stream);
        assertThat(encoded.isStreaming()).isTrue();
        assertThat(encoded.columns()).containsExactly("A.B", "zip", "x");
        assertThat(model.classes()).containsExactly("cat", "dog");
    }

    @Test
    void faultsNameParamsAndNotFlags() {
        ColumnEncoder encoder = encoder();
        assertThatThrownBy(() -> new ColumnEncoder().fit(raw())).hasMessageContaining("give labelCol one of 'y'");
        assertThatThrownBy(() -> encoder.copy(new ParamMap().put(encoder.task(), "regression"))
                        .fit(raw()))
                .hasMessageContainingAll("'cat'", "give task classification");
        assertThatThrownBy(() -> encoder().setFeaturesCol("v").fit(raw())).hasMessageContaining("set featuresCol");
    }
}
