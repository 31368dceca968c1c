package localsvm.ml;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.Role;
import localsvm.core.data.TaskType;
import localsvm.engine.Progress;
import localsvm.engine.rows.Examples;
import localsvm.input.FrameEncoder;
import localsvm.input.source.EncodedFields;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** A model reads raw labels by its encoding, so that must agree with the label column that it was trained on. */
final class EncodedLabel {
    /** The name of a label column that a stage adds for its own use. */
    static final String COLUMN = "__localsvm_label";

    private EncodedLabel() {}

    /** Training rows whose label and encoding agree. */
    static Examples forFit(Examples rows, TaskType task, Progress progress) {
        return Optional.ofNullable(rows.columns())
                .map(ColumnEncoding::fromJson)
                .map(encoding -> task == TaskType.REGRESSION
                        ? asNumbers(rows, encoding, progress)
                        : inTrainedOrder(rows, encoding))
                .orElse(rows);
    }

    /** A StringIndexer numbers the classes in another order than the encoder does, and a raw label is its own index. */
    private static Examples inTrainedOrder(Examples rows, ColumnEncoding encoding) {
        List<String> declared = rows.declaredClasses();
        if (declared.isEmpty() && rows.nameOf(Role.LABEL).equalsIgnoreCase(encoding.labelName())) {
            double[] values = numbers(encoding.classes()).orElse(new double[0]);
            double last = Arrays.stream(values).max().orElse(0);
            return areIndices(values) || last < 1 || last >= TaskType.MAX_CLASSES
                    ? rows
                    : with(
                            rows,
                            encoding.withClasses(IntStream.rangeClosed(0, (int) last)
                                    .mapToObj(Integer::toString)
                                    .toList()));
        }
        if (declared.isEmpty() || encoding.classes().isEmpty() || declared.equals(encoding.classes())) {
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

    /** The encoder takes a label of few whole numbers for classes. A regressor needs the numbers, not their indices. */
    private static Examples asNumbers(Examples rows, ColumnEncoding encoding, Progress progress) {
        if (numbers(encoding.classes()).isEmpty()) {
            return rows;
        }
        if (!areIndices(numbers(rows.declaredClasses()).orElse(new double[0]))) {
            progress.warn("The column " + Cells.show(rows.nameOf(Role.LABEL))
                    + " holds class indices, so the regressor fits the numbers that they stand for. An evaluator needs "
                    + Cells.show(encoding.labelName()) + " as its label, or ColumnEncoder needs the task regression.");
        }
        ColumnEncoding numeric = encoding.withClasses(List.of());
        return restored(with(rows, numeric), numeric);
    }

    private static Examples with(Examples rows, ColumnEncoding encoding) {
        String name = rows.features();
        Column features = Examples.column(name)
                .as(name, EncodedFields.features(name, encoding).metadata());
        return new Examples(rows.frame().withColumn(name, features), name, rows.label(), rows.auxiliary());
    }

    private static boolean areIndices(double[] values) {
        return IntStream.range(0, values.length).allMatch(k -> values[k] == k);
    }

    /** The rows with numbers in place of any indices of numbers. The raw column comes first, since a new number has no index. */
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
