import java.util.List;
import localsvm.cli.Main;
import localsvm.ml.ColumnEncoder;
import localsvm.ml.LocalSvmClassifier;
import localsvm.ml.LocalSvmModel;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Uses the estimators and the command line once each, under strict Kryo, and prints how many rows came out right. */
public final class OldestSpark {
    private OldestSpark() {}

    public static void main(String[] arguments) throws Exception {
        SparkSession spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .config("spark.kryo.registrationRequired", true)
                .getOrCreate();
        Dataset<Row> rows = spark.range(300).selectExpr("sin(id) as x", "if(sin(id) > 0, 'yes', 'no') as label");
        LocalSvmClassifier classifier =
                new LocalSvmClassifier().setLabelCol("indexedLabel").setGamma(1).setRegParam(1e-4).setEffort(0.1);
        new Pipeline()
                .setStages(new PipelineStage[] {new ColumnEncoder(), classifier})
                .fit(rows)
                .save("pipeline");
        PipelineModel loaded = PipelineModel.load("pipeline");
        ((LocalSvmModel) loaded.stages()[1]).report(rows);
        rows.write().partitionBy("label").parquet("rows");
        for (String line : List.of(
                "train --input rows --model model --metric none --gamma 1 --lambda 0.0001",
                "predict --input rows --model model --output scored.csv --certify --contributions --novelty")) {
            Main.main(line.split(" ", -1));
        }
        System.out.println(spark.version() + " "
                + loaded.transform(rows).where("prediction = indexedLabel").count());
        spark.stop();
    }
}
