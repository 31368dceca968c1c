package localsvm.input.source;

import java.util.Iterator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import scala.Function1;

/** Keeps Spark from generating code for each column of a wide table, which takes minutes and gigabytes. */
public final class WideFrames {
    private static final int WIDEST_COMPILED = 100;

    private WideFrames() {}

    private static boolean isWide(int columns) {
        return columns > WIDEST_COMPILED;
    }

    /** Makes the session interpret its projections from now on, if the table is wide. */
    public static void prepare(SparkSession spark, int columns) {
        if (isWide(columns)) {
            spark.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
        }
    }

    /** The rows of {@link Dataset#toJavaRDD}, which itself generates code whatever the session says. */
    public static JavaRDD<Row> rows(Dataset<Row> frame) {
        StructType schema = frame.schema();
        if (!isWide(schema.length())) {
            return frame.toJavaRDD();
        }
        JavaRDD<InternalRow> internal = frame.queryExecution().toRdd().toJavaRDD();
        return internal.mapPartitions(rows -> {
            Function1<Object, Object> convert = CatalystTypeConverters.createToScalaConverter(schema);
            return new Iterator<Row>() {
                @Override
                public boolean hasNext() {
                    return rows.hasNext();
                }

                @Override
                public Row next() {
                    return (Row) convert.apply(rows.next());
                }
            };
        });
    }
}
