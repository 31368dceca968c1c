package localsvm.ml;

import java.util.List;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.Names;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.data.TaskType;
import localsvm.engine.rows.Examples;
import localsvm.input.source.EncodedFields;
import localsvm.input.source.FrameCells;
import localsvm.transport.Transport;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;

/** A label column that no encoder made: a copy of the encoder's label, or another target, such as its logarithm. */
final class PlainLabel {
    private PlainLabel() {}

    /** The rows, whose encoding names their label column if that is another target. */
    static Examples recorded(Examples rows, TaskType task) {
        String columns = rows.columns();
        String name = rows.nameOf(Role.LABEL);
        if (columns == null
                || EncodedLabel.field(rows.frame(), name)
                        .filter(field -> field.dataType() instanceof NumericType)
                        .filter(field -> EncodedFields.sourceOf(field) == null)
                        .isEmpty()) {
            return rows;
        }
        ColumnEncoding encoding = ColumnEncoding.fromJson(columns);
        Column label = Examples.column(name).cast(DataTypes.DoubleType);
        if (name.equalsIgnoreCase(encoding.labelName()) || !departs(rows, label, encoding)) {
            return rows;
        }
        return EncodedLabel.with(
                rows, encoding.withLabel(name, task == TaskType.REGRESSION ? List.of() : classes(rows, label)));
    }

    private static boolean departs(Examples rows, Column label, ColumnEncoding encoding) {
        String[] names = rows.frame().columns();
        int raw = new Names(List.of(names)).find(encoding.labelName());
        return raw >= 0
                && !Transport.take(
                                rows.frame()
                                        .where(label.isNotNull())
                                        .select(FrameCells.column(names[raw]), label)
                                        .javaRDD()
                                        .filter(pair -> differ(encoding, pair))
                                        .map(pair -> true),
                                1)
                        .isEmpty();
    }

    /** A copy may be in float, and may have mended the cells that are missing or unreadable. */
    private static boolean differ(ColumnEncoding encoding, Row pair) {
        try {
            double encoded = encoding.encodeLabel(FrameCells.get(pair, 0), DecimalMark.PLAIN);
            return !Double.isNaN(encoded) && (float) encoded != (float) pair.getDouble(1);
        } catch (BadInputException unreadable) {
            return false;
        }
    }

    /** Training refuses a label that is no class index, so the limits here only keep the list small. */
    private static List<String> classes(Examples rows, Column label) {
        double largest = rows.frame().agg(functions.max(label)).first().getDouble(0);
        int last = Math.max(rows.declaredClasses().size() - 1, (int) Math.min(largest, TaskType.MAX_CLASSES));
        return EncodedLabel.indicesUpTo(Math.max(1, last));
    }
}
