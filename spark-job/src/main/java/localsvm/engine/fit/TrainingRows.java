package localsvm.engine.fit;

import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Holdout;
import localsvm.core.data.Message;
import localsvm.core.data.Rows;
import localsvm.core.data.TaskType;
import localsvm.core.features.Scaler;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.model.Plan;
import localsvm.core.tuning.Planner;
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
record TrainingRows(SparkSession spark, FeatureSchema schema, JavaRDD<Rows> blocks, Survey survey, Holdout holdout)
        implements AutoCloseable {
    private static final String READ = "read the training rows";
    private static final int FOLD_CHECK_ROWS = 1_000;
    private static final double MAX_FOLD_SHARE = 0.7;

    /** Finds the features' schema, and takes the sample that a plan is made from. */
    static TrainingRows forFit(Examples given, TaskType type, long seed) {
        Examples examples = given.has(Role.GROUP) && given.has(Role.TIME) ? given.withTimeOfGroup() : given;
        JavaRDD<Row> rows = Stages.named(examples.spark(), READ, examples::rows);
        FeatureSchema schema =
                Stages.named(examples.spark(), "find the width of the features", () -> examples.schema(rows));
        double[] times = examples.has(Role.TIME)
                ? Stages.named(examples.spark(), "sample the times", () -> Blocks.times(rows, seed))
                : new double[0];
        return cache(
                examples,
                rows,
                schema,
                type,
                seed,
                Survey.sampleLimit(schema.width(), type),
                Holdout.of(examples.has(Role.GROUP), times, Planner.VALIDATION_SHARE));
    }

    /** The rows fall into the plan's folds, for which groups need no times. */
    static TrainingRows forRefit(Examples examples, Plan plan, long seed) {
        Holdout.Kind kind = plan.holdout().kind();
        Role needed = kind == Holdout.Kind.GROUPS ? Role.GROUP : Role.TIME;
        if (kind != Holdout.Kind.ROWS && !examples.has(needed)) {
            throw new BadInputException(Message.of(
                    "The model was trained with ",
                    needed.option(),
                    ", and a refit needs that column too. Add it to the data."));
        }
        return cache(
                examples,
                Stages.named(examples.spark(), READ, examples::rows),
                plan.features().schema(),
                plan.task().type(),
                seed,
                kind == Holdout.Kind.ROWS ? 0 : FOLD_CHECK_ROWS,
                kind == Holdout.Kind.GROUPS ? Holdout.of(true, new double[0], 0) : plan.holdout());
    }

    /** A fit of the global machine that lacks most of the rows would give them offsets unlike those of a prediction. */
    void refuseOneFold() {
        long[] hashes = survey.sample().hash;
        if (IntStream.range(0, Holdout.FOLDS)
                .anyMatch(fold -> Arrays.stream(hashes)
                                .filter(hash -> Holdout.fold(hash) == fold)
                                .count()
                        > MAX_FOLD_SHARE * hashes.length)) {
            throw new BadInputException(
                    "Most of the rows come from one of the plan's five periods or sets of groups, so they cannot be cross-fitted. Run train on them.");
        }
    }

    private static TrainingRows cache(
            Examples examples,
            JavaRDD<Row> rows,
            FeatureSchema schema,
            TaskType type,
            long seed,
            int sampleLimit,
            Holdout holdout) {
        SparkSession spark = examples.spark();
        JavaRDD<Rows> blocks = Stages.named(spark, READ, () -> Blocks.of(rows, schema.width(), seed, holdout))
                .setName(Stages.PREFIX + "training rows")
                .persist(StorageLevel.MEMORY_AND_DISK());
        try {
            Survey survey = Stages.named(
                    spark,
                    "survey and sample the rows",
                    () -> Survey.of(examples, blocks, schema.width(), sampleLimit, type));
            return new TrainingRows(spark, schema, blocks, survey, holdout);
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
