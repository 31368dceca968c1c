package localsvm.engine.score;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import localsvm.core.columns.InputColumn;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.profile.Novelty;
import localsvm.core.reasons.Shapley;
import localsvm.core.settings.Catalog;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Shared;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** The columns that give reasons for each row's prediction, and say how unusual the row is. */
public final class ReasonColumns {
    private static final String PREFIX = "contribution_";

    private ReasonColumns() {}

    /** Refuses, before any long work, what {@link #contributions} would. */
    public static void requireContributions(FittedModel model, int permutations) {
        model.head().requireProfile("a contribution");
        Shapley.checkPermutations(permutations);
        if (model.distributed()) {
            throw new BadInputException(Message.of(
                    "Contributions need all the machines on each executor, and this model is too large to broadcast. Raise "
                            + FittedModel.BROADCAST_LIMIT,
                    model.head().settings().compact()
                            ? ""
                            : Message.of(", or train it with ", Catalog.COMPACT.option()),
                    "."));
        }
    }

    /** One for each input column and for any exposure, then the base and the error. They read what {@link Scoring#withScores} adds. */
    public static Map<String, Column> contributions(FittedModel model, Examples rows, int permutations, long seed) {
        requireContributions(model, permutations);
        Shared<SharedHead> head = SharedHead.of(model, rows.spark());
        Shared<ModelBroadcast> machines = model.broadcast(rows.spark());
        UDF2<Vector, Vector, double[]> explain = (features, scores) -> {
            Shapley.Values values = head.value()
                    .shapley(machines.value().predictor())
                    .of(features.toArray(), scores.toArray(), permutations, seed);
            return DoubleStream.concat(Arrays.stream(values.byColumn()), DoubleStream.of(values.base(), values.error()))
                    .toArray();
        };
        Column all = functions
                .udf(explain, DataTypes.createArrayType(DataTypes.DoubleType))
                .apply(Examples.column(rows.features()), functions.col(Scoring.SCORES));
        List<InputColumn> inputs = model.head().inputColumns();
        Map<String, Column> columns = new LinkedHashMap<>();
        for (int c = 0; c < inputs.size(); c++) {
            columns.put(unused(inputs.get(c).name(), columns), all.getItem(c));
        }
        if (rows.has(Role.EXPOSURE)) {
            columns.put(unused(exposureName(model, rows), columns), functions.log(rows.exposure()));
        }
        columns.put(PREFIX + "base", all.getItem(inputs.size()));
        columns.put("contributionError", all.getItem(inputs.size() + 1));
        return columns;
    }

    private static String exposureName(FittedModel model, Examples rows) {
        return model.head()
                .encoding()
                .map(encoding -> encoding.nameOf(Role.EXPOSURE))
                .orElseGet(() -> rows.nameOf(Role.EXPOSURE));
    }

    /** A column of the user's may be named "base". */
    private static String unused(String column, Map<String, Column> taken) {
        return column.equalsIgnoreCase("base") || taken.containsKey(PREFIX + column)
                ? unused("input_" + column, taken)
                : PREFIX + column;
    }

    public static Map<String, Column> novelty(FittedModel model, Examples rows) {
        Shared<Novelty> novelty =
                Shared.of(rows.spark(), model.head().requireProfile("novelty").novelty());
        UDF1<Vector, Double> rank = features -> novelty.value().of(Scoring.values(features));
        return Map.of("novelty", functions.udf(rank, DataTypes.DoubleType).apply(Examples.column(rows.features())));
    }
}
