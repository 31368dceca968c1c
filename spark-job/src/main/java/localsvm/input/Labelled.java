package localsvm.input;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import localsvm.core.columns.Role;
import localsvm.core.data.Lazy;
import localsvm.transport.Cached;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.Matrices;
import org.apache.spark.ml.linalg.Matrix;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Encoded rows of features, label and any auxiliary columns, cached until this is closed. The cache is not Spark SQL's,
 * whose planning and code generation take longer than reading a small table.
 */
public final class Labelled implements AutoCloseable {
    private static final int BLOCK_CELLS = 1 << 17;
    private static final int FIRST_AUXILIARY = 2;
    /** Narrower rows stay dense, which is quicker to read. */
    private static final int NARROWEST_SPARSE = 256;

    private final Cached<Block> blocks;
    private final long size;
    private final JavaRDD<Long> positions;
    private final JavaRDD<Row> rows;
    private final Dataset<Row> frame;

    /** Reads the input, in which a row with no label has no cells. */
    static Labelled read(SparkSession spark, JavaRDD<Row> encoded, StructType schema, int width) {
        int blockRows = Math.max(1, BLOCK_CELLS / width);
        int auxiliary = schema.size() - FIRST_AUXILIARY;
        Cached<Block> blocks = Cached.inMemory(
                encoded.mapPartitions(partition ->
                        Lazy.map(Lazy.batches(partition, blockRows), run -> Block.of(run, width, auxiliary))),
                "localsvm: encoded rows");
        try {
            return new Labelled(spark, blocks, schema);
        } catch (Throwable failure) {
            blocks.close();
            throw failure;
        }
    }

    private Labelled(SparkSession spark, Cached<Block> blocks, StructType schema) {
        this.blocks = blocks;
        List<Count> counts = Transport.collect(blocks.values().mapPartitions(Count::of));
        size = counts.stream().mapToLong(Count::kept).sum();
        long[] first = new long[counts.size() + 1];
        for (int partition = 0; partition < counts.size(); partition++) {
            first[partition + 1] = first[partition] + counts.get(partition).read();
        }
        positions = blocks.values()
                .mapPartitionsWithIndex(
                        (partition, source) -> {
                            AtomicLong next = new AtomicLong(first[partition]);
                            return Lazy.flatMap(source, block -> block.positions(next.getAndAdd(block.read())));
                        },
                        true);
        JavaRDD<Row> plain = blocks.values().flatMap(Block::rows);
        // A row with no id is known by its position, which later stages can count only if no row was skipped.
        boolean skipped = size < first[counts.size()];
        String id = Table.nameOf(Role.ID);
        StructType own =
                !skipped || List.of(schema.fieldNames()).contains(id) ? schema : schema.add(id, DataTypes.StringType);
        rows = skipped ? withIds(plain, positions, own.fieldIndex(id), own.size()) : plain;
        frame = spark.createDataFrame(rows, own);
    }

    private static JavaRDD<Row> withIds(JavaRDD<Row> rows, JavaRDD<Long> positions, int id, int width) {
        return rows.zip(positions).map(pair -> {
            @Nullable Object[] cells = new Object[width];
            Arrays.setAll(cells, k -> k < pair._1().size() ? pair._1().get(k) : null);
            cells[id] = Objects.requireNonNullElse(cells[id], pair._2().toString());
            return RowFactory.create(cells);
        });
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Where each row is in the input, from 0. */
    public JavaRDD<Long> positions() {
        return positions;
    }

    public JavaRDD<Row> rows() {
        return rows;
    }

    /** The same rows. */
    public Dataset<Row> frame() {
        return frame;
    }

    @Override
    public void close() {
        blocks.close();
    }

    /** A partition's rows, and those of them with a label. */
    private record Count(long read, long kept) implements Serializable {
        static Iterator<Count> of(Iterator<Block> blocks) {
            long read = 0;
            long kept = 0;
            while (blocks.hasNext()) {
                Block block = blocks.next();
                read += block.read();
                kept += block.labels().length;
            }
            return List.of(new Count(read, kept)).iterator();
        }
    }

    /**
     * A run of rows in a few arrays, which cost the garbage collector little.
     *
     * @param features a column for each row
     * @param auxiliary by column and row
     * @param skipped the places in the run of the rows with no label, which are left out
     */
    private record Block(
            Matrix features, double[] labels, @Nullable Object[][] auxiliary, BitSet skipped) implements Serializable {
        static Block of(List<Row> all, int width, int auxiliaryColumns) {
            BitSet skipped = new BitSet();
            IntStream.range(0, all.size()).filter(i -> all.get(i).size() == 0).forEach(skipped::set);
            List<Row> run = all.stream().filter(row -> row.size() > 0).toList();
            double[] values = new double[width * run.size()];
            double[] labels = new double[run.size()];
            @Nullable Object[][] auxiliary = new Object[auxiliaryColumns][run.size()];
            for (int i = 0; i < labels.length; i++) {
                Row row = run.get(i);
                System.arraycopy(row.<Vector>getAs(0).toArray(), 0, values, i * width, width);
                labels[i] = row.getDouble(1);
                for (int k = 0; k < auxiliary.length; k++) {
                    auxiliary[k][i] = row.get(FIRST_AUXILIARY + k);
                }
            }
            Matrix dense = Matrices.dense(width, labels.length, values);
            return new Block(width < NARROWEST_SPARSE ? dense : dense.compressedColMajor(), labels, auxiliary, skipped);
        }

        int read() {
            return labels.length + skipped.cardinality();
        }

        Iterator<Long> positions(long first) {
            return IntStream.range(0, read())
                    .filter(i -> !skipped.get(i))
                    .mapToObj(i -> first + i)
                    .iterator();
        }

        Iterator<Row> rows() {
            scala.collection.Iterator<Vector> vectors = features.colIter();
            Row[] rows = new Row[labels.length];
            for (int i = 0; i < rows.length; i++) {
                @Nullable Object[] cells = new Object[FIRST_AUXILIARY + auxiliary.length];
                cells[0] = vectors.next();
                cells[1] = labels[i];
                for (int k = 0; k < auxiliary.length; k++) {
                    cells[FIRST_AUXILIARY + k] = auxiliary[k][i];
                }
                rows[i] = RowFactory.create(cells);
            }
            return Arrays.asList(rows).iterator();
        }
    }
}
