package localsvm.engine.score;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Hashing;
import localsvm.core.data.Lazy;
import localsvm.core.data.Space;
import localsvm.core.format.RegionCodec;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.Plan;
import localsvm.core.region.Router;
import localsvm.engine.Stages;
import localsvm.engine.rows.Blocks;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.rows.Shards;
import localsvm.engine.store.FittedModel;
import localsvm.engine.store.StoredRegion;
import localsvm.transport.Shared;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Scores with machines that stay on the executors. The rows are cut into blocks. One shuffle takes each block's points to
 * their regions' shards, and a second brings the regions' values back to the block. The block's own rows ride along
 * unopened, so nothing depends on the input coming in the same order twice. A map task that ran twice may still have cut different
 * blocks for different shards, so each block says what came before it, and a mixture is refused.
 */
final class RoutedScoring {
    private RoutedScoring() {}

    /** What one block sends to one shard: a point for each pair of a row and a region, and perhaps the rows. */
    private record Request(
            long block,
            Place place,
            int[] row,
            int[] region,
            double[] weight,
            float[] points,
            byte @Nullable [] inputRows)
            implements Serializable {}

    /** The values for a request's pairs, one pair after another. */
    private record Reply(
            int shard, Place place, int[] row, double[] weight, double[] values, byte @Nullable [] inputRows)
            implements Serializable {}

    /** Hashes of the partition's features up to a block's start and up to its end, and whether more blocks follow. */
    private record Place(long before, long after, boolean last) implements Serializable {}

    private record Block(List<Object[]> rows, double[][] offsets) implements Serializable {}

    static JavaRDD<Tuple2<Row, double[]>> score(FittedModel model, SparkSession spark, JavaRDD<Row> rows, int field) {
        Shared<ModelBroadcast> broadcast = model.broadcast(spark);
        Shards shards = model.shards();
        int blockRows =
                Blocks.rowsPerBlock(model.head().plan().features().schema().width());
        JavaPairRDD<Long, byte[]> requests = Stages.named(
                spark,
                "send the rows to their regions",
                () -> JavaPairRDD.fromJavaRDD(rows.mapPartitionsWithIndex(
                                (partition, source) -> {
                                    AtomicInteger next = new AtomicInteger();
                                    AtomicLong seen = new AtomicLong();
                                    return Lazy.flatMap(Lazy.batches(source, blockRows), batch -> {
                                        Place place = new Place(
                                                seen.get(),
                                                seen.updateAndGet(hash -> hash(hash, batch, field)),
                                                !source.hasNext());
                                        return ask(
                                                broadcast.value().plan(),
                                                shards,
                                                Shards.key(partition, next.getAndIncrement()),
                                                place,
                                                batch,
                                                field);
                                    });
                                },
                                false))
                        .partitionBy(shards));
        int[] onePerPartition = IntStream.range(0, Math.max(1, rows.getNumPartitions()))
                .map(partition -> 1)
                .toArray();
        return Stages.named(
                spark,
                "score the rows in their regions",
                () -> JavaPairRDD.fromJavaRDD(model.regions(spark)
                                .zipPartitions(
                                        requests.values(),
                                        (regions, asked) ->
                                                answer(broadcast.value().plan(), shards, regions, asked)))
                        .repartitionAndSortWithinPartitions(Shards.ofSizes(onePerPartition))
                        .mapPartitions(replies -> compose(broadcast.value().plan(), replies, field)));
    }

    private static long hash(long before, List<Row> batch, int field) {
        long hash = before;
        for (Row row : batch) {
            hash = Hashing.combine(hash, Arrays.hashCode(Scoring.values(row.getAs(field))));
        }
        return hash;
    }

    static Object[] cells(Row row) {
        Object[] cells = new Object[row.length()];
        Arrays.setAll(cells, row::get);
        return cells;
    }

