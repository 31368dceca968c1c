package localsvm.input;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import localsvm.core.data.Lazy;
import localsvm.transport.Cached;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.Matrices;
import org.apache.spark.ml.linalg.Matrix;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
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
    private final JavaRDD<Row> rows;
    private final Dataset<Row> frame;

    Labelled(SparkSession spark, JavaRDD<Row> encoded, StructType schema, int width) {
        int blockRows = Math.max(1, BLOCK_CELLS / width);
        blocks = Cached.inMemory(
                encoded.mapPartitions(
                        partition -> Lazy.map(Lazy.batches(partition, blockRows), run -> Block.of(run, width))),
                "localsvm: encoded rows");
        rows = blocks.values().flatMap(Block::rows);
        frame = spark.createDataFrame(rows, schema);
    }

    /** Reads the input, the first time. */
    boolean isEmpty() {
        return blocks.values().count() == 0;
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

    /**
     * A run of rows in a few arrays, which cost the garbage collector little.
     *
     * @param features a column for each row
     * @param auxiliary by column and row
     */
    private record Block(
            Matrix features, double[] labels, @Nullable Object[][] auxiliary) implements Serializable {
        static Block of(List<Row> run, int width) {
            double[] values = new double[width * run.size()];
            double[] labels = new double[run.size()];
            @Nullable Object[][] auxiliary = new Object[run.get(0).size() - FIRST_AUXILIARY][run.size()];
            for (int i = 0; i < labels.length; i++) {
                Row row = run.get(i);
                System.arraycopy(row.<Vector>getAs(0).toArray(), 0, values, i * width, width);
                labels[i] = row.getDouble(1);
                for (int k = 0; k < auxiliary.length; k++) {
                    auxiliary[k][i] = row.get(FIRST_AUXILIARY + k);
                }
            }
            Matrix dense = Matrices.dense(width, labels.length, values);
            return new Block(width < NARROWEST_SPARSE ? dense : dense.compressedColMajor(), labels, auxiliary);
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
