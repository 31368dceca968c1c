package localsvm.engine.store;

import java.io.Serializable;
import java.util.List;
import localsvm.core.data.BadInputException;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Validation;
import localsvm.core.settings.Settings;
import localsvm.engine.Stages;
import localsvm.engine.TaskMemory;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.rows.Shards;
import localsvm.transport.Shared;
import localsvm.transport.Transport;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.network.util.JavaUtils;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A model on Spark. The driver holds its head. A small model's regions are on the driver too. A large one's training rows stay
 * on the executors, and so do its machines unless they are small enough to broadcast.
 */
public final class FittedModel implements Serializable {
    /** The Spark property that sets how large a model's machines may be and still be broadcast. */
    public static final String BROADCAST_LIMIT = "spark.localsvm.broadcastLimit";

    private static final long serialVersionUID = 1L;

    private final ModelHead head;
    private final Shards shards;
    private final @Nullable List<byte[]> machines;
    private final transient @Nullable KeptRegions source;
    private transient volatile @Nullable ModelBroadcast modelBroadcast;
    private transient @Nullable Tuple2<SparkContext, Shared<ModelBroadcast>> broadcast;

    private FittedModel(ModelHead head, Shards shards, @Nullable List<byte[]> machines, @Nullable KeptRegions source) {
        this.head = head;
        this.shards = shards;
        this.machines = machines;
        this.source = source;
    }

    public static FittedModel of(SparkSession spark, ModelHead head, KeptRegions regions, Shards shards) {
        if (head.machineBytes() >= broadcastLimit(spark)) {
            return new FittedModel(head, shards, null, regions);
        }
        List<byte[]> machines = regions instanceof KeptRegions.OnDriver held
                ? held.shards().stream()
                        .flatMap(List::stream)
                        .map(region -> region.machine)
                        .toList()
                : Stages.named(
                        spark,
                        "collect the machines",
                        () -> Transport.collect(regions.rdd(spark).map(region -> region.machine)));
        return new FittedModel(head, shards, machines, head.settings().keepsRows() ? regions : null);
    }

    /** Whether regions of so many bytes are kept on the driver. */
    public static boolean fitsDriver(SparkSession spark, double bytes) {
        return bytes < Math.min(KeptRegions.MAX_DRIVER_BYTES, broadcastLimit(spark));
    }

    /** By default, an eighth of the driver's heap or an executor's, and at most 512 MB. */
    private static long broadcastLimit(SparkSession spark) {
        long byDefault = Math.min(
                512L << 20,
                Math.min(TaskMemory.heap(spark), Runtime.getRuntime().maxMemory()) / 8);
        String given = spark.conf().get(BROADCAST_LIMIT, Long.toString(byDefault));
        try {
            return JavaUtils.byteStringAsBytes(given);
        } catch (NumberFormatException e) {
            throw new BadInputException(BROADCAST_LIMIT + " cannot be '" + given + "'. Give a size such as 200m.", e);
        }
    }

    public ModelHead head() {
        return head;
    }

    /** The same machines under settings that differ in their thresholds at most. */
    public FittedModel withThresholds(Settings settings) {
        if (settings.equals(head.settings())) {
            return this;
        }
        ModelHead changed = head.withPlan(head.plan().withSettings(settings));
        Validation validation = head.validation();
        return withHead(validation == null ? changed : changed.withValidation(validation.withoutCertificates()));
    }

    /** The same machines under another calibration, or with more known about them. */
    public FittedModel withHead(ModelHead newHead) {
        return new FittedModel(newHead, shards, machines, source);
    }

    public boolean distributed() {
        return machines == null;
    }

    public boolean usesExecutors() {
        return source instanceof KeptRegions.OnExecutors;
    }

    public Shards shards() {
        return shards;
    }

    /** The regions, one partition per shard, in order. */
    public JavaRDD<StoredRegion> regions(SparkSession spark) {
        return kept().rdd(spark);
    }

    KeptRegions kept() {
        if (source != null) {
            return source;
        }
        if (machines == null || head.settings().keepsRows()) {
            throw new BadInputException(
                    "This copy of the model was serialised without what it keeps on the executors. Use the original, or load the saved model.");
        }
        return KeptRegions.OnDriver.ofMachines(machines, shards);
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
    public synchronized Shared<ModelBroadcast> broadcast(SparkSession spark) {
        if (broadcast == null || !broadcast._1().equals(spark.sparkContext())) {
            broadcast = new Tuple2<>(spark.sparkContext(), Shared.of(spark, modelBroadcast()));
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
