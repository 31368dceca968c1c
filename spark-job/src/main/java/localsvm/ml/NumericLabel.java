package localsvm.ml;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.Role;
import localsvm.engine.Progress;
import localsvm.engine.rows.Examples;
import localsvm.input.FrameEncoder;
import localsvm.input.source.EncodedFields;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** A {@link ColumnEncoder} takes a label of few whole numbers for classes. A regressor needs the numbers, not their indices. */
final class NumericLabel {
    /** The name of a label column that a stage adds for its own use. */
    static final String COLUMN = "__localsvm_label";

    private NumericLabel() {}

    /** Training rows, with a regression's encoding if theirs has classes that are numbers. */
    static Examples forFit(Examples rows, Progress progress) {
        ColumnEncoding encoding = Optional.ofNullable(rows.columns())
                .map(ColumnEncoding::fromJson)
                .filter(known -> numbers(known.classes()).isPresent())
                .orElse(null);
        if (encoding == null) {
            return rows;
        }
        double[] values = numbers(rows.declaredClasses()).orElse(new double[0]);
        if (IntStream.range(0, values.length).anyMatch(k -> values[k] != k)) {
            progress.warn("The column " + Cells.show(rows.nameOf(Role.LABEL))
                    + " holds class indices, so the regressor fits the numbers that they stand for. An evaluator needs "
                    + Cells.show(encoding.labelName()) + " as its label, or ColumnEncoder needs the task regression.");
        }
        ColumnEncoding numeric = encoding.withNumericLabel();
        Dataset<Row> frame = rows.frame()
                .withColumn(
                        rows.features(),
                        Examples.column(rows.features())
                                .as(
                                        rows.features(),
                                        EncodedFields.features(rows.features(), numeric)
                                                .metadata()));
        return restored(new Examples(frame, rows.features(), rows.label(), rows.auxiliary()), numeric);
    }

    /** The rows with numbers in place of any such indices. The raw column comes first, since a new number has no index. */
    static Examples restored(Examples rows, ColumnEncoding numeric) {
        Optional<double[]> values = numbers(rows.declaredClasses());
        if (values.isEmpty()) {
            return rows;
        }
        Dataset<Row> frame = FrameEncoder.withLabel(rows.frame(), numeric, COLUMN);
        if (!List.of(frame.columns()).contains(COLUMN)) {
            frame = frame.withColumn(
                    COLUMN,
                    functions.get(
                            functions.lit(values.get()),
                            Examples.column(rows.nameOf(Role.LABEL)).cast(DataTypes.IntegerType)));
        }
        return new Examples(frame, rows.features(), COLUMN, rows.auxiliary());
    }

    /** If there are classes, and each is a number. */
    private static Optional<double[]> numbers(List<String> classes) {
        double[] values = classes.stream()
                .mapToDouble(
                        name -> Cells.value(name, DecimalMark.PLAIN) instanceof Double number ? number : Double.NaN)
                .toArray();
        return values.length > 0 && Arrays.stream(values).noneMatch(Double::isNaN)
                ? Optional.of(values)
                : Optional.empty();
    }
}
