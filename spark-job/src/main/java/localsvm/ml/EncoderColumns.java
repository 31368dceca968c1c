package localsvm.ml;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.Role;
import localsvm.core.data.TaskType;
import localsvm.engine.Progress;
import localsvm.engine.rows.Examples;
import localsvm.input.source.EncodedFields;
import org.apache.spark.ml.param.Params;
import org.jspecify.annotations.Nullable;

/** The weight, id, group, time and exposure columns that an estimator takes from the encoder before it. */
final class EncoderColumns {
    private EncoderColumns() {}

    /** Those for which the stage has no param of its own. */
    static Map<Role, String> of(Params stage, Examples rows, TaskType task) {
        return encoding(rows)
                .map(encoding -> Role.columns(
                        role -> stage.isDefined(stage.getParam(role.option().param()))
                                ? null
                                : usable(rows, role, encoding.nameOf(role), task)))
                .orElse(Map.of());
    }

    /** The features' own or else, past a stage that has changed the vectors, that of the label's encoder. */
    private static Optional<ColumnEncoding> encoding(Examples rows) {
        String label = rows.nameOf(Role.LABEL);
        String raw = EncodedLabel.field(rows.frame(), label)
                .map(EncodedFields::sourceOf)
                .orElse(label);
        return Optional.ofNullable(rows.columns())
                .map(ColumnEncoding::fromJson)
                .or(() -> Arrays.stream(rows.frame().schema().fields())
                        .filter(field -> field.metadata().contains(ColumnEncoding.METADATA_KEY))
                        .map(field -> ColumnEncoding.fromJson(field.metadata().getString(ColumnEncoding.METADATA_KEY)))
                        .filter(encoding -> encoding.labelName().equalsIgnoreCase(raw))
                        .findFirst());
    }

    /** Scoring would apply an exposure that training lacked, so a missing one stays, and is an error. */
    private static @Nullable String usable(Examples rows, Role role, @Nullable String column, TaskType task) {
        if (column == null
                || EncodedLabel.field(rows.frame(), column).isPresent()
                || (role == Role.EXPOSURE && task == TaskType.REGRESSION)) {
            return column;
        }
        Progress.logged()
                .warn("The data has no column " + Cells.show(column) + ", the encoder's "
                        + role.option().param() + ", so the model is trained without it.");
        return null;
    }
}
