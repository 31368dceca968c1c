package localsvm.ml;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.Names;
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
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads a user's dataset, raw or encoded, as the rows that a fitted model takes. */
final class ModelInput {
    private static final String ENCODED_LABEL = "__localsvm_label";

    /** Marks the features that a model added. A user may change the raw columns beside them, or give them to another model. */
    private static final String ADDED_BY_MODEL = "localsvm.addedByModel";

    private ModelInput() {}

    /** The model's encoding, if the schema is of a raw table that needs it. */
    private static Optional<ColumnEncoding> neededEncoding(LocalSvmModel model, StructType schema) {
        ModelHead head = ModelStages.fitted(model).head();
        Optional<StructField> vectors = vectors(model, schema)
                .filter(field -> !(field.metadata().contains(ADDED_BY_MODEL) && hasInputs(head, schema)));
        vectors.ifPresent(field -> SameEncoder.checkFeatures(head, field));
        return vectors.isPresent() ? Optional.empty() : head.encoding();
    }

    private static Optional<StructField> vectors(LocalSvmModel model, StructType schema) {
        return Arrays.stream(schema.fields())
                .filter(field -> field.name().equals(model.getFeaturesCol())
                        && field.dataType().equals(SQLDataTypes.VectorType()))
                .findFirst();
    }

    private static boolean hasInputs(ModelHead head, StructType schema) {
        Names names = new Names(List.of(schema.fieldNames()));
        return head.encoding()
                .filter(encoding -> encoding.inputNames().stream().allMatch(name -> names.find(name) >= 0))
                .isPresent();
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
        Dataset<Row> given = dataset.toDF();
        Dataset<Row> frame = head.task() == TaskType.REGRESSION
                        && head.plan().formatVersion() > 1
                        && otherLabel(model, given).isEmpty()
                ? EncodedLabel.withNumbers(given, model.getLabelCol())
                : given;
        String name = model.getFeaturesCol();
        return neededEncoding(model, dataset.schema())
                .map(encoding -> marked(FrameEncoder.withFeatures(frame, encoding, name), name))
                .orElse(frame);
    }

    private static Dataset<Row> marked(Dataset<Row> frame, String features) {
        Metadata metadata = new MetadataBuilder()
                .withMetadata(frame.schema().apply(features).metadata())
                .putBoolean(ADDED_BY_MODEL, true)
                .build();
        return frame.withColumn(features, Examples.column(features).as(features, metadata));
    }

    /** The model's label column, if an encoder made it for another model. */
    private static Optional<StructField> otherLabel(LocalSvmModel model, Dataset<Row> frame) {
        return EncodedLabel.field(frame, model.getLabelCol())
                .filter(field ->
                        SameEncoder.isOtherLabel(ModelStages.fitted(model).head(), field));
    }

    static Examples unlabelled(LocalSvmModel model, Dataset<?> dataset) {
        return new Examples(withFeatures(model, dataset), model.getFeaturesCol(), null, Map.of());
    }

    static JavaRDD<Row> observed(LocalSvmModel model, Dataset<?> dataset) {
        Examples.refuseStream(dataset);
        return neededEncoding(model, dataset.schema())
                .map(encoding -> FrameEncoder.observed(dataset.toDF(), encoding))
                .orElseGet(() -> ColumnDrift.observed(unlabelled(model, dataset)));
    }

    /** Weights and the like are used where the data has their columns. */
    static Examples labelled(LocalSvmModel model, Dataset<?> dataset) {
        Dataset<Row> frame = withLabel(
                model,
                withFeatures(model, dataset),
                vectors(model, dataset.schema()).isEmpty());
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
        Optional<StructField> other = otherLabel(model, frame);
        if (other.isPresent()
                && (own.equalsIgnoreCase(encoding.labelName())
                        || EncodedLabel.field(frame, encoding.labelName()).isEmpty())) {
            throw SameEncoder.mismatch(other.get(), "another label or other classes");
        }
        // The encoding's label stands in only for a copy of it, which a raw table lacks.
        boolean encoded = own.equals(ColumnEncoderStages.INDEXED_LABEL);
        return other.isPresent() || (EncodedLabel.field(frame, own).isEmpty() && (raw || encoded))
                ? FrameEncoder.withLabel(frame, encoding, ENCODED_LABEL)
                : frame;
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
        if (!model.isSet(model.getParam("labelCol")) || own.equals(ColumnEncoderStages.INDEXED_LABEL)) {
            ModelStages.fitted(model)
                    .head()
                    .encoding()
                    .filter(encoding -> !examples.hasLabel())
                    .ifPresent(encoding -> Names.locate(List.of(encoding.labelName()), List.of(dataset.columns())));
        } else if (!own.equalsIgnoreCase(read)
                && otherLabel(model, dataset.toDF()).isEmpty()) {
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
