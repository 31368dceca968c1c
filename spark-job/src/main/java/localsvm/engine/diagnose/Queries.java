package localsvm.engine.diagnose;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Lazy;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.data.Rows;
import localsvm.core.data.TaskType;
import localsvm.core.format.RegionCodec;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.fit.GlobalResponse;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.kernel.KernelMatrix;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionSummary;
import localsvm.core.region.Router;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.tuning.GlobalFit;
import localsvm.engine.Stages;
import localsvm.engine.TaskMemory;
import localsvm.engine.rows.Blocks;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.rows.RoutedRows;
import localsvm.engine.rows.Routing;
import localsvm.engine.rows.SpreadRows;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Shared;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.Tuple2;

/** Rows that a diagnostic is asked about, sent to their regions with their position from 0 in place of a hash. */
final class Queries {
    private Queries() {}

    /** The work for one region that got queries. */
    interface RegionWork extends Serializable {
        Iterator<Row> run(Plan plan, int region, LocalMachine machine, Rows rows, Iterator<Rows> queries);
    }

    /** Refuses a model without its training rows, or with a region whose matrices would not fit a task. */
    static void requireRows(FittedModel model, SparkSession spark, String command) {
        Settings settings = model.head().settings();
        if (!settings.keepsRows()) {
            throw new BadInputException(Message.of(
                    command + " needs the training rows, and this model was trained with ",
                    settings.compact() ? Catalog.COMPACT.option() : Message.of(Catalog.KEEP_ROWS.option(), " false"),
                    ". Train it again without that, for a full model."));
        }
        tooLarge(model, spark).ifPresent(why -> {
            throw new BadInputException(Message.of(command + " ", why));
        });
    }

    /** An exact region is linearised with its kernel matrix in float and a factor of it in double. */
    static Optional<Message> tooLarge(FittedModel model, SparkSession spark) {
        ModelHead head = model.head();
        int rows = head.regions().stream()
                .mapToInt(RegionSummary::distinctRows)
                .max()
                .orElse(0);
        double needed =
                KernelMatrix.bytes(rows) * (head.plan().objective().loss().smooth() ? 3 : 1);
        double available = TaskMemory.bytes(spark, head.regions().size());
        return head.settings().landmarks() > 0 || needed <= available
                ? Optional.empty()
                : Optional.of(Message.of(
                        String.format(
                                Locale.ROOT,
                                "needs %,.0f MB for a region of %,d rows, but a task has %,.0f MB. Raise %s, or train with a lower ",
                                needed / 0x1p20,
                                rows,
                                available / 0x1p20,
                                TaskMemory.setting(spark)),
                        Catalog.REGION_SIZE.option(),
                        "."));
    }

    /** @param labelled each row's features and a number that travels as its label */
    static JavaRDD<Row> run(
            FittedModel model,
            SparkSession spark,
            JavaPairRDD<Tuple2<double[], Double>, Long> labelled,
            RegionWork work) {
        Shared<ModelBroadcast> broadcast = model.broadcast(spark);
        int width = model.head().plan().features().schema().width();
        JavaRDD<Rows> mapped =
                labelled.mapPartitions(rows -> Lazy.map(Lazy.batches(rows, Blocks.rowsPerBlock(width)), batch -> {
                    Plan plan = broadcast.value().plan();
                    Rows block = new Rows(batch.size(), width);
                    for (int i = 0; i < batch.size(); i++) {
                        ComposedPredictor.check(plan, batch.get(i)._1()._1());
                        block.set(i, batch.get(i)._1()._1(), batch.get(i)._1()._2(), 1, 0);
                        block.hash[i] = batch.get(i)._2();
                    }
                    return plan.features().apply(block);
                }));
        JavaPairRDD<Long, byte[]> routed = Routing.shuffle(
                mapped, broadcast, new long[model.head().regions().size()], model.shards());
        return model.regions(spark).zipPartitions(routed, (regions, blocks) -> {
            Plan plan = broadcast.value().plan();
            RoutedRows routedRows = new RoutedRows(blocks);
            return Lazy.flatMap(regions, region -> {
                Iterator<Rows> queries = routedRows.blocks(region.id);
                return queries.hasNext()
                        ? work.run(
                                plan,
                                region.id,
                                RegionCodec.machine(region.machine, plan.space()),
                                RegionCodec.rows(region.rows),
                                queries)
                        : Collections.emptyIterator();
            });
        });
    }

    /** Asks the global machine something about  its training rows. */
    static <T> T withGlobal(
            FittedModel model, SparkSession spark, GlobalLevel global, Function<GlobalResponse, T> work) {
        try (GlobalRows all = globalRows(model, spark, global)) {
            return work.apply(new GlobalResponse(
                    global.machine(), GlobalFit.targets(model.head().plan().objective()), all));
        }
    }

    /** The stored training rows, each taken from the region that owns it. */
    static GlobalRows globalRows(FittedModel model, SparkSession spark, GlobalLevel global) {
        Plan plan = model.head().plan();
        Shared<ModelBroadcast> broadcast = model.broadcast(spark);
        JavaRDD<Rows> scaled = model.regions(spark).map(region -> {
            Rows rows = RegionCodec.rows(region.rows);
            Router router = broadcast.value().plan().regions().router();
            Rows owned = rows.filter(i -> router.home(rows.values, i * rows.width) == region.id);
            Rows unmapped =
                    owned.blank(broadcast.value().plan().features().schema().width(), 1, 0);
            Arrays.setAll(unmapped.values, k -> owned.scaled[k]);
            return unmapped;
        });
        return SpreadRows.of(
                spark,
                scaled,
                model.head().rows(),
                plan.features().schema().width(),
                new double[0],
                global.machine().folds().seed());
    }

    /** Calls {@code each} for every query row, lazily. */
    static Iterator<Row> forEach(Iterator<Rows> queries, BiFunction<Rows, Integer, List<Row>> each) {
        return Lazy.flatMap(
                queries,
                block -> Lazy.flatMap(IntStream.range(0, block.size()).iterator(), i -> {
                    Stages.checkCancelled();
                    return each.apply(block, i).iterator();
                }));
    }

    /** A label as the training data spelled it: a class's name, or the number. */
    static Object label(List<String> classes, double label) {
        return classes.isEmpty() ? (Object) label : classes.get((int) label);
    }

    static DataType labelType(ModelHead head) {
        return head.task() == TaskType.CLASSIFICATION ? DataTypes.StringType : DataTypes.DoubleType;
    }

    static void checkTop(int top) {
        if (top < 1 || top > 100_000) {
            throw new BadInputException(
                    Message.of(OptionName.TOP, " cannot be " + top + ". It takes a whole number from 1 to 100000."));
        }
    }
}
