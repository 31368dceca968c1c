package localsvm.surface;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import localsvm.cli.CommandSuite;
import localsvm.ml.ColumnEncoder;
import localsvm.ml.LocalSvmClassificationModel;
import localsvm.ml.LocalSvmModel;
import localsvm.ml.LocalSvmRegressionModel;
import org.apache.spark.ml.Transformer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every released JSON key and output column remains, with its type. The settings bring out the optional ones. */
class OutputSurfaceTest extends CommandSuite {
    private final Set<String> offered = new HashSet<>();

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "two-classes, --max-shift 500 --regionalizer tree, --max-log-loss 1e-9",
        "three-classes, '', --max-log-loss 1e-9",
        "regression, --max-shift 500 --quantiles 0.25 --interval 0.8, --max-rmse 1e-9"
    })
    void everyReleasedKeyAndColumnRemains(String task, String settings, String threshold) throws IOException {
        write("rows.csv", csv("key,x,y,label", 60, i -> "r" + i + "," + x(i) + "," + y(i) + "," + label(task, i)));
        write("few.csv", csv("x,y,label,prediction", 2, i -> x(i) + "," + y(i) + "," + label(task, i) + ",old"));

        keys("train", "--input @rows.csv --test @rows.csv --id key --regions 2 " + settings + QUICK);
        keys("evaluate", "--input @rows.csv " + threshold);
        keys("inspect", "");
        keys("drift", "--input @rows.csv --max-loss-ratio 1e-9");
        if (task.equals("regression")) {
            // These two have no keys of their own for a task, so once is enough.
            keys("refit", "--from @model --input @rows.csv --test @rows.csv --overwrite");
            keys("report", "--output @report.html");
        }
        table("predict", "--input @few.csv");
        table("influence", "--points @few.csv --input @few.csv");
        table("explain", "--input @few.csv");
        table("outliers", "--top 2");
        frames(
                task.equals("regression")
                        ? LocalSvmRegressionModel.load(path("model"))
                        : LocalSvmClassificationModel.load(path("model")));

        Released.assertStillOffered("outputs-" + task + ".txt", offered);
    }

    private static String label(String task, int row) {
        return switch (task) {
            case "two-classes" -> surface(row) > 0 ? "yes" : "no";
            case "three-classes" -> colour(row);
            default -> String.valueOf(surface(row));
        };
    }

    private void keys(String command, String flags) throws IOException {
        Outcome outcome = attempt(command + " --json --model @model " + flags);
        if (outcome.out().isEmpty()) {
            throw new AssertionError(command + " printed no JSON:\n" + outcome.err());
        }
        addKeys(command + " key ", new ObjectMapper().readTree(outcome.out()));
    }

    private void addKeys(String path, JsonNode node) {
        if (!path.endsWith(" ")) {
            offered.add(
                    node.isNull()
                            ? path
                            : path + ": " + node.getNodeType().name().toLowerCase(Locale.ROOT));
        }
        if (node.isArray()) {
            node.forEach(item -> addKeys(path + "[]", item));
        }
        node.properties().forEach(field -> addKeys(path + "." + field.getKey(), field.getValue()));
    }

    private void table(String command, String flags) throws IOException {
        keys(command, flags + " --output @" + command);
        addColumns(command, spark().read().parquet(path(command)));
    }

    private void frames(LocalSvmModel model) {
        Dataset<Row> rows = spark().read()
                .option("header", true)
                .option("inferSchema", true)
                .csv(path("rows.csv"));
        addColumns(
                "ColumnEncoderModel.transform",
                new ColumnEncoder().setIdCol("key").fit(rows).transform(rows));
        addColumns("model.transform", ((Transformer) model).transform(rows));
        addColumns("model.regions", model.regions());
        addColumns("model.importances", model.importances());
        addColumns("model.influence", model.influence(rows.limit(2), rows.limit(2)));
        addColumns("model.explain", model.explain(rows.limit(2), 1));
        addColumns("model.outliers", model.outliers(1));
        addColumns("model.drift", model.drift(rows));
        model.evaluate(rows).keySet().forEach(key -> offered.add("model.evaluate key " + key));
    }

    private void addColumns(String source, Dataset<Row> frame) {
        for (StructField field : frame.schema().fields()) {
            offered.add(
                    source + " column " + field.name() + ": " + field.dataType().simpleString());
        }
    }
}
