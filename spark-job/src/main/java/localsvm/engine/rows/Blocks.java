package localsvm.engine.rows;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Hashing;
import localsvm.core.data.Holdout;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.data.Rows;
import localsvm.engine.Lazy;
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
        return of(rows, width, seed, Holdout.NONE);
    }

    /** The same, with each row's group or period in its hash. */
    public static JavaRDD<Rows> of(JavaRDD<Row> rows, int width, long seed, Holdout holdout) {
        return rows.mapPartitions(partition ->
                Lazy.map(Lazy.batches(partition, rowsPerBlock(width)), batch -> pack(batch, width, seed, holdout)));
    }

    private static Rows pack(List<Row> batch, int width, long seed, Holdout holdout) {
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
                    i, features, number(row, Examples.LABEL) / exposure, number(row, Examples.WEIGHT) * exposure, seed);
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
        JavaRDD<Double> distinct = rows.map(Blocks::time).distinct();
        DoubleStream some =
                distinct.takeOrdered(MAX_TIMES, new ByHash(seed)).stream().mapToDouble(Double::doubleValue);
        return DoubleStream.concat(some, distinct.top(1).stream().mapToDouble(Double::doubleValue))
                .toArray();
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
                        Rows copy = new Rows(
                                block.width,
                                block.values,
                                block.label,
                                block.offset,
                                block.weight,
                                block.copies,
                                block.hash,
                                block.scaled);
                        Arrays.setAll(
                                copy.ids,
                                i -> block.ids[i].length > 0 ? block.ids[i] : new String[] {Long.toString(first + i)});
                        return copy;
                    });
                },
                true);
    }
}
