package localsvm.engine.score;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import localsvm.core.format.HeadCodec;
import localsvm.core.model.ModelHead;
import localsvm.core.robustness.Certifier;
import localsvm.engine.Stages;
import localsvm.engine.rows.Examples;
import localsvm.engine.store.FittedModel;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** The columns that certify each row's prediction. */
public final class CertificateColumns {
    private CertificateColumns() {}

    /** A model's head, in the form that is broadcast. Each JVM decodes it once. */
    private static final class Head implements Serializable {
        private static final long serialVersionUID = 1L;

        private final byte[] bytes;
        private transient @Nullable Certifier certifier;

        Head(ModelHead head) {
            bytes = HeadCodec.encode(head);
        }

        synchronized Certifier certifier() {
            if (certifier == null) {
                certifier = new Certifier(HeadCodec.decode(bytes));
            }
            return certifier;
        }
    }

    /** maxShift, and for a classifier rowsToFlip, from the features and the scores that {@link Scoring#withScores} adds. */
    public static Map<String, Column> of(FittedModel model, SparkSession spark, String featuresCol) {
        Certifier.require(model.head());
        Broadcast<Head> head = Stages.context(spark).broadcast(new Head(model.head()));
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
