package localsvm.ml;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.data.TaskType;
import localsvm.core.model.Means;
import localsvm.core.model.ModelHead;
import localsvm.engine.Progress;
import localsvm.engine.diagnose.ColumnDrift;
import localsvm.engine.fit.Trainer;
import localsvm.engine.rows.Examples;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import localsvm.input.FrameEncoder;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What the two models do alike. */
final class ModelStages {
    private static final String ENCODED_LABEL = "__localsvm_label";

    private ModelStages() {}

    static FittedModel fitted(LocalSvmModel model) {
        return model instanceof LocalSvmClassificationModel classifier
                ? classifier.fitted()
                : ((LocalSvmRegressionModel) model).fitted();
    }

    /** The model's encoding, if the schema is of a raw table that needs it. */
    private static Optional<ColumnEncoding> neededEncoding(LocalSvmModel model, StructType schema) {
        ModelHead head = fitted(model).head();
        Optional<StructField> vectors = Arrays.stream(schema.fields())
                .filter(field -> field.name().equals(model.getFeaturesCol())
                        && field.dataType().equals(SQLDataTypes.VectorType()))
                .findFirst();
        vectors.ifPresent(field -> SameEncoder.checkFeatures(head, field));
        return vectors.isPresent() ? Optional.empty() : head.encoding();
    }

    /** The schema with the features that {@link #withFeatures} would add. */
    static StructType withFeatures(LocalSvmModel model, StructType schema) {
        return neededEncoding(model, schema)
                .map(encoding -> {
                    encoding.locate(List.of(schema.fieldNames()));
                    return new StructType(Arrays.stream(schema.fields())
                                    .filter(field -> !field.name().equals(model.getFeaturesCol()))
                                    .toArray(StructField[]::new))
                            .add(model.getFeaturesCol(), SQLDataTypes.VectorType());
                })
                .orElse(schema);
    }

    /** A regression's label column also gets the numbers that it was fitted to, which in format 1 were the indices. */
    static Dataset<Row> withFeatures(LocalSvmModel model, Dataset<?> dataset) {
        ModelHead head = fitted(model).head();
        Dataset<Row> frame = head.task() == TaskType.REGRESSION && head.plan().formatVersion() > 1
                ? EncodedLabel.withNumbers(dataset.toDF(), model.getLabelCol())
                : dataset.toDF();
        return neededEncoding(model, dataset.schema())
                .map(encoding -> FrameEncoder.withFeatures(frame, encoding, model.getFeaturesCol()))
                .orElse(frame);
    }

    static Examples unlabelled(LocalSvmModel model, Dataset<?> dataset) {
        return new Examples(withFeatures(model, dataset), model.getFeaturesCol(), null, Map.of());
    }

    static JavaRDD<Row> observed(LocalSvmModel model, Dataset<?> dataset) {
        return neededEncoding(model, dataset.schema())
                .map(encoding -> FrameEncoder.observed(dataset.toDF(), encoding))
                .orElseGet(() -> ColumnDrift.observed(unlabelled(model, dataset)));
    }

    /** Weights and the like are used where the data has their columns. */
    static Examples labelled(LocalSvmModel model, Dataset<?> dataset) {
        Dataset<Row> frame = withLabel(
                model,
                withFeatures(model, dataset),
                neededEncoding(model, dataset.schema()).isPresent());
        List<String> columns = List.of(frame.columns());
        Examples present = new Examples(
                        frame,
                        model.getFeaturesCol(),
                        columns.contains(ENCODED_LABEL) ? ENCODED_LABEL : model.getLabelCol(),
                        auxiliaryColumns(model))
                .withPresentColumns();
        // A missing exposure must be an error, so it is always asked for.
        return new Examples(
                frame,
                present.features(),
                present.label(),
                Role.columns(role -> role == Role.EXPOSURE
                        ? exposure(model)
                        : present.auxiliary().get(role)));
    }

