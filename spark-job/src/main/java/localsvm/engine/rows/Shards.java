package localsvm.engine.rows;

import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.data.Lazy;
import localsvm.core.data.Stats;
import localsvm.transport.Transport;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * Runs of consecutive regions, one run to a task and to a saved file. It partitions keys that hold a region in their high
 * bits, so that sorting a partition brings each region's blocks together.
 */
public final class Shards extends Partitioner {
    private static final long serialVersionUID = 1L;
    private static final int MAX_REGIONS = 32;
    private static final double MAX_BYTES = 64 << 20;
    /** Several tasks per core let the scheduler even out costs that the estimate misses. */
    private static final int TASKS_PER_CORE = 6;

    /** Shard s holds the regions from starts[s] up to starts[s + 1]. */
    private final int[] starts;

    private Shards(int[] starts) {
        this.starts = starts;
    }

    public static Shards ofSizes(int[] regionsPerShard) {
        int[] starts = new int[regionsPerShard.length + 1];
        for (int shard = 0; shard < regionsPerShard.length; shard++) {
            starts[shard + 1] = starts[shard] + regionsPerShard[shard];
        }
        return new Shards(starts);
    }

    /** Packs regions by their expected cost, which grows with the square of their rows. */
    public static Shards pack(long[] rows, int width, int cores) {
        double[] cost =
                Arrays.stream(rows).mapToDouble(n -> (n + 100.0) * (n + 100.0)).toArray();
        double budget = Stats.sum(cost) / Math.max(TASKS_PER_CORE * cores, rows.length / (0.75 * MAX_REGIONS));
        IntStream.Builder starts = IntStream.builder().add(0);
        int first = 0;
        double spent = 0;
        double bytes = 0;
        for (int region = 0; region < rows.length; region++) {
            double size = (double) rows[region] * width * Float.BYTES;
            if (region > first
                    && (spent + cost[region] / 2 > budget
                            || region - first == MAX_REGIONS
                            || bytes + size > MAX_BYTES)) {
                starts.add(region);
                first = region;
                spent = 0;
                bytes = 0;
            }
            spent += cost[region];
            bytes += size;
        }
        return new Shards(starts.add(rows.length).build().toArray());
    }

    /** The values in fewer partitions, each a run of consecutive old ones in their order. */
    public static <T> JavaRDD<T> inRuns(JavaRDD<T> parts, int count) {
        int[] runs = new int[count];
        Arrays.fill(runs, (parts.getNumPartitions() + count - 1) / count);
        return JavaPairRDD.fromJavaRDD(parts.mapPartitionsWithIndex(
                        (partition, values) ->
                                Lazy.map(values, value -> new Tuple2<>(key(partition, 0), Transport.pack(value))),
                        false))
                .repartitionAndSortWithinPartitions(ofSizes(runs))
                .values()
                .map(Transport::<T>open);
    }

    public static long key(int region, int bucket) {
        return (long) region << Integer.SIZE | bucket;
    }

    static int region(long key) {
        return (int) (key >> Integer.SIZE);
    }

    public int first(int shard) {
        return starts[shard];
    }

    public int[] regions(int shard) {
        return IntStream.range(starts[shard], starts[shard + 1]).toArray();
    }

    public int shardOf(int region) {
        int found = Arrays.binarySearch(starts, region);
        return found >= 0 ? found : -found - 2;
    }

    @Override
    public int numPartitions() {
        return starts.length - 1;
    }

    @Override
    public int getPartition(Object key) {
        return shardOf(region((Long) key));
    }
}
