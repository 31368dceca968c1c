package localsvm.engine.rows;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Hashing;
import localsvm.core.data.Holdout;
import localsvm.core.data.Lazy;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;

/** Packs a DataFrame's rows into blocks of primitive arrays, which every later pass reads at memory speed. */
public final class Blocks {
    private static final int MAX_ROWS = 1 << 16;
    private static final int MAX_CELLS = 1 << 21;
    private static final int MAX_TIMES = 10_000;

    private Blocks() {}

    public static int rowsPerBlock(int width) {
        return Math.min(MAX_ROWS, Math.max(1, MAX_CELLS / width));
    }

    /** A null, or a vector of another width, becomes NaN for the {@link Survey} to count. */
    public static JavaRDD<Rows> of(JavaRDD<Row> rows, int width, long seed) {
        return of(rows, Stats.range(width), seed, Holdout.NONE);
    }

    /** The same, with each row's features in the given order in its hash, and its group or period too. */
    public static JavaRDD<Rows> of(JavaRDD<Row> rows, int[] hashOrder, long seed, Holdout holdout) {
        return rows.mapPartitions(partition -> Lazy.map(
                Lazy.batches(partition, rowsPerBlock(hashOrder.length)),
                batch -> pack(batch, hashOrder, seed, holdout)));
    }

    private static Rows pack(List<Row> batch, int[] hashOrder, long seed, Holdout holdout) {
        int width = hashOrder.length;
        Rows block = new Rows(batch.size(), width);
        for (int i = 0; i < batch.size(); i++) {
            Row row = batch.get(i);
            Vector vector = row.getAs(Examples.FEATURES);
            if (vector != null && vector.size() != width) {
                throw new BadInputException("A feature vector has " + vector.size() + " values where " + width
                        + " are expected. Give every row the same features.");
            }
            double[] features = vector == null
                    ? DoubleStream.generate(() -> Double.NaN).limit(width).toArray()
                    : vector.toArray();
            // The loss of a total over an exposure is that exposure times the loss of the rate.
            double exposure = number(row, Examples.EXPOSURE);
            block.set(
                    i,
                    features,
                    number(row, Examples.LABEL) / exposure,
                    number(row, Examples.WEIGHT) * exposure,
                    seed,
                    hashOrder);
            if (!holdout.independent()) {
                block.hash[i] = holdout.rehash(
                        block.hash[i],
                        holdout.kind() == Holdout.Kind.GROUPS ? groupHash(row, seed) : 0,
                        holdout.timeCuts().length > 0 ? time(row) : 0);
            }
            if (!row.isNullAt(Examples.ID)) {
                block.ids[i] = new String[] {row.getString(Examples.ID)};
            }
        }
        return block;
    }

    /** The blocks with the features in another order in each row's hash. A row keeps the bucket of its group or period. */
    public static JavaRDD<Rows> rehashed(JavaRDD<Rows> blocks, int[] order, long seed, Holdout holdout) {
        return blocks.map(block -> {
            long[] hashes = new long[block.size()];
            Arrays.setAll(hashes, i -> {
                long hash = Hashing.row(seed, block.row(i), order, block.label[i]);
                return holdout.independent() ? hash : Holdout.inBucket(hash, Holdout.bucket(block.hash[i]));
            });
            return block.with(block.heaviest, hashes);
        });
    }

    private static long groupHash(Row row, long seed) {
        if (row.isNullAt(Examples.GROUP)) {
            throw new BadInputException(
                    Message.of("A row has no group. Give each row one in the column of ", OptionName.GROUP, "."));
        }
        return row.getString(Examples.GROUP).chars().asLongStream().reduce(seed, Hashing::combine);
    }

    private static double time(Row row) {
        double time = number(row, Examples.TIME);
        if (!Double.isFinite(time)) {
            throw new BadInputException(Message.of(
                    "A row has no time. Give each row a number, date or timestamp in the column of ",
                    OptionName.TIME,
                    "."));
        }
        return time;
    }

    /** A seeded sample of the rows' different times, with the last of all. */
    public static double[] times(JavaRDD<Row> rows, long seed) {
        return Transport.aggregate(rows.map(Blocks::time), new Times(new ByHash(seed)), Times::add, Times::merge)
                .toArray();
    }

    /** The different times with the smallest hashes, and the last time. */
    private static final class Times implements Serializable {
        private static final long serialVersionUID = 1L;
        private final TreeSet<Double> some;
        private double last = Double.NEGATIVE_INFINITY;

        Times(ByHash order) {
            some = new TreeSet<>(order);
        }

        void add(double time) {
            last = Math.max(last, time);
            if (some.add(time) && some.size() > MAX_TIMES) {
                some.pollLast();
            }
        }

        Times merge(Times other) {
            other.some.forEach(this::add);
            last = Math.max(last, other.last);
            return this;
        }

        double[] toArray() {
            return some.isEmpty()
                    ? new double[0]
                    : DoubleStream.concat(some.stream().mapToDouble(Double::doubleValue), DoubleStream.of(last))
                            .toArray();
        }
    }

    private record ByHash(long seed) implements Comparator<Double>, Serializable {
        @Override
        public int compare(Double left, Double right) {
            return Long.compare(
                    Hashing.combine(seed, Double.doubleToLongBits(left)),
                    Hashing.combine(seed, Double.doubleToLongBits(right)));
        }
    }

    private static double number(Row row, int field) {
        return row.isNullAt(field) ? Double.NaN : row.getDouble(field);
    }

    /**
     * The blocks with each row's position from 0 as its id, where it has no other.
     *
     * @param firstRow the position of each partition's first row
     */
    public static JavaRDD<Rows> numbered(JavaRDD<Rows> blocks, long[] firstRow) {
        return blocks.mapPartitionsWithIndex(
                (partition, source) -> {
                    AtomicLong next = new AtomicLong(firstRow[partition]);
                    return Lazy.map(source, block -> {
                        long first = next.getAndAdd(block.size());
                        Rows copy = block.with(block.heaviest, block.hash);
                        Arrays.setAll(
                                copy.ids,
                                i -> block.ids[i].length > 0 ? block.ids[i] : new String[] {Long.toString(first + i)});
                        return copy;
                    });
                },
                true);
    }
}
