package localsvm.ml;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import localsvm.core.data.BadInputException;
import localsvm.engine.Progress;
import localsvm.engine.fit.Trainer;
import localsvm.engine.rows.Examples;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import org.apache.spark.ml.Transformer;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** What the two models do alike. */
final class ModelStages {
    private ModelStages() {}

    static FittedModel fitted(LocalSvmModel model) {
        return model instanceof LocalSvmClassificationModel classifier
                ? classifier.fitted()
                : ((LocalSvmRegressionModel) model).fitted();
    }

    static FittedModel refit(LocalSvmModel model, Dataset<?> dataset) {
        return new Trainer(ModelInput.weighted(model, dataset), Progress.logged()).refit(fitted(model), null);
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
        Examples rows = ModelInput.toScore(model, dataset);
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
