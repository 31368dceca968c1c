package localsvm.engine.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.model.Plan;
import localsvm.core.region.Node;
import localsvm.core.region.Router;
import localsvm.core.settings.Catalog;
import localsvm.core.tuning.Planner;
import localsvm.engine.Stages;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.rows.RoutedRows;
import localsvm.engine.rows.Routing;
import localsvm.engine.rows.Shards;
import localsvm.engine.rows.Survey;
import localsvm.transport.Shared;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;

/**
 * Counts each region's real rows, and has the executors cut those that are too large. That mends what the sample
 * missed, and it is also how a large plan grows: each round multiplies the regions by up to a few hundred, so the driver
 * never needs more than its one sample.
 */
final class Refinement {
    private static final int MAX_ROUNDS = 8;
    private static final double SURE_STANDARD_ERRORS = 6;
    /** In place of a share: as many regions as the region's rows call for. */
    private static final int BY_SIZE = 0;

    /** A plan, as broadcast, and about how many rows each of its regions has. */
    record Counted(Plan plan, Shared<ModelBroadcast> broadcast, long[] rows) {}

    private Refinement() {}

    static Counted count(SparkSession spark, Plan plan, JavaRDD<Rows> raw) {
        Shared<ModelBroadcast> broadcast = ModelBroadcast.broadcast(spark, plan);
        return new Counted(
                plan,
                broadcast,
                Stages.named(
                        spark,
                        "count the rows of each region",
                        () -> Routing.count(Routing.mapped(raw, broadcast), broadcast)));
    }