    private static Iterator<Tuple2<Long, byte[]>> ask(
            Plan plan, Shards shards, long block, Place place, List<Row> batch, int field) {
        int width = plan.space().width();
        double[] points = new double[batch.size() * width];
        double[][] offsets = new double[batch.size()][plan.features().offsets()];
        Router router = plan.regions().router();
        record Pair(int row, int region, double weight) {}
        Map<Integer, List<Pair>> byShard = new TreeMap<>();
        for (int i = 0; i < batch.size(); i++) {
            double[] features = Scoring.values(batch.get(i).getAs(field));
            ComposedPredictor.check(plan, features);
            plan.features().apply(features, points, i * width, offsets[i]);
            int count = router.route(points, i * width);
            for (int k = 0; k < count; k++) {
                if (router.weight(k) > 0) {
                    byShard.computeIfAbsent(shards.shardOf(router.region(k)), shard -> new ArrayList<>())
                            .add(new Pair(i, router.region(k), router.weight(k)));
                }
            }
        }
        int carrier =
                List.copyOf(byShard.keySet()).get((int) (Hashing.uniform(block, 0) * byShard.size()) % byShard.size());
        return Lazy.map(byShard.entrySet().iterator(), entry -> {
            List<Pair> pairs = entry.getValue();
            float[] sent = new float[pairs.size() * width];
            for (int k = 0; k < sent.length; k++) {
                sent[k] = (float) points[pairs.get(k / width).row() * width + k % width];
            }
            byte[] inputRows = entry.getKey() == carrier
                    ? Transport.pack(
                            new Block(batch.stream().map(RoutedScoring::cells).toList(), offsets))
                    : null;
            return new Tuple2<>(
                    Shards.key(shards.first(entry.getKey()), 0),
                    Transport.pack(new Request(
                            block,
                            place,
                            pairs.stream().mapToInt(Pair::row).toArray(),
                            pairs.stream().mapToInt(Pair::region).toArray(),
                            pairs.stream().mapToDouble(Pair::weight).toArray(),
                            sent,
                            inputRows)));
        });
    }

    private static Iterator<Tuple2<Long, byte[]>> answer(
            Plan plan, Shards shards, Iterator<StoredRegion> regions, Iterator<byte[]> requests) {
        if (!requests.hasNext()) {
            return Collections.emptyIterator();
        }
        Space space = plan.space();
        Map<Integer, LocalMachine> machines = new HashMap<>();
        regions.forEachRemaining(region -> machines.put(region.id, RegionCodec.machine(region.machine, space)));
        double[] point = new double[space.width()];
        double[] one = new double[ComposedPredictor.valueCount(plan)];
        return Lazy.map(requests, serialized -> {
            Request request = Transport.open(serialized);
            double[] values = new double[request.row().length * one.length];
            for (int pair = 0; pair < request.row().length; pair++) {
                for (int j = 0; j < point.length; j++) {
                    point[j] = request.points()[pair * point.length + j];
                }
                Objects.requireNonNull(machines.get(request.region()[pair])).evaluate(point, 0, one);
                System.arraycopy(one, 0, values, pair * one.length, one.length);
            }
            return new Tuple2<>(
                    request.block(),
                    Transport.pack(new Reply(
                            shards.shardOf(request.region()[0]),
                            request.place(),
                            request.row(),
                            request.weight(),
                            values,
                            request.inputRows())));
        });
    }

    private static Iterator<Tuple2<Row, double[]>> compose(
            Plan plan, Iterator<Tuple2<Long, byte[]>> sorted, int field) {
        AtomicLong seen = new AtomicLong();
        Iterator<List<Tuple2<Long, byte[]>>> runs = Lazy.runs(sorted, Tuple2::_1);
        return Lazy.flatMap(runs, run -> {
            List<Reply> replies = run.stream()
                    .map(reply -> Transport.<Reply>open(reply._2()))
                    .sorted(Comparator.comparingInt(Reply::shard))
                    .toList();
            Place place = replies.get(0).place();
            require(place.before() == seen.getAndSet(place.after())
                    && place.last() != runs.hasNext()
                    && replies.stream().allMatch(reply -> reply.place().equals(place)));
            List<byte[]> carried = replies.stream()
                    .map(Reply::inputRows)
                    .filter(Objects::nonNull)
                    .toList();
            require(carried.size() == 1);
            Block block = Transport.open(carried.get(0));
            double[] weights = new double[block.rows().size()];
            int count = ComposedPredictor.valueCount(plan);
            int outputs = plan.objective().outputs();
            double[][] scores = Arrays.stream(block.offsets())
                    .map(offset -> ComposedPredictor.start(count, outputs, offset))
                    .toArray(double[][]::new);
            for (Reply reply : replies) {
                for (int pair = 0; pair < reply.row().length; pair++) {
                    weights[reply.row()[pair]] += reply.weight()[pair];
                    ComposedPredictor.add(
                            scores[reply.row()[pair]],
                            reply.weight()[pair],
                            Arrays.copyOfRange(reply.values(), pair * count, (pair + 1) * count));
                }
            }
            require(Arrays.stream(weights).allMatch(weight -> weight > 1 - 1e-9));
            return IntStream.range(0, scores.length)
                    .mapToObj(i -> {
                        Row row = RowFactory.create(block.rows().get(i));
                        return new Tuple2<>(
                                row, ComposedPredictor.finish(plan, Scoring.values(row.getAs(field)), scores[i]));
                    })
                    .iterator();
        });
    }

    private static void require(boolean fromOneAttempt) {
        if (!fromOneAttempt) {
            throw new BadInputException(
                    "A lost task ran again and got its rows in another order, so they cannot be matched with their scores. Run the job again, or sort or checkpoint the input.");
        }
    }
}
