package localsvm.input.source;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.Tally;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.BadInputException;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/** An encoding, bound to the column order of one table. */
public final class RowEncoder implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Narrower vectors stay dense: they would save little, and are easier to read. */
    private static final int NARROWEST_SPARSE = 32;

    private final ColumnEncoding encoding;
    private final int[] positions;

    public RowEncoder(ColumnEncoding encoding, List<String> names) {
        this.encoding = encoding;
        this.positions = encoding.locate(names);
    }

    /** The indices of the columns that {@link #features} reads. */
    public BitSet needed() {
        BitSet needed = new BitSet();
        IntStream.of(positions).forEach(needed::set);
        return needed;
    }

    public Vector features(TableRow row, @Nullable Tally tally) {
        Vector dense = dense(row, tally);
        return dense.size() < NARROWEST_SPARSE ? dense : dense.compressed();
    }

    /** The same, for a caller that does not keep the vector. */
    public Vector dense(TableRow row, @Nullable Tally tally) {
        try {
            return Vectors.dense(encoding.encode(row.cells(), positions, row.mark(), tally));
        } catch (BadInputException e) {
            throw row.blame(e);
        }
    }

    /** The features, and the first feature of each column whose cell is missing. */
    public Row observe(TableRow row) {
        return RowFactory.create(features(row, null), encoding.missing(row.cells(), positions, row.mark()));
    }
}
