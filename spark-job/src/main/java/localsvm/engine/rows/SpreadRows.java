package localsvm.engine.rows;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Lazy;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.features.Scaler;
import localsvm.core.format.RegionCodec;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.fit.Design;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.global.fit.RowSum;
import localsvm.core.global.fit.Target;
import localsvm.engine.Stages;
import localsvm.transport.Cached;
import localsvm.transport.Shared;
import localsvm.transport.Transport;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/**
 * Scaled training rows on the executors, for the global machine. They are dealt by the hash of their features into a
 * number of partitions that depends on the data alone, and every sum runs in a fixed order, so the machine is the same
 * however the input was split.
 */
public final class SpreadRows implements GlobalRows {
    private static final long CELLS_PER_PARTITION = 1 << 21;

    /** Fewer cells than this are solved on the driver, where a pass costs less than a Spark job does. */
    private static final long DRIVER_CELLS = 1 << 22;

    private static final int FAN_IN = 8;
    private static final String STAGE = "solve the global machine";

    private final SparkSession spark;
    private final JavaRDD<Rows> partitions;
    private final long seed;
    private final double[] totals;
    private final List<Runnable> cleanUp = new ArrayList<>();

    private SpreadRows(SparkSession spark, JavaRDD<Rows> partitions, long seed) {
        this.spark = spark;
        this.partitions = partitions;
        this.seed = seed;
        totals = sum(partitions.map(rows -> new double[][] {{(double) rows.totalCopies(), rows.totalWeight()}}))[0];
    }

    /**
     * Takes blocks of scaled rows.
     *
     * @param rows how many input rows they stand for
     * @param classWeights applied once equal rows are merged; empty if the rows have theirs
     */
    public static GlobalRows of(
            SparkSession spark, JavaRDD<Rows> scaled, long rows, int width, double[] classWeights, long seed) {
        return Stages.named(spark, "gather the rows for the global machine", () -> {
            JavaRDD<Rows> merged = scaled.map(block -> {
                Rows kept = block.filter(i -> block.weight[i] > 0);
                Arrays.fill(kept.ids, Rows.NO_IDS);
                return kept.merged();
            });
            if (rows * width <= DRIVER_CELLS) {
                return GlobalRows.of(
                        joined(
                                Transport.collect(merged.map(RegionCodec::encode))
                                        .iterator(),
                                width,
                                classWeights),
                        seed);
            }
            int count = Math.toIntExact(rows * width / CELLS_PER_PARTITION + 1) / 2 * 2;
            JavaRDD<Rows> dealt = merged.flatMapToPair(block -> deal(block, count, seed))
                    .partitionBy(new HashPartitioner(count))
                    .values()
                    .mapPartitions(
                            parts -> List.of(joined(parts, width, classWeights)).iterator());
            return new SpreadRows(spark, dealt, seed);
        });
    }

    /** The same from raw blocks, under a plan's scaling. */
    public static GlobalRows of(
            SparkSession spark, JavaRDD<Rows> raw, long rows, Scaler scaler, double[] classWeights, long seed) {
        Shared<Scaler> sent = Shared.of(spark, scaler);
        return of(spark, raw.map(block -> sent.value().apply(block)), rows, scaler.source().length, classWeights, seed);
    }

    private static Iterator<Tuple2<Integer, byte[]>> deal(Rows block, int count, long seed) {
        float[] narrow = Stats.narrowed(block.values);
        Map<Integer, IntStream.Builder> members = new TreeMap<>();
        for (int i = 0; i < block.size(); i++) {
            long key = CrossFitting.key(seed, narrow, i * block.width, block.width);
            members.computeIfAbsent((int) (key / CrossFitting.FOLDS % count), partition -> IntStream.builder())
                    .add(i);
        }
        return Lazy.map(
                members.entrySet().iterator(),
                entry -> new Tuple2<>(
                        entry.getKey(),
                        RegionCodec.forTraining(
                                block.select(entry.getValue().build().toArray()))));
    }

    private static Rows joined(Iterator<byte[]> parts, int width, double[] classWeights) {
        List<Rows> blocks = new ArrayList<>();
        parts.forEachRemaining(part -> blocks.add(RegionCodec.rows(part)));
        return Rows.concat(width, blocks).merged().weighByClass(classWeights);
    }

    @Override
    public long copies() {
        return (long) totals[0];
    }

    @Override
    public double weight() {
        return totals[1];
    }

    @Override
    public CrossFitting folds() {
        long salt = seed;
        JavaRDD<Map<Long, Long>> frequent =
                partitions.map(rows -> GlobalRows.mostFrequent(GlobalRows.frequent(rows, rows.cases(), salt)));
        return GlobalRows.folds(
                seed,
                Stages.named(
                        spark,
                        "find the frequent rows",
                        () -> Transport.reduce(frequent, (left, right) -> {
                            Map<Long, Long> both = new HashMap<>(left);
                            both.putAll(right);
                            return GlobalRows.mostFrequent(both);
                        })));
    }

    @Override
    public GlobalRows forPlanning(Holdout holdout) {
        return Stages.named(spark, STAGE, () -> new SpreadRows(spark, partitions.map(holdout::forPlanning), seed));
    }

    /** What every pass shares. */
    private record Problem(List<AdditiveKernel> kernels, List<Target> targets, CrossFitting folds)
            implements Serializable {}

    @Override
    public RowSum.Source source(List<AdditiveKernel> kernels, List<Target> targets, CrossFitting folds) {
        Shared<Problem> problem = Shared.of(spark, new Problem(kernels, targets, folds));
        Cached<Design[]> designs = Stages.named(
                spark,
                STAGE,
                () -> Cached.inMemory(
                        partitions.map(rows -> {
                            Problem shared = problem.value();
                            return GlobalRows.designs(rows, shared.folds()).stream()
                                    .map(design -> design.preparedFor(shared.kernels()))
                                    .toArray(Design[]::new);
                        }),
                        Stages.PREFIX + "rows of the global machine"));
        cleanUp.add(designs::close);
        cleanUp.add(problem::destroy);
        return passes -> Stages.named(spark, STAGE, () -> {
            Shared<List<RowSum>> asked = Shared.of(spark, List.<RowSum>copyOf(passes));
            try {
                return List.of(sum(designs.values().map(blocks -> {
                    Problem shared = problem.value();
                    return asked.value().stream()
                            .map(pass -> {
                                Stages.checkCancelled();
                                return pass.sums(shared.kernels(), shared.targets(), List.of(blocks));
                            })
                            .toArray(double[][]::new);
                })));
            } finally {
                asked.destroy();
            }
        });
    }

    /** Adds up one value per partition, in a tree whose shape depends on their number alone. */
    private static double[][] sum(JavaRDD<double[][]> parts) {
        JavaRDD<double[][]> fewer = parts;
        while (fewer.getNumPartitions() > FAN_IN) {
            fewer = Shards.inRuns(fewer, (fewer.getNumPartitions() + FAN_IN - 1) / FAN_IN)
                    .mapPartitions(run ->
                            run.hasNext() ? List.<double[][]>of(total(run)).iterator() : Collections.emptyIterator());
        }
        return total(Transport.collect(fewer).iterator());
    }

    private static double[][] total(Iterator<double[][]> parts) {
        double[][] total = parts.next();
        parts.forEachRemaining(part -> {
            for (int pass = 0; pass < total.length; pass++) {
                for (int k = 0; k < total[pass].length; k++) {
                    total[pass][k] += part[pass][k];
                }
            }
        });
        return total;
    }

    @Override
    public void close() {
        cleanUp.forEach(Runnable::run);
    }
}