    /** Adds the encoding's label, unless the model's own label column is there or is needed. */
    private static Dataset<Row> withLabel(LocalSvmModel model, Dataset<Row> frame, boolean raw) {
        ColumnEncoding encoding = fitted(model).head().encoding().orElse(null);
        if (encoding == null) {
            return frame;
        }
        String own = model.getLabelCol();
        // A model of the command line has no label column of its own, only its encoding's.
        if (!model.isSet(model.getParam("labelCol")) || (raw && own.equalsIgnoreCase(encoding.labelName()))) {
            return FrameEncoder.withLabel(frame, encoding, ENCODED_LABEL);
        }
        Optional<StructField> present = Arrays.stream(frame.schema().fields())
                .filter(field -> field.name().equalsIgnoreCase(own))
                .findFirst();
        present.ifPresent(field -> SameEncoder.checkLabel(encoding, field));
        // Any other column may have been derived from the encoder's label, as its logarithm is.
        boolean encoded = own.equals(ColumnEncoderStages.INDEXED_LABEL);
        return present.isEmpty() && (raw || encoded) ? FrameEncoder.withLabel(frame, encoding, ENCODED_LABEL) : frame;
    }

    private static @Nullable String exposure(LocalSvmModel model) {
        return fitted(model).head().plan().task() instanceof Means
                ? auxiliaryColumns(model).get(Role.EXPOSURE)
                : null;
    }

    private static Map<Role, String> auxiliaryColumns(LocalSvmModel model) {
        Optional<ColumnEncoding> encoding = fitted(model).head().encoding();
        return SettingParams.columns(
                model, role -> encoding.map(known -> known.nameOf(role)).orElse(null));
    }

    /** As {@link #labelled}, for rows whose weights count. */
    static Examples weighted(LocalSvmModel model, Dataset<?> dataset) {
        Examples examples = labelled(model, dataset);
        String own = model.getLabelCol();
        String read = examples.nameOf(Role.LABEL);
        if (model.isSet(model.getParam("labelCol"))
                && !own.equals(ColumnEncoderStages.INDEXED_LABEL)
                && !own.equalsIgnoreCase(read)) {
            Progress.logged()
                    .warn("The data has no column '" + own + "', so '" + read + "' is taken to hold the same labels.");
        }
        String weight = auxiliaryColumns(model).get(Role.WEIGHT);
        if (weight != null && !examples.has(Role.WEIGHT)) {
            Progress.logged().warn("The data has no column '" + weight + "', so every row counts once.");
        }
        return examples;
    }

    static FittedModel refit(LocalSvmModel model, Dataset<?> dataset) {
        return new Trainer(weighted(model, dataset), Progress.logged()).refit(fitted(model), null);
    }

    /** What {@code transform} gives, or the answer to a call that came through Spark Connect. */
    static Dataset<Row> transform(LocalSvmModel model, Dataset<?> dataset) {
        return RemoteCall.in(dataset)
                .map(call -> call.answer(model))
                .orElseGet(() -> transformAdding(model, dataset, rows -> Map.of()));
    }

    /** The dataset plus the model's columns and some more, each a function of the scores. One with an empty name is left out. */
    static Dataset<Row> transformAdding(
            LocalSvmModel model, Dataset<?> dataset, Function<Examples, Map<String, Column>> more) {
        Map<String, Column> outputs = model instanceof LocalSvmClassificationModel classifier
                ? classifier.outputs()
                : ((LocalSvmRegressionModel) model).outputs();
        StructType result = ((Transformer) model).transformSchema(dataset.schema());
        Examples rows = new Examples(
                withFeatures(model, dataset),
                model.getFeaturesCol(),
                null,
                Role.columns(role -> role == Role.EXPOSURE ? exposure(model) : null));
        Map<String, Column> added = more.apply(rows);
        for (String name : added.keySet()) {
            result = add(result, name, DataTypes.DoubleType);
        }
        outputs.putAll(added);
        outputs.remove("");
        List<Column> selected = new ArrayList<>(List.of(functions.col("*")));
        for (Map.Entry<String, Column> output : outputs.entrySet()) {
            selected.add(output.getValue()
                    .as(output.getKey(), result.apply(output.getKey()).metadata()));
        }
        return Scoring.withScores(fitted(model), rows)
                .select(selected.toArray(Column[]::new))
                .drop(Scoring.SCORES);
    }

    static StructType add(StructType schema, String name, DataType type) {
        if (List.of(schema.fieldNames()).contains(name)) {
            throw new BadInputException(
                    "The data already has a column '" + name + "', which the model adds. Rename or drop it.");
        }
        return schema.add(name, type);
    }
}
