package localsvm.engine.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Holdout;
import localsvm.core.data.Lazy;
import localsvm.core.global.GlobalLevel;
import localsvm.core.model.LabelledScores;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionSummary;
import localsvm.core.settings.Catalog;
import localsvm.core.tuning.HeldOut;
import localsvm.core.tuning.ScoreSample;
import localsvm.engine.Stages;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.rows.RoutedRows;
import localsvm.engine.rows.Shards;
import localsvm.engine.store.FittedModel;
import localsvm.engine.store.KeptRegions;
import localsvm.engine.store.StoredRegion;
import localsvm.transport.Cached;
import localsvm.transport.Shared;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The solved regions and their reports. Closing it frees what the model does not need. */
final class SolvedRegions implements AutoCloseable {
    /** Calibration reads at most this many held-out scores. */
    private static final int HELD_OUT_SCORES = 500_000;

    /** Rows with very many copies add at most this share to them. */
    private static final double COMMON_SHARE = 0.2;

    private final SparkSession spark;
    private final Shards shards;
    private final Shared<ModelBroadcast> broadcast;
    private KeptRegions regions = new KeptRegions.OnDriver(List.of());
    private @Nullable Cached<StoredRegion> cached;
    private List<RegionReport> reports = List.of();
    private long resumed;
    private boolean usedByModel;

    private SolvedRegions(SparkSession spark, Shards shards, Shared<ModelBroadcast> broadcast) {
        this.spark = spark;
        this.shards = shards;
        this.broadcast = broadcast;
    }

    /** Tunes and solves every region. */
    static SolvedRegions train(
            TrainingRows data,
            Refinement.Counted counted,
            @Nullable GlobalLevel forValidation,
            int maxRows,
            @Nullable Checkpoint checkpoint) {
        Shards shards = Shards.pack(
                Arrays.stream(counted.rows()).map(n -> Math.min(n, maxRows)).toArray(),
                data.schema().width(),
                data.spark().sparkContext().defaultParallelism());
        RegionJob job = new RegionJob(
                counted.broadcast(),
                // Spark frees it with the job's lineage, which may yet have to rebuild a region.
                forValidation == null ? null : Shared.of(data.spark(), forValidation),
                maxRows,
                reporting(data, counted.plan(), 1 / Holdout.VALIDATION_SHARE),
                // A noise level by row takes more rows to fit than a slope and biases do.
                reporting(data, counted.plan(), counted.plan().settings().has(Catalog.INTERVAL) ? 2 : 0.5),
                checkpoint);
        JavaRDD<StoredRegion> regions = data.route(counted, shards)
                .mapPartitionsWithIndex(
                        (shard, blocks) -> {
                            RoutedRows routed = new RoutedRows(blocks);
                            return Lazy.map(
                                    Arrays.stream(shards.regions(shard)).iterator(), id -> job.train(id, routed));
                        },
                        true);
        return new SolvedRegions(data.spark(), shards, counted.broadcast())
                .run(regions, counted, "tune and solve the regions");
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
        RegionJob job = new RegionJob(
                counted.broadcast(),
                null,
                maxRows,
                reporting(data, counted.plan(), 1 / Holdout.VALIDATION_SHARE),
                ScoreSample.NONE,
                checkpoint);
        Map<Integer, Integer> samples = old.head().regions().stream()
                .filter(RegionSummary::sampled)
                .collect(Collectors.toMap(RegionSummary::id, RegionSummary::distinctRows));
        JavaRDD<StoredRegion> regions = old.regions(data.spark())
                .zipPartitions(data.route(counted, old.shards()), (stored, blocks) -> {
                    RoutedRows routed = new RoutedRows(blocks);
                    return Lazy.map(stored, region -> job.refit(region, routed, samples.get(region.id)));
                });
        return new SolvedRegions(data.spark(), old.shards(), counted.broadcast())
                .run(regions, counted, "solve the regions under the old plan");
    }

    /** A sample of so many times as many rows as may report their scores. */
    private static ScoreSample reporting(TrainingRows data, Plan plan, double times) {
        double reported = Math.floorDiv(HELD_OUT_SCORES, Math.max(20, plan.classes()));
        return new ScoreSample(
                times * reported / data.survey().distinctRows(), data.survey().rows() / (COMMON_SHARE * reported));
    }

    private SolvedRegions run(JavaRDD<StoredRegion> solving, Refinement.Counted counted, String stage) {
        try {
            List<StoredRegion> results = Stages.named(
                    spark,
                    stage,
                    () -> FittedModel.fitsDriver(spark, expectedBytes(counted))
                            ? toDriver(solving)
                            : onExecutors(solving));
            resumed = results.stream().filter(region -> region.resumed).count();
            reports = results.stream()
                    .map(region -> RegionReport.decode(region.report))
                    .toList();
            return this;
        } catch (Throwable failure) {
            close();
            throw failure;
        }
    }

    /** Three floats for each cell, and some numbers for each row and output. */
    private static double expectedBytes(Refinement.Counted counted) {
        Plan plan = counted.plan();
        return Arrays.stream(counted.rows()).sum()
                * (3.0 * Float.BYTES * plan.space().width()
                        + Double.BYTES * (8 + 2 * plan.objective().outputs()));
    }

    private List<StoredRegion> toDriver(JavaRDD<StoredRegion> solving) {
        List<StoredRegion> all = Transport.collect(solving);
        regions = KeptRegions.OnDriver.of(
                all.stream()
                        .map(region -> new StoredRegion(region.id, region.machine, region.rows))
                        .toList(),
                shards);
        return all;
    }

    /** Returns the reports alone. Spark trains a lost region again, from input that may have changed, so each is checked from then on. */
    private List<StoredRegion> onExecutors(JavaRDD<StoredRegion> solving) {
        Cached<StoredRegion> kept = Cached.lasting(solving, Stages.PREFIX + "trained regions");
        cached = kept;
        List<Tuple2<StoredRegion, String>> results = Transport.collect(kept.values()
                .map(region -> new Tuple2<>(
                        new StoredRegion(
                                region.id, StoredRegion.NONE, StoredRegion.NONE, region.report, region.resumed),
                        region.checksum())));
        kept.releaseIfCheckpointed();
        Shared<List<String>> checksums =
                Shared.of(spark, results.stream().map(Tuple2::_2).toList());
        regions = new KeptRegions.OnExecutors(kept.values().map(region -> {
            if (!region.checksum().equals(checksums.value().get(region.id))) {
                throw new BadInputException(
                        "Part of the model was lost with an executor, and the training data has changed since the fit, so it cannot be rebuilt. Fit again, and save the model at once or set Spark's checkpoint folder.");
            }
            return region;
        }));
        return results.stream().map(Tuple2::_1).toList();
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
        FittedModel model = FittedModel.of(spark, head, regions, shards);
        usedByModel = model.usesExecutors();
        return model;
    }

    @Override
    public void close() {
        if (usedByModel) {
            // The driver's copy stays, since Spark needs it to rebuild a lost region.
            broadcast.unpersist();
        } else {
            if (cached != null) {
                cached.close();
            }
            broadcast.destroy();
        }
    }
}
