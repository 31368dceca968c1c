package localsvm.engine.rows;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Rows;
import localsvm.engine.Lazy;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;

/** Packs a DataFrame's rows into blocks of primitive arrays, which every later pass reads at memory speed. */
public final class Blocks {
    private static final int MAX_ROWS = 1 << 16;
    private static final int MAX_CELLS = 1 << 21;

    private Blocks() {}

    public static int rowsPerBlock(int width) {
        return Math.min(MAX_ROWS, Math.max(1, MAX_CELLS / width));
    }

    /** A null, or a vector of another width, becomes NaN for the {@link Survey} to count. */
    public static JavaRDD<Rows> of(JavaRDD<Row> rows, int width, long seed) {
        return rows.mapPartitions(
                partition -> Lazy.map(Lazy.batches(partition, rowsPerBlock(width)), batch -> pack(batch, width, seed)));
    }

    private static Rows pack(List<Row> batch, int width, long seed) {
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
            block.set(i, features, number(row, Examples.LABEL), number(row, Examples.WEIGHT), seed);
            if (!row.isNullAt(Examples.ID)) {
                block.ids[i] = new String[] {row.getString(Examples.ID)};
            }
        }
        return block;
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
