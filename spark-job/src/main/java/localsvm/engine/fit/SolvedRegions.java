package localsvm.engine.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import localsvm.core.model.LabelledScores;
import localsvm.core.model.ModelHead;
import localsvm.core.model.RegionSummary;
import localsvm.core.tuning.HeldOut;
import localsvm.core.tuning.Planner;
import localsvm.engine.Lazy;
import localsvm.engine.Stages;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.rows.RoutedRows;
import localsvm.engine.rows.Shards;
import localsvm.engine.store.FittedModel;
import localsvm.engine.store.StoredRegion;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The solved regions, cached on the executors, and their reports. Closing it frees what the model does not need. */
final class SolvedRegions implements AutoCloseable {
    private final SparkSession spark;
    private final JavaRDD<StoredRegion> regions;
    private final Shards shards;
    private final Broadcast<ModelBroadcast> broadcast;
    private List<RegionReport> reports = List.of();
    private long resumed;
    private boolean usedByModel;

    private SolvedRegions(
            SparkSession spark, JavaRDD<StoredRegion> regions, Shards shards, Broadcast<ModelBroadcast> broadcast) {
        this.spark = spark;
        this.regions = regions;
        this.shards = shards;
        this.broadcast = broadcast;
    }

    /**
     * Tunes and solves every region.
     *
     * @param reported about how many validation rows report their scores, and half as many others do
     */
    static SolvedRegions train(
            TrainingRows data, Refinement.Counted counted, int maxRows, int reported, @Nullable Checkpoint checkpoint) {
        Shards shards = Shards.pack(
                Arrays.stream(counted.rows()).map(n -> Math.min(n, maxRows)).toArray(),
                data.schema().width(),
                data.spark().sparkContext().defaultParallelism());
        double reach = Long.MAX_VALUE * (reported / data.survey().distinctRows());
        RegionJob job = new RegionJob(
                counted.broadcast(),
                maxRows,
                (long) (reach / Planner.VALIDATION_SHARE),
                (long) (reach / 2),
                checkpoint);
        JavaRDD<StoredRegion> regions = data.route(counted, shards)
                .mapPartitionsWithIndex(
                        (shard, blocks) -> {
                            RoutedRows routed = new RoutedRows(blocks);
                            return Lazy.map(
                                    Arrays.stream(shards.regions(shard)).iterator(), id -> job.train(id, routed));
                        },
                        true);
        return new SolvedRegions(data.spark(), regions, shards, counted.broadcast()).run("tune and solve the regions");
    }

    /** Solves every region of the old model again, with the kernel and λ that it has. */
    static SolvedRegions refit(
            TrainingRows data, Refinement.Counted counted, FittedModel old, @Nullable Checkpoint checkpoint) {
        int maxRows = new Capacity(
                        data.spark(),
                        counted.plan().settings(),
                        data.schema().width(),
                        counted.plan().regions().count())
                .maxRows();
        RegionJob job = new RegionJob(counted.broadcast(), maxRows, -1, -1, checkpoint);
        Map<Integer, Integer> samples = old.head().regions().stream()
                .filter(RegionSummary::sampled)
                .collect(Collectors.toMap(RegionSummary::id, RegionSummary::distinctRows));
        JavaRDD<StoredRegion> regions = old.regions(data.spark())
                .zipPartitions(data.route(counted, old.shards()), (stored, blocks) -> {
                    RoutedRows routed = new RoutedRows(blocks);
                    return Lazy.map(stored, region -> job.refit(region, routed, samples.get(region.id)));
                });
        return new SolvedRegions(data.spark(), regions, old.shards(), counted.broadcast())
                .run("solve the regions under the old plan");
    }

    private SolvedRegions run(String stage) {
        regions.setName(Stages.PREFIX + "trained regions").persist(StorageLevel.MEMORY_AND_DISK());
        try {
            List<Tuple2<byte[], Boolean>> results = Stages.named(
                    spark,
                    stage,
                    () -> regions.map(region -> new Tuple2<>(region.report, region.resumed))
                            .collect());
            resumed = results.stream().filter(Tuple2::_2).count();
            reports = results.stream()
                    .map(result -> RegionReport.decode(result._1()))
                    .toList();
            return this;
        } catch (Throwable failure) {
            close();
            throw failure;
        }
    }

    /** How many regions came from the checkpoint. */
    long resumed() {
        return resumed;
    }

    List<RegionSummary> summaries() {
        return reports.stream().map(RegionReport::summary).toList();
    }

    LabelledScores heldOut(Function<RegionReport, HeldOut> part) {
        return HeldOut.compose(reports.stream().map(part).toList()).labelled();
    }

    /** The geometric mean of the regions' own scales, by coordinate. */
    double[] typicalScales(int width) {
        List<double[]> scales = reports.stream()
                .map(RegionReport::scales)
                .filter(own -> own.length > 0)
                .toList();
        double[] typical = new double[width];
        Arrays.setAll(
                typical,
                j -> Math.exp(
                        scales.stream().mapToDouble(own -> Math.log(own[j])).sum() / scales.size()));
        return typical;
    }

    FittedModel toModel(ModelHead head) {
        FittedModel model = FittedModel.trained(spark, head, regions, shards);
        usedByModel = model.usesExecutors();
        return model;
    }

    @Override
    public void close() {
        if (usedByModel) {
            // The driver's copy stays, since Spark needs it to rebuild a lost region.
            broadcast.unpersist(false);
        } else {
            regions.unpersist(false);
            broadcast.destroy();
        }
    }
}
