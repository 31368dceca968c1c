package localsvm.engine.diagnose;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Rows;
import localsvm.core.format.RegionCodec;
import localsvm.core.model.Plan;
import localsvm.core.model.Readout;
import localsvm.core.region.Router;
import localsvm.core.robustness.RowEffects;
import localsvm.engine.Stages;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.store.FittedModel;
import localsvm.engine.store.StoredRegion;
import localsvm.transport.Shared;
import localsvm.transport.Transport;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The training rows that the model without them fits worst, each judged in the region that owns it. */
public final class Outliers {
    /**
     * One badly fitted training row.
     *
     * @param prediction by the machine that did not see the row
     * @param loss the absolute residual, a classifier's log loss, or a rate's deviance times its exposure and weight
     */
    public record Outlier(String id, double label, double prediction, double loss, int region)
            implements Serializable {}

    private static final Comparator<Outlier> WORST_FIRST =
            Comparator.comparingDouble(Outlier::loss).reversed().thenComparing(Outlier::id);

    private Outliers() {}

    public static List<Outlier> find(FittedModel model, SparkSession spark, int top) {
        Queries.requireRows(model, spark, "outliers");
        Queries.checkTop(top);
        Shared<ModelBroadcast> broadcast = model.broadcast(spark);
        Readout readout = model.head().readout();
        return Stages.named(
                spark,
                "score each row without itself",
                () -> Transport.reduce(
                        model.regions(spark)
                                .map(region -> inRegion(broadcast.value().plan(), readout, region, top)),
                        (left, right) -> worst(Stream.concat(left.stream(), right.stream()), top)));
    }

    /** Columns: rank (from 1), id, label, prediction, loss and region. */
    public static Dataset<Row> frame(FittedModel model, SparkSession spark, int top) {
        List<Outlier> found = find(model, spark, top);
        List<String> classes = model.head().classNames();
        DataType labelType = Queries.labelType(model.head());
        StructType schema = StructType.fromDDL("rank int, id string")
                .add("label", labelType)
                .add("prediction", labelType)
                .add("loss", DataTypes.DoubleType)
                .add("region", DataTypes.IntegerType);
        return spark.createDataFrame(
                IntStream.range(0, found.size())
                        .mapToObj(k -> {
                            Outlier row = found.get(k);
                            return RowFactory.create(
                                    k + 1,
                                    row.id(),
                                    Queries.label(classes, row.label()),
                                    Queries.label(classes, row.prediction()),
                                    row.loss(),
                                    row.region());
                        })
                        .toList(),
                schema);
    }

    private static List<Outlier> inRegion(Plan plan, Readout readout, StoredRegion region, int top) {
        Rows rows = RegionCodec.rows(region.rows);
        double[][] without = RowEffects.scoresWithout(
                plan, RegionCodec.machine(region.machine, plan.space()), rows, Stages::checkCancelled);
        Router router = plan.regions().router();
        List<Outlier> owned = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            if (router.home(rows.values, i * rows.width) == region.id) {
                int row = i;
                double[] scores = Arrays.stream(without)
                        .mapToDouble(output -> output[row])
                        .toArray();
                double label = rows.label[i];
                double loss = plan.task().outlierLoss(readout, label, rows.weight[i] / rows.copies[i], scores);
                for (String id : rows.ids[i]) {
                    owned.add(new Outlier(id, label, readout.prediction(scores), loss, region.id));
                }
            }
        }
        return worst(owned.stream(), top);
    }

    private static List<Outlier> worst(Stream<Outlier> rows, int top) {
        return rows.sorted(WORST_FIRST).limit(top).toList();
    }
}
