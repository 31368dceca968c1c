package localsvm.engine.fit;

import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureOrder;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Holdout;
import localsvm.core.data.Message;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.features.Scaler;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.model.Plan;
import localsvm.core.tuning.SummedTable;
import localsvm.engine.Stages;
import localsvm.engine.rows.Blocks;
import localsvm.engine.rows.CommonRows;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.Routing;
import localsvm.engine.rows.Shards;
import localsvm.engine.rows.SpreadRows;
import localsvm.engine.rows.Survey;
import localsvm.transport.Cached;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The training data as cached blocks of raw rows, with their survey. Closing it frees the cache.
 *
 * @param inProportion the survey's sample as {@link CommonRows} mends it
 */
record TrainingRows(
        SparkSession spark,
        FeatureSchema schema,
        int[] order,
        Cached<Rows> cached,
        JavaRDD<Rows> blocks,
        Survey survey,
        Rows inProportion,
        Holdout holdout)
        implements AutoCloseable {
    private static final String READ = "read the training rows";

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
                null,
                type,
                seed,
                Survey.sampleLimit(schema.width(), type),
                Holdout.of(examples.has(Role.GROUP), times, Holdout.VALIDATION_SHARE));
    }

    /** The rows fall into the plan's folds, for which groups need no times. */
    static TrainingRows forRefit(Examples examples, Plan plan, long seed) {
        Holdout.Kind kind = plan.holdout().kind();
        Role needed = kind == Holdout.Kind.GROUPS ? Role.GROUP : Role.TIME;
        if (!plan.holdout().independent() && !examples.has(needed)) {
            throw new BadInputException(Message.of(
                    "The model was trained with ",
                    needed.option(),
                    ", and a refit needs that column too. Add it to the data."));
        }
        return cache(
                examples,
                Stages.named(examples.spark(), READ, examples::rows),
                plan.features().schema(),
                plan.formatVersion() == 1
                        ? Stats.range(plan.features().schema().width())
                        : plan.features().scaler().source(),
                plan.task().type(),
                seed,
                Profiling.sampleLimit(plan.features().schema().width()),
                kind == Holdout.Kind.GROUPS ? Holdout.of(true, new double[0], 0) : plan.holdout());
    }

    /** A fit of the global machine that lacks most of the rows would give them offsets unlike those of a prediction. */
    void refuseOneFold() {
        long[] hashes = survey.sample().hash;
        if (!holdout.independent()
                && IntStream.range(0, Holdout.FOLDS)
                        .anyMatch(fold -> Arrays.stream(hashes)
                                        .filter(hash -> Holdout.fold(hash) == fold)
                                        .count()
                                > MAX_FOLD_SHARE * hashes.length)) {
            throw new BadInputException(
                    "Most of the rows come from one of the plan's five periods or sets of groups, so they cannot be cross-fitted. Run train on them.");
        }
    }

    /** @param known the order of the features in a row's hash, unless the rows are to settle it */
    private static TrainingRows cache(
            Examples examples,
            JavaRDD<Row> rows,
            FeatureSchema schema,
            int @Nullable [] known,
            TaskType type,
            long seed,
            int sampleLimit,
            Holdout holdout) {
        SparkSession spark = examples.spark();
        Cached<Rows> cached = Stages.named(
                spark,
                READ,
                () -> Cached.inMemory(
                        Blocks.of(rows, known == null ? Stats.range(schema.width()) : known, seed, holdout),
                        Stages.PREFIX + "training rows"));
        try {
            int[] order = known != null
                    ? known
                    : Stages.named(
                                    spark,
                                    READ,
                                    () -> Transport.aggregate(
                                            cached.values(),
                                            new FeatureOrder(schema.width()),
                                            FeatureOrder::add,
                                            FeatureOrder::merge))
                            .of(schema);
            JavaRDD<Rows> blocks = known != null
                    ? cached.values()
                    : Stages.named(spark, READ, () -> Blocks.rehashed(cached.values(), order, seed, holdout));
            Survey survey = Stages.named(
                    spark,
                    "survey and sample the rows",
                    () -> Survey.of(examples, blocks, schema.width(), sampleLimit, type));
            Rows inProportion =
                    Stages.named(spark, "count the commonest rows", () -> CommonRows.inProportion(survey, blocks));
            Float unit = type == TaskType.CLASSIFICATION
                    ? SummedTable.unit(survey.sample()).orElse(null)
                    : null;
            if (unit != null) {
                Arrays.fill(survey.sample().heaviest, unit);
                Arrays.fill(inProportion.heaviest, unit);
            }
            return new TrainingRows(
                    spark,
                    schema,
                    order,
                    cached,
                    unit == null ? blocks : blocks.map(block -> SummedTable.counted(block, unit)),
                    survey,
                    inProportion,
                    holdout);
        } catch (Throwable failure) {
            cached.close();
            throw failure;
        }
    }

    /** All the rows under a scaling, for the global machine. */
    GlobalRows forGlobalMachine(Scaler scaler, double[] classWeights, long seed) {
        return survey.complete()
                ? GlobalRows.of(scaler.apply(survey.sample(), classWeights), seed)
                : SpreadRows.of(spark, blocks(), survey.rows(), scaler, classWeights, seed);
    }

    /** Sends each row to every region that holds it. */
    JavaPairRDD<Long, byte[]> route(Refinement.Counted counted, Shards shards) {
        return Stages.named(
                spark,
                "send the rows to their regions",
                () -> Routing.shuffle(
                        Routing.mapped(
                                Blocks.numbered(blocks(), survey.firstRows(blocks().getNumPartitions())),
                                counted.broadcast()),
                        counted.broadcast(),
                        counted.rows(),
                        shards));
    }

    @Override
    public void close() {
        cached.close();
    }
}
