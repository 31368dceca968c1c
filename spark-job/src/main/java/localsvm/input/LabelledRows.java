package localsvm.input;

import java.io.Serializable;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import localsvm.core.columns.AuxiliaryCells;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DateReader;
import localsvm.core.columns.Names;
import localsvm.core.columns.Role;
import localsvm.core.columns.Tally;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Lazy;
import localsvm.core.data.TaskType;
import localsvm.input.source.EncodedFields;
import localsvm.input.source.RowEncoder;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/** Turns a table's rows into rows of features, label and the auxiliary columns at the given indices. One with no label has no cells. */
record LabelledRows(
        ColumnEncoding encoding,
        RowEncoder encoder,
        int label,
        Map<Role, Integer> auxiliary,
        DateReader dates,
        List<String> names)
        implements Serializable {

    /** A retried task reports its partition again, so each tally says whose it is. */
    record PartitionTally(int partition, Tally tally) implements Serializable {}

    static Tally total(List<PartitionTally> tallies) {
        Map<Integer, Tally> byPartition = new TreeMap<>();
        tallies.forEach(part -> byPartition.put(part.partition(), part.tally()));
        Tally total = new Tally();
        byPartition.values().forEach(total::merge);
        return total;
    }

    StructType schema() {
        StructType schema = new StructType()
                .add(EncodedFields.features(Table.FEATURES, encoding))
                .add(EncodedFields.label(Table.LABEL, encoding));
        for (Role role : auxiliary.keySet()) {
            schema = schema.add(
                    Table.nameOf(role),
                    role == Role.ID || role == Role.GROUP ? DataTypes.StringType : DataTypes.DoubleType);
        }
        return schema;
    }

    BitSet needed() {
        BitSet needed = encoder.needed();
        needed.set(label);
        auxiliary.values().forEach(needed::set);
        return needed;
    }

    Iterator<Row> encode(Iterator<TableRow> rows, CollectionAccumulator<PartitionTally> tallies) {
        // Accumulators are sent when the task ends, by when the tally is complete.
        Tally tally = new Tally();
        tallies.add(new PartitionTally(TaskContext.getPartitionId(), tally));
        return Lazy.map(rows, row -> encodeRow(row, tally));
    }

    private Row encodeRow(TableRow row, Tally tally) {
        @Nullable Object[] cells = new Object[2 + auxiliary.size()];
        try {
            double labelValue = labelOf(row);
            if (Double.isNaN(labelValue)) {
                tally.addUnlabelled();
                return RowFactory.create();
            }
            cells[1] = labelValue;
            int next = 2;
            for (Map.Entry<Role, Integer> column : auxiliary.entrySet()) {
                cells[next++] = auxiliaryCell(row, column.getKey(), column.getValue());
            }
        } catch (BadInputException e) {
            throw row.blame(e);
        }
        cells[0] = encoder.dense(row, tally);
        return RowFactory.create(cells);
    }

    private @Nullable Object auxiliaryCell(TableRow row, Role role, int index) {
        Object cell = row.cells()[index];
        return switch (role) {
            case WEIGHT -> AuxiliaryCells.weight(cell, row.mark(), names.get(index));
            case EXPOSURE -> Cells.number(cell, row.mark(), names.get(index));
            case GROUP -> AuxiliaryCells.group(cell, row.mark(), names.get(index));
            case TIME -> AuxiliaryCells.time(cell, row.mark(), names.get(index), dates);
            default -> cell == null ? null : cell.toString();
        };
    }

    private double labelOf(TableRow row) {
        Object cell = row.cells()[label];
        double value = encoding.encodeLabel(cell, row.mark());
        if (encoding.task() == TaskType.CLASSIFICATION
                && value >= encoding.classes().size()) {
            throw new BadInputException("the label " + Cells.show(String.valueOf(cell))
                    + " is not one of the model's classes (" + Names.list(encoding.classes())
                    + "); correct it, or run `train` on rows that have this class");
        }
        return value;
    }
}
