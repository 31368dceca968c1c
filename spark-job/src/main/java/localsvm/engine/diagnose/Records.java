package localsvm.engine.diagnose;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Stats;
import localsvm.core.model.ModelHead;
import localsvm.core.model.RegionRules;
import localsvm.core.robustness.Certificate;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A small table on the driver, for a DataFrame, JSON or the terminal alike. A number that is not finite reads as null. */
public final class Records {
    private final StructType schema;
    private final List<@Nullable Object[]> rows;

    Records(String columns, List<@Nullable Object[]> rows) {
        this.schema = StructType.fromDDL(columns);
        this.rows = rows.stream()
                .map(cells -> Arrays.stream(cells)
                        .map(cell -> cell instanceof Double number && !Double.isFinite(number) ? null : cell)
                        .toArray())
                .toList();
    }

    /** One record per region. */
    public static Records ofRegions(ModelHead head) {
        Certificate bounds = Certificate.of(head, Certificate.DEFAULT_CONTAMINATION);
        return new Records(
                "id int, rows bigint, weight double, supportVectors int, kernel string, gamma double, lambda double, labelScale double,"
                        + " kernelSup double, weightSup double, rkhsNorm double, validationLoss double, dualityGap double, converged boolean, influenceBound double, rule string",
                head.regions().stream()
                        .map(region -> {
                            boolean radial = region.kernel().radial();
                            return new @Nullable Object[] {
                                region.id(),
                                region.rows(),
                                region.weight(),
                                region.supportVectors(),
                                region.kernel().key(),
                                radial ? region.gamma() : null,
                                region.lambda(),
                                region.labelScale(),
                                radial ? 1.0 : null,
                                1.0,
                                region.rkhsNorm(),
                                region.validationLoss(),
                                region.dualityGap(),
                                region.converged(),
                                bounds.term(region),
                                RegionRules.of(head.plan(), region.id())
                            };
                        })
                        .toList());
    }

    /** One record per feature, the most important first. */
    public static Records ofImportances(ModelHead head) {
        List<FeatureSchema.Feature> features = head.plan().features().schema().features();
        int[] order = Stats.order(
                Arrays.stream(head.importances()).map(share -> -share).toArray());
        return new Records(
                "feature string, importance double",
                Arrays.stream(order)
                        .mapToObj(j -> new Object[] {features.get(j).name(), head.importances()[j]})
                        .toList());
    }

    public Dataset<Row> frame(SparkSession spark) {
        return spark.createDataFrame(rows.stream().map(RowFactory::create).toList(), schema);
    }

    public List<Map<String, @Nullable Object>> maps() {
        String[] names = schema.fieldNames();
        return rows.stream()
                .map(cells -> {
                    Map<String, @Nullable Object> map = new LinkedHashMap<>();
                    for (int k = 0; k < names.length; k++) {
                        map.put(names[k], cells[k]);
                    }
                    return map;
                })
                .toList();
    }
}
