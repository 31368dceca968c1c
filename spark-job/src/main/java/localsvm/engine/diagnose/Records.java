package localsvm.engine.diagnose;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Stats;
import localsvm.core.features.FeatureMap;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.Term;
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

    /** One record per term of the global machine, if there is one. */
    public static Records ofGlobalTerms(ModelHead head) {
        FeatureMap features = head.plan().features();
        GlobalLevel global = features.global();
        List<@Nullable Object[]> records = new ArrayList<>();
        List<String> classes = head.classNames();
        for (int output = 0; global != null && output < global.machine().outputs(); output++) {
            AdditiveKernel kernel = global.machine().kernels().get(output);
            double[][] values = kernel.values(global.machine().coefficients(output, CrossFitting.FULL));
            for (int t = 0; t < values.length; t++) {
                Term term = kernel.terms().get(t);
                records.add(new @Nullable Object[] {
                    global.machine().outputs() > 1 ? classes.get(output) : null,
                    term.kind(),
                    Arrays.stream(term.coordinates())
                            .mapToObj(j -> features.schema()
                                    .features()
                                    .get(features.scaler().source()[j])
                                    .name())
                            .collect(Collectors.joining(", ")),
                    term.size(),
                    global.share()
                            * kernel.scale()
                            * Arrays.stream(values[t]).map(Math::abs).max().orElseThrow()
                });
            }
        }
        return new Records(
                "class string, kind string, features string, coefficients int, largestEffect double", records);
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
