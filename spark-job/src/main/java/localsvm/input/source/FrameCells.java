package localsvm.input.source;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import localsvm.core.columns.ColumnEncoding;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.mllib.linalg.VectorUDT;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Takes cells out of Spark's rows as the plain Java values that an encoding reads. */
public final class FrameCells {
    private static final Set<String> SIMPLE_TYPES =
            Set.of("string", "boolean", "date", "timestamp", "timestamp_ntz", "void");

    private FrameCells() {}

    /** The columns whose type cannot give features, each with that type. */
    public static Map<String, String> unusable(StructType schema) {
        Map<String, String> unusable = new HashMap<>();
        for (StructField field : schema.fields()) {
            if (!isUsable(field.dataType())) {
                unusable.put(field.name(), field.dataType().simpleString());
            }
        }
        return unusable;
    }

    private static boolean isUsable(DataType type) {
        if (type instanceof ArrayType array) {
            return array.elementType() instanceof NumericType
                    || array.elementType().typeName().equals("boolean");
        }
        return type instanceof NumericType
                || SIMPLE_TYPES.contains(type.typeName())
                || type.typeName().matches("(string|char|varchar|time)[( ].*")
                || type.equals(SQLDataTypes.VectorType())
                || type instanceof VectorUDT;
    }

    public static @Nullable Object get(Row row, int index) {
        Object cell = row.get(index);
        if (cell instanceof org.apache.spark.mllib.linalg.Vector old) {
            cell = old.asML();
        }
        if (cell instanceof Vector vector) {
            ColumnEncoding.checkWidth(vector.size());
            return vector.toArray();
        }
        return cell instanceof scala.collection.Seq<?> ? row.getList(index) : cell;
    }

    /** The column of this very name, though it has dots or backticks. */
    public static Column column(String name) {
        return functions.col("`" + name.replace("`", "``") + "`");
    }
}
