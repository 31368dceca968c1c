package localsvm.ml;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonParser;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import localsvm.core.data.BadInputException;
import localsvm.core.robustness.Certificate;
import localsvm.engine.rows.Examples;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/**
 * A call of one of a model's own methods from a Spark Connect client. Connect lets a client call only fit and transform on a
 * third party's stage, so the Python package names the method and its numbers in the metadata of one more column. What is not a
 * table goes back as one cell of JSON.
 */
record RemoteCall(String method, JsonArray arguments, Dataset<Row> data) {
    private static final String COLUMN = "__localsvm_call";
    /** Tells the points of an influence call from its rows. */
    private static final String IS_POINT = "__localsvm_point";

    /** A refit must come back from a fit, so the old model waits here, under a random key, for that second call. */
    private static final Map<String, SoftReference<LocalSvmModel>> TO_REFIT = new ConcurrentHashMap<>();

    static Optional<RemoteCall> in(Dataset<?> dataset) {
        return Arrays.stream(dataset.schema().fields())
                .filter(field -> field.name().equals(COLUMN))
                .findFirst()
                .map(field -> new RemoteCall(
                        field.metadata().getString("method"),
                        JsonParser.parseString(field.metadata().getString("arguments"))
                                .getAsJsonArray(),
                        dataset.drop(COLUMN)));
    }

    Dataset<Row> answer(ColumnEncoderModel model) {
        return json(method.equals("classes") ? model.classes() : model.describe());
    }

    Dataset<Row> answer(LocalSvmModel model) {
        return switch (method) {
            case "certify" -> model.certify(data);
            case "contributions" ->
                model.contributions(
                        data, arguments.get(0).getAsInt(), arguments.get(1).getAsLong());
            case "novelty" -> model.novelty(data);
            case "effects" -> model.effects(data);
            case "columnDrift" -> model.columnDrift(data);
            case "drift" -> model.drift(data);
            case "explain" -> model.explain(data, arguments.get(0).getAsInt());
            case "influence" -> model.influence(part(IS_POINT, 0), part("NOT " + IS_POINT, 1));
            case "outliers" -> model.outliers(arguments.get(0).getAsInt());
            case "regions" -> model.regions();
            case "importances" -> model.importances();
            case "featureImportances" -> json(model.featureImportances().toArray());
            case "classes" -> json(ModelStages.fitted(model).head().classNames());
            case "loss" -> json(model.getLoss());
            case "predict" ->
                json(((LocalSvmClassificationModel) model).predict(Vectors.dense(argument(0, double[].class))));
            case "validation" -> json(model.validation());
            case "evaluate" -> json(model.evaluate(data));
            case "report" -> json(data.columns().length == 0 ? model.report() : model.report(data));
            case "robustness" -> {
                Certificate bounds = Certificate.of(
                        ModelStages.fitted(model).head(), arguments.get(0).getAsDouble());
                yield json(Map.of("bounds", bounds, "description", new Robustness(bounds).toString()));
            }
            case "refit" -> {
                TO_REFIT.put(arguments.get(0).getAsString(), new SoftReference<>(model));
                yield json(true);
            }
            default ->
                throw new BadInputException("The server's localsvm has no method '" + method
                        + "'. Give the client and the server the same version.");
        };
    }

    /** One of two frames that came as their union, with only the columns that an argument lists as its own. */
    private Dataset<Row> part(String condition, int columnsAt) {
        return data.where(condition)
                .select(Arrays.stream(argument(columnsAt, String[].class))
                        .map(Examples::column)
                        .toArray(Column[]::new));
    }

    private <T> T argument(int at, Class<T> type) {
        return new Gson().fromJson(arguments.get(at), type);
    }

    LocalSvmModel refit() {
        return Optional.ofNullable(TO_REFIT.remove(arguments.get(0).getAsString()))
                .map(SoftReference::get)
                .orElseThrow(
                        () -> new BadInputException("The server has dropped the model to refit. Call refit again."))
                .refit(data);
    }

    private Dataset<Row> json(Object value) {
        String text = new GsonBuilder()
                .serializeNulls()
                .serializeSpecialFloatingPointValues()
                .create()
                .toJson(value);
        return data.sparkSession().createDataFrame(List.of(RowFactory.create(text)), StructType.fromDDL("json string"));
    }
}
