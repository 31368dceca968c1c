package localsvm.engine.score;

import java.util.LinkedHashMap;
import java.util.Map;
import localsvm.core.robustness.Certifier;
import localsvm.engine.rows.Examples;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Shared;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** The columns that certify each row's prediction. */
public final class CertificateColumns {
    private CertificateColumns() {}

    /** maxShift, and for a classifier rowsToFlip, from the features and the scores that {@link Scoring#withScores} adds. */
    public static Map<String, Column> of(FittedModel model, SparkSession spark, String featuresCol) {
        Certifier.require(model.head());
        Shared<SharedHead> head = SharedHead.of(model, spark);
        boolean decides = model.head().plan().classes() > 0;
        UDF2<Vector, Vector, double[]> certify = (features, scores) -> {
            Certifier.At at = head.value().certifier().at(features.toArray());
            return new double[] {at.maxShift(1), decides ? at.rowsToFlip(scores.toArray()) : 0};
        };
        Column both = functions
                .udf(certify, DataTypes.createArrayType(DataTypes.DoubleType))
                .apply(Examples.column(featuresCol), functions.col(Scoring.SCORES));
        Map<String, Column> columns = new LinkedHashMap<>(Map.of("maxShift", both.getItem(0)));
        if (decides) {
            columns.put("rowsToFlip", both.getItem(1).cast(DataTypes.IntegerType));
        }
        return columns;
    }
}
