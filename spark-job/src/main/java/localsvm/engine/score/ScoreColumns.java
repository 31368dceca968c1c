package localsvm.engine.score;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import localsvm.core.columns.Role;
import localsvm.core.model.Readout;
import localsvm.engine.rows.Examples;
import localsvm.engine.store.FittedModel;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Columns computed from the scores that {@link Scoring#withScores} adds. */
public final class ScoreColumns {
    private ScoreColumns() {}

    private static Column derived(DataType type, UDF1<double[], ?> fromScores) {
        UDF1<Vector, Object> function = scores -> fromScores.call(scores.toArray());
        return functions.udf(function, type).apply(functions.col(Scoring.SCORES));
    }

    public static Column prediction(Readout readout) {
        return derived(DataTypes.DoubleType, readout::prediction);
    }

    /** A classifier's scores as Spark's evaluators expect them: one per class. */
    public static Vector raw(double[] scores) {
        return Vectors.dense(scores.length == 1 ? new double[] {-scores[0], scores[0]} : scores);
    }

    public static Column raw() {
        return derived(SQLDataTypes.VectorType(), ScoreColumns::raw);
    }

    public static Column probabilityVector(Readout readout) {
        return derived(SQLDataTypes.VectorType(), scores -> Vectors.dense(readout.probabilities(scores)));
    }

    /** A regression's quantiles and interval, by name. */
    public static Map<String, Column> extras(Readout readout) {
        Map<String, Column> columns = new LinkedHashMap<>();
        for (String name : readout.extraNames()) {
            int position = columns.size();
            columns.put(name, derived(DataTypes.DoubleType, scores -> readout.extras(scores)[position]));
        }
        return columns;
    }

    /** The frame plus the columns of a predictions file, with classes by name and any more columns, in place of its features and encoded exposure. */
    public static Dataset<Row> predictions(FittedModel model, Examples rows, Map<String, Column> more) {
        String[] dropped = {
            rows.features(), Scoring.SCORES, rows.auxiliary().getOrDefault(Role.EXPOSURE, Scoring.SCORES)
        };
        Readout readout = model.head().readout();
        List<String> classes = model.head().classNames();
        Map<String, Column> columns = new LinkedHashMap<>();
        columns.put(
                "prediction",
                classes.isEmpty()
                        ? prediction(readout)
                        : derived(DataTypes.StringType, scores -> classes.get((int) readout.prediction(scores))));
        Column probabilities = derived(DataTypes.createArrayType(DataTypes.DoubleType), readout::probabilities);
        for (int k = 0; k < classes.size(); k++) {
            columns.put("probability_" + classes.get(k), probabilities.getItem(k));
        }
        if (classes.size() == 2) {
            columns.put("score", derived(DataTypes.DoubleType, scores -> scores[0]));
        }
        columns.putAll(extras(readout));
        columns.putAll(more);
        List<String> inputs = List.of(rows.frame().drop(dropped).columns());
        // An input column keeps its values under a new name, so that the result's names always mean the same.
        Stream<String> names = Stream.concat(
                inputs.stream().map(name -> unused(name, inputs, columns.keySet())), columns.keySet().stream());
        return Scoring.withScores(model, rows)
                .select(Stream.concat(Stream.of(functions.col("*")), columns.values().stream())
                        .toArray(Column[]::new))
                .drop(dropped)
                .toDF(names.toArray(String[]::new));
    }

    private static String unused(String name, List<String> inputs, Set<String> added) {
        if (added.stream().noneMatch(name::equalsIgnoreCase)) {
            return name;
        }
        return Stream.iterate("input_" + name, taken -> "input_" + taken)
                .filter(candidate -> inputs.stream().noneMatch(candidate::equalsIgnoreCase))
                .findFirst()
                .orElseThrow();
    }
}