    static Counted run(SparkSession spark, Planner.Planned planned, JavaRDD<Rows> raw, Survey survey) {
        Plan first = planned.plan();
        long[] estimated = estimate(planned, survey);
        if (survey.complete() || surelyFit(first, estimated, survey)) {
            return new Counted(first, ModelBroadcast.broadcast(spark, first), estimated);
        }
        Counted counted = count(spark, first, raw);
        BitSet settled = new BitSet();
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Plan plan = counted.plan();
            Map<Integer, Integer> asked =
                    plan.settings().has(Catalog.REGIONS) ? shares(plan, settled) : oversize(counted, settled);
            if (asked.isEmpty()) {
                break;
            }
            Map<Integer, Node> subtrees = cutAll(spark, counted, raw, asked);
            settled = settledAfter(plan, settled, asked, subtrees);
            if (!subtrees.isEmpty()) {
                counted.broadcast().destroy();
                counted = count(spark, plan.withRegions(plan.regions().grafted(subtrees)), raw);
            }
        }
        return counted;
    }

    /** Each region's distinct rows, from those that it has in the sample. */
    private static long[] estimate(Planner.Planned planned, Survey survey) {
        Plan plan = planned.plan();
        // The plan's sample lacks the classes of weight 0, whose rows are routed all the same.
        Rows mapped = planned.sample().size() == survey.sample().size() ? planned.sample() : plan.map(survey.sample());
        long[] rows = new long[plan.regions().count()];
        plan.regions().router().addCounts(mapped, rows);
        return Arrays.stream(rows)
                .map(count -> Math.round(count * rowsPerSampled(survey)))
                .toArray();
    }

    private static double rowsPerSampled(Survey survey) {
        return survey.distinctRows() / survey.sample().size();
    }

    /** Whether the sample shows beyond doubt that no region is too large, which spares a pass over the rows. */
    private static boolean surelyFit(Plan plan, long[] estimated, Survey survey) {
        double splitAt = Capacity.splitAt(plan.settings());
        return !plan.settings().has(Catalog.REGIONS)
                && Arrays.stream(estimated)
                        .allMatch(rows ->
                                rows + SURE_STANDARD_ERRORS * Math.sqrt(splitAt * rowsPerSampled(survey)) < splitAt);
    }

    /** With a fixed number of regions: those still to be cut, and how many each is to become. */
    private static Map<Integer, Integer> shares(Plan plan, BitSet settled) {
        int[] open = IntStream.range(0, plan.regions().count())
                .filter(region -> !settled.get(region))
                .toArray();
        int missing = plan.settings().get(Catalog.REGIONS) - plan.regions().count();
        Map<Integer, Integer> shares = new HashMap<>();
        for (int k = 0; k < Math.min(open.length, missing); k++) {
            shares.put(open[k], 1 + missing / open.length + (k < missing % open.length ? 1 : 0));
        }
        return shares;
    }

    private static Map<Integer, Integer> oversize(Counted counted, BitSet settled) {
        double splitAt = Capacity.splitAt(counted.plan().settings());
        return IntStream.range(0, counted.rows().length)
                .filter(region -> counted.rows()[region] > splitAt && !settled.get(region))
                .boxed()
                .collect(Collectors.toMap(region -> region, region -> BY_SIZE));
    }

    /** The regions that asking again would not cut, by their numbers once the subtrees are in place. */
    private static BitSet settledAfter(
            Plan plan, BitSet before, Map<Integer, Integer> asked, Map<Integer, Node> subtrees) {
        BitSet settled = new BitSet();
        int next = 0;
        for (int region = 0; region < plan.regions().count(); region++) {
            Node subtree = subtrees.get(region);
            settled.set(next, before.get(region) || (asked.containsKey(region) && subtree == null));
            next += subtree == null ? 1 : subtree.regions();
        }
        return settled;
    }

    private static Map<Integer, Node> cutAll(
            SparkSession spark, Counted counted, JavaRDD<Rows> raw, Map<Integer, Integer> asked) {
        long[] sent = new long[counted.rows().length];
        Arrays.setAll(sent, region -> asked.containsKey(region) ? counted.rows()[region] : -1);
        Shards shards = Shards.pack(
                Arrays.stream(sent).map(rows -> Math.max(0, rows)).toArray(),
                1,
                spark.sparkContext().defaultParallelism());
        Shared<ModelBroadcast> broadcast = counted.broadcast();
        JavaPairRDD<Long, byte[]> routed = Stages.named(
                spark,
                "gather regions that are too large",
                () -> Routing.shuffle(Routing.mapped(raw, broadcast), broadcast, sent, shards));
        Map<Integer, Node> subtrees = new HashMap<>();
        Stages.named(
                        spark,
                        "cut regions that are too large",
                        () -> Transport.collect(routed.mapPartitionsWithIndex(
                                (shard, blocks) -> {
                                    RoutedRows routedRows = new RoutedRows(blocks);
                                    Map<Integer, Node> cut = new HashMap<>();
                                    for (int region : shards.regions(shard)) {
                                        cut(
                                                        broadcast.value().plan(),
                                                        region,
                                                        asked.getOrDefault(region, BY_SIZE),
                                                        routedRows.buckets(region))
                                                .ifPresent(node -> cut.put(region, node));
                                    }
                                    return List.of(cut).iterator();
                                },
                                true)))
                .forEach(subtrees::putAll);
        return subtrees;
    }

    /** Decides on the region's true distinct rows, so the result does not depend on how the counts were split. */
    private static Optional<Node> cut(Plan plan, int region, int share, Iterator<Rows> buckets) {
        int width = plan.space().width();
        int limit = Survey.sampleLimit(width);
        List<Rows> parts = new ArrayList<>();
        long distinct = 0;
        while (buckets.hasNext()) {
            Rows bucket = buckets.next();
            if (distinct < limit) {
                parts.add(bucket);
            }
            distinct += bucket.size();
        }
        if (distinct <= (share == BY_SIZE ? Capacity.splitAt(plan.settings()) : 0)) {
            return Optional.empty();
        }
        Stages.checkCancelled();
        Rows sample = Rows.concat(width, parts).head(limit);
        Router router = plan.regions().router();
        double[] outside = IntStream.range(0, sample.size())
                .mapToDouble(i -> router.outside(region, sample.values, i * width))
                .toArray();
        long own = Arrays.stream(outside).filter(distance -> distance <= 0).count();
        boolean sampled = distinct > limit;
        int regions = share == BY_SIZE
                ? Planner.affordable(
                        Planner.regionsFor(plan.settings(), (double) distinct * own / sample.size()), own, sampled)
                : Planner.step(share, own, sampled);
        double band = plan.regions().band(region);
        Node node = Planner.cutter(plan.settings(), plan.features()).cut(sample, outside, regions, band);
        // A narrower band alone helps a region that is too large, but adds nothing to a fixed number.
        return node.regions() > 1 || (share == BY_SIZE && node.band() < band) ? Optional.of(node) : Optional.empty();
    }
}
