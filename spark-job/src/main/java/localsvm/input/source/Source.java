package localsvm.input.source;

import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.infer.TableRow;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A table of any format, as rows of plain Java cells. */
public interface Source {
    List<String> names();

    /** How many of those the files themselves hold. The rest come from partition folders. */
    default int ownColumns() {
        return names().size();
    }

    default ColumnEncoding.Layout layout() {
        return ColumnEncoding.Layout.NAMED;
    }

    /** The columns whose type cannot give features, each with that type. */
    default Map<String, String> unusable() {
        return Map.of();
    }

    /** The rows, in input order. Cells at the indices that are not {@code needed} may be left null. */
    JavaRDD<TableRow> rows(IntPredicate needed);

    /** The same rows in any order, where that is cheaper. */
    default JavaRDD<TableRow> unorderedRows(IntPredicate needed) {
        return rows(needed);
    }

    /** Every column, unchanged and in input order, and then the features. */
    Dataset<Row> withFeatures(ColumnEncoding encoding, String featuresCol);
}
