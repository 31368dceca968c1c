package localsvm.ml;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.Names;
import localsvm.core.columns.Role;
import localsvm.core.data.TaskType;
import localsvm.engine.rows.Examples;
import localsvm.input.source.EncodedFields;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** A model reads raw labels by its encoding, so that must agree with the label column that it was trained on. */
final class EncodedLabel {
    private EncodedLabel() {}

    /** Training rows whose label and encoding agree. */
    static Examples forFit(Examples given, TaskType task) {
        return PlainLabel.recorded(withTrainedClasses(withOwnSource(given), task), task);
    }

    private static Examples withTrainedClasses(Examples rows, TaskType task) {
        Optional<ColumnEncoding> encoding = Optional.ofNullable(rows.columns()).map(ColumnEncoding::fromJson);
        if (task == TaskType.CLASSIFICATION) {
            return encoding.map(known -> inTrainedOrder(rows, known)).orElse(rows);
        }
        Examples numeric = new Examples(
                withNumbers(rows.frame(), rows.nameOf(Role.LABEL)), rows.features(), rows.label(), rows.auxiliary());
        return encoding.filter(known -> numbers(known.classes()).isPresent())
                .map(known -> with(numeric, known.withClasses(List.of())))
                .orElse(numeric);
    }

    /** With two targets, the label may come from another encoder than the features. */
    private static Examples withOwnSource(Examples rows) {
        String columns = rows.columns();
        String source = field(rows.frame(), rows.nameOf(Role.LABEL))
                .map(EncodedFields::sourceOf)
                .orElse(null);
        if (columns == null || source == null) {
            return rows;
        }
        ColumnEncoding encoding = ColumnEncoding.fromJson(columns);
        return source.equalsIgnoreCase(encoding.labelName())
                ? rows
                : with(rows, encoding.withLabel(source, rows.declaredClasses()));
    }

    static Optional<StructField> field(Dataset<Row> frame, String label) {
        return Arrays.stream(frame.schema().fields())
                .filter(each -> each.name().equalsIgnoreCase(label))
                .findFirst();
    }

    /** The encoder takes a label of few whole numbers for classes. This puts the numbers in place of their indices, for a regression. */
    static Dataset<Row> withNumbers(Dataset<Row> frame, String label) {
        StructField field = field(frame, label).orElse(null);
        String source = field == null ? null : EncodedFields.sourceOf(field);
        if (field == null || source == null) {
            return frame;
        }
        double[] values = numbers(Examples.classes(field)).orElse(null);
        if (values == null) {
            return frame;
        }
        Column index = Examples.column(field.name()).cast(DataTypes.IntegerType);
        Column known = functions.get(functions.lit(values), index);
        int raw = new Names(List.of(frame.columns())).find(source);
        // A number that the encoder never saw has no index of its own.
        Column number = raw < 0
                ? known
                : functions
                        .when(
                                index.geq(values.length),
                                Examples.column(frame.columns()[raw]).cast(DataTypes.DoubleType))
                        .otherwise(known);
        return frame.withColumn(
                field.name(),
                number.as(
                        field.name(),
                        EncodedFields.label(field.name(), source, List.of()).metadata()));
    }

    private static Examples inTrainedOrder(Examples rows, ColumnEncoding encoding) {
        List<String> declared = rows.declaredClasses();
        if (!declared.isEmpty()) {
            return inDeclaredOrder(rows, encoding, declared);
        }
        return rows.nameOf(Role.LABEL).equalsIgnoreCase(encoding.labelName()) ? byOwnIndex(rows, encoding) : rows;
    }

    /** A raw label is its own index. */
    private static Examples byOwnIndex(Examples rows, ColumnEncoding encoding) {
        double[] values = numbers(encoding.classes()).orElse(new double[0]);
        double last = Arrays.stream(values).max().orElse(0);
        if (areIndices(values) || last < 1 || last >= TaskType.MAX_CLASSES) {
            return rows;
        }
        return with(rows, encoding.withClasses(indicesUpTo((int) last)));
    }

    static List<String> indicesUpTo(int last) {
        return IntStream.rangeClosed(0, last).mapToObj(Integer::toString).toList();
    }

    /** A StringIndexer numbers the classes in another order than the encoder does. */
    private static Examples inDeclaredOrder(Examples rows, ColumnEncoding encoding, List<String> declared) {
        if (encoding.classes().isEmpty() || declared.equals(encoding.classes())) {
            return rows;
        }
        ColumnEncoding reordered = encoding.withClasses(declared);
        boolean sameClasses = encoding.classes().stream()
                .allMatch(name -> reordered.encodeLabel(name, DecimalMark.PLAIN) < declared.size());
        boolean distinct = areIndices(declared.stream()
                .mapToDouble(name -> reordered.encodeLabel(name, DecimalMark.PLAIN))
                .toArray());
        return sameClasses && distinct ? with(rows, reordered) : rows;
    }

    static Examples with(Examples rows, ColumnEncoding encoding) {
        String name = rows.features();
        Column features = Examples.column(name)
                .as(name, EncodedFields.features(name, encoding).metadata());
        return new Examples(rows.frame().withColumn(name, features), name, rows.label(), rows.auxiliary());
    }

    private static boolean areIndices(double[] values) {
        return IntStream.range(0, values.length).allMatch(k -> values[k] == k);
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
