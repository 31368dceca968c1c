package localsvm.engine.rows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import localsvm.core.data.Lazy;
import localsvm.core.data.Rows;
import localsvm.core.format.RegionCodec;
import localsvm.core.region.Regions;
import localsvm.transport.Shared;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Sends rows to the regions that hold them. Rows travel as one packed block per region and source block. */
public final class Routing {
    /** A region's rows are dealt by hash into buckets of about this many, so that a task can merge one at a time. */
    private static final int BUCKET_ROWS = 20_000;

    /** Wide rows come fewer to a bucket. */
    private static final int BUCKET_CELLS = 1 << 22;

    private Routing() {}

    /** Raw blocks as the regions see them, without rows of no weight, and merged. */
    public static JavaRDD<Rows> mapped(JavaRDD<Rows> raw, Shared<ModelBroadcast> plan) {
        return raw.map(block -> {
            Rows mapped = plan.value().plan().map(block);
            return (Arrays.stream(mapped.weight).allMatch(weight -> weight > 0)
                            ? mapped
                            : mapped.filter(i -> mapped.weight[i] > 0))
                    .merged();
        });
    }

    /** The rows of each region. Equal rows in different blocks count apart, so it is at least the distinct rows. */
    public static long[] count(JavaRDD<Rows> mapped, Shared<ModelBroadcast> plan) {
        JavaRDD<long[]> parts = mapped.mapPartitions(blocks -> {
            Regions regions = plan.value().plan().regions();
            long[] counts = new long[regions.count()];
            blocks.forEachRemaining(block -> regions.router().addCounts(block, counts));
            return List.of(counts).iterator();
        });
        return Transport.reduce(parts, (left, right) -> {
            Arrays.setAll(left, region -> left[region] + right[region]);
            return left;
        });
    }

    /**
     * Shuffles the rows to their regions' shards, sorted by region and then by bucket.
     *
     * @param expected about how many rows each region gets; a region with a negative number gets none
     */
    public static JavaPairRDD<Long, byte[]> shuffle(
            JavaRDD<Rows> mapped, Shared<ModelBroadcast> plan, long[] expected, Shards shards) {
        // Most regions have one bucket, so listing only the others keeps the tasks small.
        Map<Integer, Integer> buckets = new HashMap<>();
        BitSet skipped = new BitSet();
        int bucketRows = bucketRows(plan.value().plan().space().width());
        for (int region = 0; region < expected.length; region++) {
            skipped.set(region, expected[region] < 0);
            if (expected[region] > bucketRows) {
                buckets.put(region, (int) (expected[region] / bucketRows + 1));
            }
        }
        return mapped.flatMapToPair(block -> Lazy.flatMap(
                        plan.value().plan().regions().router().group(block).entrySet().stream()
                                .filter(group -> !skipped.get(group.getKey()))
                                .iterator(),
                        group ->
                                deal(block, group.getKey(), group.getValue(), buckets.getOrDefault(group.getKey(), 1))))
                .repartitionAndSortWithinPartitions(shards);
    }

    private static int bucketRows(int width) {
        return Math.min(BUCKET_ROWS, BUCKET_CELLS / width);
    }

    /** The members are in hash order, so each bucket is a run of them. */
    private static Iterator<Tuple2<Long, byte[]>> deal(Rows block, int region, int[] members, int buckets) {
        List<Tuple2<Long, byte[]>> dealt = new ArrayList<>();
        long span = Long.MAX_VALUE / buckets;
        int start = 0;
        for (int end = 1; end <= members.length; end++) {
            long bucket = block.hash[members[start]] / span;
            if (end == members.length || block.hash[members[end]] / span != bucket) {
                dealt.add(new Tuple2<>(
                        Shards.key(region, (int) bucket),
                        RegionCodec.forTraining(block.select(Arrays.copyOfRange(members, start, end)))));
                start = end;
            }
        }
        return dealt.iterator();
    }
}
