package localsvm.ml;

import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import localsvm.SparkSuite;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Small DataFrames of features, label and weight. */
abstract class EstimatorSuite extends SparkSuite {
    Dataset<Row> frame(List<Row> rows) {
        return spark().createDataFrame(
                        rows,
                        new StructType()
                                .add("features", SQLDataTypes.VectorType())
                                .add("label", DataTypes.DoubleType)
                                .add("weight", DataTypes.DoubleType));
    }

    Dataset<Row> frame(int rows, long seed, BiFunction<Integer, Random, Row> row) {
        Random random = new Random(seed);
        return frame(
                IntStream.range(0, rows).mapToObj(i -> row.apply(i, random)).toList());
    }

    static Row row(double label, double... features) {
        return RowFactory.create(Vectors.dense(features), label, 1.0);
    }

    /** A wave in the first of two features, whose noise is five times as wide where that is positive. */
    Dataset<Row> wave(int rows, long seed) {
        return frame(rows, seed, (i, random) -> {
            double x = 4 * random.nextDouble() - 2;
            return row(Math.sin(2 * x) + (x > 0 ? 0.5 : 0.1) * random.nextGaussian(), x, random.nextGaussian());
        });
    }

    /** Two classes, of which the second has the probability that {@link #chance} gives. */
    Dataset<Row> coins(int rows, long seed) {
        return frame(rows, seed, (i, random) -> {
            double x = random.nextGaussian();
            return row(random.nextDouble() < chance(x) ? 1 : 0, x, random.nextGaussian());
        });
    }

    static double chance(double x) {
        return 1 / (1 + Math.exp(2 - 2.5 * x));
    }

    static LocalSvmClassifier classifier() {
        return new LocalSvmClassifier().setMetric("none");
    }

    static LocalSvmRegressor regressor() {
        return new LocalSvmRegressor().setMetric("none");
    }

    static double[] predictions(Transformer model, Dataset<Row> data) {
        return model.transform(data).select("prediction").collectAsList().stream()
                .mapToDouble(row -> row.getDouble(0))
                .toArray();
    }

    static double mean(List<Row> rows, ToDoubleFunction<Row> value) {
        return rows.stream().mapToDouble(value).average().orElseThrow();
    }

    static double share(List<Row> rows, Predicate<Row> test) {
        return mean(rows, row -> test.test(row) ? 1 : 0);
    }

    static double number(Row row, String column) {
        return row.getDouble(row.fieldIndex(column));
    }

    static double firstFeature(Row row) {
        return row.<Vector>getAs("features").apply(0);
    }
}
