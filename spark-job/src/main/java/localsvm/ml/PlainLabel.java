package localsvm.ml;

import java.util.List;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.data.TaskType;
import localsvm.engine.Progress;
import localsvm.engine.rows.Examples;
import localsvm.input.source.EncodedFields;
import localsvm.input.source.FrameCells;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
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
        if (name.equalsIgnoreCase(encoding.labelName())) {
            return rows;
        }
        Column label = Examples.column(name).cast(DataTypes.DoubleType);
        boolean comparable =
                EncodedLabel.field(rows.frame(), encoding.labelName()).isPresent();
        if (comparable ? isCopy(rows, label, encoding) : passesForCopy(rows, task, encoding)) {
            return rows;
        }
        // A cast of the raw classes is its own index.
        ColumnEncoding byIndex = encoding.withClasses(task == TaskType.REGRESSION ? List.of() : classes(rows, label));
        boolean cast = comparable && task == TaskType.CLASSIFICATION && isCopy(rows, label, byIndex);
        return EncodedLabel.with(rows, cast ? byIndex : encoding.withLabel(name, byIndex.classes()));
    }

    private static boolean isCopy(Examples rows, Column label, ColumnEncoding encoding) {
        JavaRDD<Row> pairs = rows.frame()
                .where(label.isNotNull())
                .select(
                        FrameCells.column(EncodedLabel.field(rows.frame(), encoding.labelName())
                                .orElseThrow()
                                .name()),
                        label)
                .javaRDD();
        return Transport.take(pairs.filter(pair -> differ(encoding, pair)).map(pair -> true), 1)
                .isEmpty();
    }

    /** Without the raw label, only the classes can tell. Where they do not, the user is told what is assumed. */
    private static boolean passesForCopy(Examples rows, TaskType task, ColumnEncoding encoding) {
        if (task == TaskType.REGRESSION && !encoding.classes().isEmpty()) {
            return false;
        }
        if (!rows.declaredClasses().isEmpty()) {
            return rows.declaredClasses().equals(encoding.classes());
        }
        Progress.logged()
                .warn(
                        "The data has no column " + Cells.show(encoding.labelName()) + ", the encoder's label, so "
                                + Cells.show(rows.nameOf(Role.LABEL))
                                + " is taken for a copy of it, in class names and on raw tables. If it is another target, keep both columns.");
        return true;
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
