package localsvm.engine.fit;

import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.data.TaskType;
import localsvm.core.features.Scaler;
import localsvm.core.global.fit.GlobalRows;
import localsvm.engine.Stages;
import localsvm.engine.rows.Blocks;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.Routing;
import localsvm.engine.rows.Shards;
import localsvm.engine.rows.SpreadRows;
import localsvm.engine.rows.Survey;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;

/** The training data as cached blocks of raw rows, with their survey. Closing it frees the cache. */
record TrainingRows(SparkSession spark, FeatureSchema schema, JavaRDD<Rows> blocks, Survey survey)
        implements AutoCloseable {
    private static final String READ = "read the training rows";

    /** Finds the features' schema, and takes the sample that a plan is made from. */
    static TrainingRows forFit(Examples examples, TaskType type, long seed) {
        JavaRDD<Row> rows = Stages.named(examples.spark(), READ, examples::rows);
        FeatureSchema schema =
                Stages.named(examples.spark(), "find the width of the features", () -> examples.schema(rows));
        return cache(examples, rows, schema, type, seed, Survey.sampleLimit(schema.width(), type));
    }

    static TrainingRows forRefit(Examples examples, FeatureSchema schema, TaskType type, long seed) {
        return cache(examples, Stages.named(examples.spark(), READ, examples::rows), schema, type, seed, 0);
    }

    private static TrainingRows cache(
            Examples examples, JavaRDD<Row> rows, FeatureSchema schema, TaskType type, long seed, int sampleLimit) {
        SparkSession spark = examples.spark();
        JavaRDD<Rows> blocks = Stages.named(spark, READ, () -> Blocks.of(rows, schema.width(), seed))
                .setName(Stages.PREFIX + "training rows")
                .persist(StorageLevel.MEMORY_AND_DISK());
        try {
            Survey survey = Stages.named(
                    spark,
                    "survey and sample the rows",
                    () -> Survey.of(examples, blocks, schema.width(), sampleLimit, type));
            return new TrainingRows(spark, schema, blocks, survey);
        } catch (Throwable failure) {
            blocks.unpersist(false);
            throw failure;
        }
    }

    /** All the rows under a scaling, for the global machine. */
    GlobalRows forGlobalMachine(Scaler scaler, double[] classWeights, long seed) {
        return survey.complete()
                ? GlobalRows.of(scaler.apply(survey.sample(), classWeights), seed)
                : SpreadRows.of(spark, blocks, survey.rows(), scaler, classWeights, seed);
    }

    /** Sends each row to every region that holds it. */
    JavaPairRDD<Long, byte[]> route(Refinement.Counted counted, Shards shards) {
        return Stages.named(
                spark,
                "send the rows to their regions",
                () -> Routing.shuffle(
                        Routing.mapped(
                                Blocks.numbered(blocks, survey.firstRows(blocks.getNumPartitions())),
                                counted.broadcast()),
                        counted.broadcast(),
                        counted.rows(),
                        shards));
    }

    @Override
    public void close() {
        blocks.unpersist(false);
    }
}
