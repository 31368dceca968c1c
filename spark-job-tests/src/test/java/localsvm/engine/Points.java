package localsvm.engine;

import java.io.Serializable;
import java.util.Map;
import java.util.stream.IntStream;
import localsvm.core.data.Hashing;
import localsvm.engine.rows.Examples;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Generated data in which each row depends on its number alone, so that any order and partitioning can be had. */
@FunctionalInterface
public interface Points extends Serializable {
    StructType SCHEMA =
            new StructType().add("features", SQLDataTypes.VectorType()).add("label", DataTypes.DoubleType);

    /** A noisy wave over the unit square. */
    Points WAVE = i -> row(draw(i, 0), draw(i, 1), Math.sin(5 * draw(i, 0)) + draw(i, 1) + 0.2 * draw(i, 2));

    /** Three noisy stripes. */
    Points CLASSES = i -> row(draw(i, 0), draw(i, 1), Math.floor(2.7 * draw(i, 0) + 0.29 * draw(i, 2)));

    Row at(int i);

    static double draw(int i, int salt) {
        return Hashing.uniform(Hashing.combine(7, i), salt);
    }

    static Row row(double x, double y, double label) {
        return RowFactory.create(Vectors.dense(x, y), label);
    }

    default JavaRDD<Row> rows(SparkSession spark, int count, int partitions) {
        return Transport.context(spark)
                .parallelize(IntStream.range(0, partitions).boxed().toList(), partitions)
                .flatMap(part -> IntStream.range(part * count / partitions, (part + 1) * count / partitions)
                        .mapToObj(this::at)
                        .iterator());
    }

    default Examples examples(SparkSession spark, int count, int partitions) {
        return examples(spark, rows(spark, count, partitions));
    }

    static Examples examples(SparkSession spark, JavaRDD<Row> rows) {
        return new Examples(spark.createDataFrame(rows, SCHEMA), "features", "label", Map.of());
    }
}
