package localsvm.ml;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.Role;
import localsvm.core.data.TaskType;
import localsvm.core.model.Means;
import localsvm.core.model.ModelHead;
import localsvm.engine.Progress;
import localsvm.engine.diagnose.ColumnDrift;
import localsvm.engine.rows.Examples;
import localsvm.input.FrameEncoder;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads a user's dataset, raw or encoded, as the rows that a fitted model takes. */
final class ModelInput {
    private static final String ENCODED_LABEL = "__localsvm_label";

    private ModelInput() {}

    /** The model's encoding, if the schema is of a raw table that needs it. */
    private static Optional<ColumnEncoding> neededEncoding(LocalSvmModel model, StructType schema) {
        ModelHead head = ModelStages.fitted(model).head();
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
    private static Dataset<Row> withFeatures(LocalSvmModel model, Dataset<?> dataset) {
        ModelHead head = ModelStages.fitted(model).head();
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
        ColumnEncoding encoding = ModelStages.fitted(model).head().encoding().orElse(null);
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

    /** With the exposure that a prediction is a total over. */
    static Examples toScore(LocalSvmModel model, Dataset<?> dataset) {
        return new Examples(
                withFeatures(model, dataset),
                model.getFeaturesCol(),
                null,
                Role.columns(role -> role == Role.EXPOSURE ? exposure(model) : null));
    }

    private static @Nullable String exposure(LocalSvmModel model) {
        return ModelStages.fitted(model).head().plan().task() instanceof Means
                ? auxiliaryColumns(model).get(Role.EXPOSURE)
                : null;
    }

    private static Map<Role, String> auxiliaryColumns(LocalSvmModel model) {
        Optional<ColumnEncoding> encoding = ModelStages.fitted(model).head().encoding();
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
}
