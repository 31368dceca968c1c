package localsvm.engine.score;

import java.util.Iterator;
import java.util.List;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Lazy;
import localsvm.core.data.OptionName;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.Means;
import localsvm.core.model.Readout;
import localsvm.core.model.TestMetrics;
import localsvm.engine.Stages;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.rows.Shards;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Shared;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Scores rows: with the broadcast machines if the model is small, and otherwise by routing. Both give the same bits. */
public final class Scoring {
    /** The column that {@link #withScores} adds. */
    public static final String SCORES = "__localsvm_scores";

    /** A classifier's metrics take over a megabyte per partition, so the driver gets at most this many. */
    private static final int MAX_PARTS = 32;

    private Scoring() {}

    /** As the next, with each score for a total over the row's exposure, if there is one. */
    public static Dataset<Row> withScores(FittedModel model, Examples rows) {
        Dataset<Row> scored = withScores(model, rows.frame(), rows.features());
        if (!rows.has(Role.EXPOSURE)) {
            return scored;
        }
        String column = rows.nameOf(Role.EXPOSURE);
        UDF2<Vector, @Nullable Double, Vector> total = (scores, exposure) ->
                Vectors.dense(Means.over(exposure == null ? Double.NaN : exposure, scores.toArray(), column));
        return scored.withColumn(
                SCORES, functions.udf(total, SQLDataTypes.VectorType()).apply(functions.col(SCORES), rows.exposure()));
    }

    /** A labelled row's scores for a total over its exposure. */
    public static double[] overExposure(Row row, double[] scores) {
        double exposure = row.isNullAt(Examples.EXPOSURE) ? Double.NaN : row.getDouble(Examples.EXPOSURE);
        return exposure == 1 ? scores : Means.over(exposure, scores, OptionName.EXPOSURE.param());
    }

    /** The frame plus each row's composed scores, as a vector. */
    public static Dataset<Row> withScores(FittedModel model, Dataset<Row> frame, String featuresCol) {
        SparkSession spark = frame.sparkSession();
        if (!model.distributed()) {
            Shared<ModelBroadcast> broadcast = model.broadcast(spark);
            UDF1<Vector, Vector> score =
                    features -> Vectors.dense(broadcast.value().predictor().scores(values(features)));
            return frame.withColumn(
                    SCORES, functions.udf(score, SQLDataTypes.VectorType()).apply(Examples.column(featuresCol)));
        }
        if (frame.isStreaming()) {
            throw new BadInputException(
                    "This model is too large to broadcast, so it cannot score a stream. Use foreachBatch, or raise "
                            + FittedModel.BROADCAST_LIMIT + ".");
        }
        Dataset<Row> placeholder = frame.withColumn(SCORES, Examples.column(featuresCol));
        int last = frame.columns().length;
        JavaRDD<Row> scored = scored(model, spark, placeholder.javaRDD(), last).map(pair -> {
            Object[] cells = RoutedScoring.cells(pair._1());
            cells[last] = Vectors.dense(pair._2());
            return RowFactory.create(cells);
        });
        return spark.createDataFrame(scored, frame.schema().add(SCORES, SQLDataTypes.VectorType()));
    }

    /** Each row with the scores of the vector in its given field, in the same order and partitions. */
    public static JavaRDD<Tuple2<Row, double[]>> scored(
            FittedModel model, SparkSession spark, JavaRDD<Row> rows, int field) {
        Shared<ModelBroadcast> broadcast = model.broadcast(spark);
        return model.distributed()
                ? RoutedScoring.score(model, spark, rows, field)
                : rows.mapPartitions(partition -> {
                    ComposedPredictor predictor = broadcast.value().predictor();
                    return Lazy.map(partition, row -> new Tuple2<>(row, predictor.scores(values(row.getAs(field)))));
                });
    }

    /** The scores of feature vectors, in the same order. */
    public static JavaRDD<double[]> scoresOf(FittedModel model, SparkSession spark, JavaRDD<double[]> features) {
        return scored(model, spark, features.map(values -> RowFactory.create(Vectors.dense(values))), 0)
                .map(Tuple2::_2);
    }

    public static double[] values(@Nullable Vector features) {
        if (features == null) {
            throw new BadInputException("A row to score has a null feature vector. Fill it in or drop it.");
        }
        return features.toArray();
    }

    /** Test metrics over labelled rows. */
    public static TestMetrics evaluate(FittedModel model, Examples examples) {
        examples.refuseBadExposures();
        Readout readout = model.head().readout();
        double centre = model.head().plan().labelScale().centre()
                + model.head().plan().features().typicalOffset();
        TestMetrics total = Stages.named(examples.spark(), "score the test rows", () -> {
            JavaRDD<TestMetrics> parts = scored(model, examples.spark(), examples.rows(), Examples.FEATURES)
                    .mapPartitions(rows -> {
                        TestMetrics part = readout.task().metrics(readout, centre);
                        rows.forEachRemaining(pair -> add(part, readout, pair._1(), pair._2()));
                        return List.of(part.packed()).iterator();
                    });
            return merged(Transport.collect(fewer(parts, readout, centre)).iterator(), readout, centre);
        });
        if (total.rows() == 0) {
            throw new BadInputException("The data has no rows to evaluate on. Check its path and filters.");
        }
        return total;
    }

    /** Merges runs of partitions on the executors, in their order, so that the sums come out the same each time. */
    private static JavaRDD<TestMetrics> fewer(JavaRDD<TestMetrics> parts, Readout readout, double centre) {
        if (parts.getNumPartitions() <= MAX_PARTS) {
            return parts;
        }
        return Shards.inRuns(parts, MAX_PARTS)
                .mapPartitions(
                        run -> List.of(merged(run, readout, centre).packed()).iterator());
    }

    private static TestMetrics merged(Iterator<TestMetrics> parts, Readout readout, double centre) {
        TestMetrics total = readout.task().metrics(readout, centre);
        parts.forEachRemaining(total::merge);
        return total;
    }

    private static void add(TestMetrics metrics, Readout readout, Row row, double[] scores) {
        double label = row.isNullAt(Examples.LABEL) ? Double.NaN : row.getDouble(Examples.LABEL);
        double weight = row.isNullAt(Examples.WEIGHT) ? Double.NaN : row.getDouble(Examples.WEIGHT);

        if (!readout.task().accepts(label)) {
            throw badTestRow(
                    Double.isNaN(label)
                            ? "no label"
                            : readout.classes() > 0
                                    ? "a class that the model was not trained on"
                                    : "the label " + label + ", which the loss cannot take");
        }
        if (!(weight >= 0 && Double.isFinite(weight))) {
            throw badTestRow("a weight that is missing, infinite or negative");
        }
        metrics.add(label, weight, overExposure(row, scores));
    }

    private static BadInputException badTestRow(String fault) {
        return new BadInputException("A test row has " + fault + ". Correct or drop such rows.");
    }
}
