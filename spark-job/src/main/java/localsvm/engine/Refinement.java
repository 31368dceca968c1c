package localsvm.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.model.Plan;
import localsvm.core.region.Node;
import localsvm.core.region.Router;
import localsvm.core.settings.Catalog;
import localsvm.core.tuning.Planner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;

/**
 * Counts each region's real rows, and has the executors cut those that are too large. That mends what the sample
 * missed, and it is also how a large plan grows: each round multiplies the regions by up to a few hundred, so the driver
 * never needs more than its one sample.
 */
final class Refinement {
    private static final int MAX_ROUNDS = 8;

    /** A plan, as broadcast, and the rows of each of its regions. */
    record Counted(Plan plan, Broadcast<Shipment> shipped, long[] rows) {}

    private Refinement() {}

    static Counted count(SparkSession spark, Plan plan, JavaRDD<Rows> raw) {
        Broadcast<Shipment> shipped = Shipment.broadcast(spark, plan);
        return new Counted(
                plan,
                shipped,
                Stages.named(
                        spark,
                        "count the rows of each region",
                        () -> Routing.count(Routing.mapped(raw, shipped), shipped)));
    }

    static Counted run(SparkSession spark, Plan first, JavaRDD<Rows> raw, Survey survey) {
        if (survey.complete()) {
            long[] rows = new long[first.regions().count()];
            first.regions().router().addCounts(first.map(survey.sample()), rows);
            return new Counted(first, Shipment.broadcast(spark, first), rows);
        }
        Counted counted = count(spark, first, raw);
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Map<Integer, Node> subtrees = cutOversize(spark, counted, raw);
            if (subtrees.isEmpty()) {
                break;
            }
            counted.shipped().destroy();
            counted = count(
                    spark, counted.plan().withRegions(counted.plan().regions().grafted(subtrees)), raw);
        }
        return counted;
    }

    /** With a fixed number of regions, how many this one is still to become. */
    private static int share(Plan plan, int region) {
        int have = plan.regions().count();
        int wanted = plan.settings().get(Catalog.REGIONS);
        return wanted / have + (region < wanted % have ? 1 : 0);
    }

    private static Map<Integer, Node> cutOversize(SparkSession spark, Counted counted, JavaRDD<Rows> raw) {
        Plan plan = counted.plan();
        boolean fixed = plan.settings().has(Catalog.REGIONS);
        double splitAt = Capacity.splitAt(plan.settings());
        long[] sent = new long[counted.rows().length];
        Arrays.setAll(
                sent,
                region -> (fixed ? share(plan, region) > 1 : counted.rows()[region] > splitAt)
                        ? counted.rows()[region]
                        : -1);
        if (Arrays.stream(sent).allMatch(rows -> rows < 0)) {
            return Map.of();
        }
        Shards shards = Shards.pack(
                Arrays.stream(sent).map(rows -> Math.max(0, rows)).toArray(),
                1,
                spark.sparkContext().defaultParallelism());
        Broadcast<Shipment> shipped = counted.shipped();
        JavaPairRDD<Long, byte[]> routed = Stages.named(
                spark,
                "gather regions that are too large",
                () -> Routing.shuffle(Routing.mapped(raw, shipped), shipped, sent, shards));
        Map<Integer, Node> subtrees = new HashMap<>();
        Stages.named(
                        spark,
                        "cut regions that are too large",
                        () -> routed.mapPartitionsWithIndex(
                                        (shard, blocks) -> {
                                            Inbox inbox = new Inbox(blocks);
                                            Map<Integer, Node> cut = new HashMap<>();
                                            for (int region : shards.regions(shard)) {
                                                cut(shipped.value().plan(), region, inbox.buckets(region))
                                                        .ifPresent(node -> cut.put(region, node));
                                            }
                                            return List.of(Parcel.of(cut)).iterator();
                                        },
                                        true)
                                .collect())
                .forEach(parcel -> subtrees.putAll(parcel.open()));
        return subtrees;
    }

    /** Decides on the region's true distinct rows, so the result does not depend on how the counts were split. */
    private static Optional<Node> cut(Plan plan, int region, Iterator<Rows> buckets) {
        int width = plan.space().width();
        int limit = Survey.sampleLimit(width);
        List<Rows> parts = new ArrayList<>();
        for (int rows = 0;
                rows < limit && buckets.hasNext();
                rows += parts.get(parts.size() - 1).size()) {
            parts.add(buckets.next());
        }
        Rows sample = Rows.concat(width, parts).head(limit);
        double distinct = Survey.distinctRows(sample, limit);
        boolean fixed = plan.settings().has(Catalog.REGIONS);
        if (sample.size() == 0 || (!fixed && distinct <= Capacity.splitAt(plan.settings()))) {
            return Optional.empty();
        }
        Router router = plan.regions().router();
        double[] outside = IntStream.range(0, sample.size())
                .mapToDouble(i -> router.outside(region, sample.values, i * width))
                .toArray();
        long own = Arrays.stream(outside).filter(distance -> distance <= 0).count();
        int wanted = fixed ? share(plan, region) : Planner.regionsFor(plan.settings(), distinct * own / sample.size());
        double band = plan.regions().band(region);
        Node node = Planner.cutter(plan.settings(), plan.features())
                .cut(sample, outside, Planner.affordable(wanted, own, sample.size() == limit), band);
        return node.regions() > 1 || node.band() < band ? Optional.of(node) : Optional.empty();
    }
}
