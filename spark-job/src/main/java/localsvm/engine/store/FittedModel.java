package localsvm.engine.store;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import localsvm.core.data.BadInputException;
import localsvm.core.model.Calibration;
import localsvm.core.model.ModelHead;
import localsvm.core.model.RegionSummary;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.engine.Stages;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.rows.Shards;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A model on Spark. The driver holds its head. Its training rows stay on the executors or in its saved files, and so do
 * its machines unless they are small enough to broadcast.
 */
public final class FittedModel implements Serializable {
    /** The Spark property that sets how large a model's machines may be and still be broadcast. */
    public static final String BROADCAST_LIMIT = "spark.localsvm.broadcastLimit";

    private static final long serialVersionUID = 1L;

    private final ModelHead head;
    private final Shards shards;
    private final @Nullable List<byte[]> machines;
    private final transient @Nullable Function<SparkSession, JavaRDD<StoredRegion>> source;
    private transient volatile @Nullable ModelBroadcast modelBroadcast;
    private transient @Nullable Tuple2<SparkContext, Broadcast<ModelBroadcast>> broadcast;

    FittedModel(
            ModelHead head,
            Shards shards,
            @Nullable List<byte[]> machines,
            @Nullable Function<SparkSession, JavaRDD<StoredRegion>> source) {
        this.head = head;
        this.shards = shards;
        this.machines = machines;
        this.source = source;
    }

    public static FittedModel trained(
            SparkSession spark, ModelHead head, JavaRDD<StoredRegion> regions, Shards shards) {
        List<byte[]> machines = small(spark, head)
                ? List.copyOf(Stages.named(
                        spark,
                        "collect the machines",
                        () -> regions.map(region -> region.machine).collect()))
                : null;
        boolean usesExecutors = machines == null || head.settings().get(Catalog.KEEP_ROWS);
        return new FittedModel(head, shards, machines, usesExecutors ? session -> regions : null);
    }

    /** By default, an eighth of the driver's heap or an executor's, and at most 512 MB. */
    static boolean small(SparkSession spark, ModelHead head) {
        SparkContext context = spark.sparkContext();
        long executorHeap =
                context.isLocal() ? Long.MAX_VALUE : context.getConf().getSizeAsMb("spark.executor.memory", "1g") << 20;
        long byDefault =
                Math.min(512L << 20, Math.min(executorHeap, Runtime.getRuntime().maxMemory()) / 8);
        String given = spark.conf().get(BROADCAST_LIMIT, Long.toString(byDefault));
        try {
            return head.regions().stream()
                            .mapToLong(RegionSummary::machineBytes)
                            .sum()
                    < JavaUtils.byteStringAsBytes(given);
        } catch (NumberFormatException e) {
            throw new BadInputException(BROADCAST_LIMIT + " cannot be '" + given + "'. Give a size such as 200m.", e);
        }
    }

    public ModelHead head() {
        return head;
    }

    /** The same machines under other settings, such as new thresholds. */
    public FittedModel withSettings(Settings settings) {
        return settings.equals(head.settings())
                ? this
                : new FittedModel(head.withPlan(head.plan().withSettings(settings)), shards, machines, source);
    }

    public FittedModel withCalibration(Calibration calibration) {
        return new FittedModel(head.withCalibration(calibration), shards, machines, source);
    }

    public boolean distributed() {
        return machines == null;
    }

    public boolean usesExecutors() {
        return source != null;
    }

    public Shards shards() {
        return shards;
    }

    /** The regions, one partition per shard, in order. */
    public JavaRDD<StoredRegion> regions(SparkSession spark) {
        if (source != null) {
            return source.apply(spark);
        }
        if (machines == null || head.settings().get(Catalog.KEEP_ROWS)) {
            throw new BadInputException(
                    "This copy of the model was serialised without what it keeps on the executors. Use the original, or load the saved model.");
        }
        List<StoredRegion[]> byShard = IntStream.range(0, shards.numPartitions())
                .mapToObj(shard -> Arrays.stream(shards.regions(shard))
                        .mapToObj(id ->
                                new StoredRegion(id, machines.get(id), StoredRegion.NONE, StoredRegion.NONE, false))
                        .toArray(StoredRegion[]::new))
                .toList();
        return Stages.context(spark)
                .parallelize(byShard, byShard.size())
                .flatMap(shard -> Arrays.asList(shard).iterator());
    }

    private ModelBroadcast modelBroadcast() {
        ModelBroadcast packed = modelBroadcast;
        if (packed == null) {
            packed = new ModelBroadcast(head.plan(), machines == null ? List.of() : machines);
            modelBroadcast = packed;
        }
        return packed;
    }

    /** The plan, with the machines if the model is small. It is broadcast once, and freed with the model. */
    public synchronized Broadcast<ModelBroadcast> broadcast(SparkSession spark) {
        if (broadcast == null || !broadcast._1().equals(spark.sparkContext())) {
            broadcast = new Tuple2<>(spark.sparkContext(), Stages.context(spark).broadcast(modelBroadcast()));
        }
        return broadcast._2();
    }

    /** One row's scores, on the driver. */
    public double[] scores(double[] features) {
        if (distributed()) {
            throw new BadInputException(
                    "This model is too large to score single rows on the driver. Use transform, or raise "
                            + BROADCAST_LIMIT + ".");
        }
        return modelBroadcast().predictor().scores(features);
    }
}
