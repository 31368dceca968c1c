package localsvm.engine.diagnose;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import localsvm.core.columns.Cells;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Message;
import localsvm.core.data.Space;
import localsvm.core.format.RegionCodec;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionRules;
import localsvm.core.robustness.Certificate;
import localsvm.core.settings.Catalog;
import localsvm.engine.Stages;
import localsvm.engine.rows.Examples;
import localsvm.engine.store.FittedModel;
import localsvm.report.ReportData;
import localsvm.report.ReportPage;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Gathers what the report page shows. */
public final class Reports {
    private static final int OUTLIERS = 20;
    /** The outliers cost about as much as training, so a larger model's report leaves them to their own command. */
    private static final int MAX_REGIONS_FOR_OUTLIERS = 2_000;

    private Reports() {}

    /** Rows as {@link ColumnDrift} takes them, and those of them that have labels, if any do. */
    public record NewRows(JavaRDD<Row> observed, @Nullable Examples labelled) {}

    public static String html(FittedModel model, SparkSession spark, @Nullable NewRows rows, Message.Naming naming) {
        Examples test = rows == null ? null : rows.labelled();
        ModelHead head = model.head();
        Certificate bounds = Certificate.of(head, Certificate.DEFAULT_CONTAMINATION, naming);
        List<FeatureSchema.Feature> features = head.plan().features().schema().features();
        return ReportPage.render(new ReportData(
                head.task(),
                head.settings().get(Catalog.LOSS),
                head.rows(),
                head.classNames(),
                headlines(head),
                regions(model, spark),
                IntStream.range(0, features.size())
                        .mapToObj(j -> new ReportData.Importance(features.get(j).name(), head.importances()[j]))
                        .toList(),
                bounds.statements().stream()
                        .map(bound -> new ReportData.Bound(bound.name(), bound.value(), bound.meaning()))
                        .toList(),
                bounds.note(),
                outliers(model, spark),
                test == null ? null : TestResults.of(model, test),
                ColumnReports.of(model, spark, rows == null ? null : rows.observed(), naming)));
    }

    /** The validation's figures, and the settings without which a reader would misjudge the charts. */
    private static List<String> headlines(ModelHead head) {
        List<String> lines = new ArrayList<>(
                head.validation() == null ? List.of() : head.validation().describe());
        double[] weights = head.plan().classWeights();
        if (Arrays.stream(weights).distinct().count() > 1) {
            lines.add(
                    "The class weights are " + byClass(head, weights)
                            + ". The probabilities and the validation are those of the reweighted rows; test rows are not reweighted.");
        }
        head.settings()
                .find(Catalog.THRESHOLDS)
                .ifPresent(
                        thresholds -> lines.add("The predicted class has the largest probability over its threshold: "
                                + byClass(head, thresholds) + "."));
        return lines;
    }

    private static String byClass(ModelHead head, double[] values) {
        List<String> names = head.classNames();
        return IntStream.range(0, values.length)
                .mapToObj(k -> rounded(values[k], 3) + " for " + Cells.show(names.get(k)))
                .collect(Collectors.joining(", "));
    }

    private static String rounded(double value, int digits) {
        return new BigDecimal(value, new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static List<ReportData.Region> regions(FittedModel model, SparkSession spark) {
        Plan plan = model.head().plan();
        Space space = plan.space();

        double[][] map = RegionMap.project(Stages.named(
                spark,
                "place the regions on a map",
                () -> Transport.collect(model.regions(spark)
                        .map(region -> RegionMap.centre(space, RegionCodec.machine(region.machine, space))))));
        return model.head().regions().stream()
                .map(region -> new ReportData.Region(
                        region.id(),
                        region.rows(),
                        map[0][region.id()],
                        map[1][region.id()],
                        region.kernel().radial() ? region.gamma() : Double.NaN,
                        region.lambda(),
                        region.validationLoss() * region.labelScale(),
                        region.converged(),
                        RegionRules.of(plan, region.id())))
                .toList();
    }

    private static List<ReportData.Outlier> outliers(FittedModel model, SparkSession spark) {
        ModelHead head = model.head();
        if (!head.settings().keepsRows()
                || head.regions().size() > MAX_REGIONS_FOR_OUTLIERS
                || Queries.tooLarge(model, spark).isPresent()) {
            return List.of();
        }
        List<String> classes = head.classNames();
        DoubleFunction<String> shown = label -> classes.isEmpty() ? rounded(label, 7) : classes.get((int) label);
        return Outliers.find(model, spark, OUTLIERS).stream()
                .map(row -> new ReportData.Outlier(
                        row.id(), shown.apply(row.label()), shown.apply(row.prediction()), row.loss()))
                .toList();
    }
}
