package localsvm.report;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import localsvm.core.data.TaskType;
import localsvm.report.ReportData.Importance;
import localsvm.report.ReportData.Region;
import localsvm.report.ReportData.TestPart;
import localsvm.report.ReportData.TestRow;
import org.jspecify.annotations.Nullable;

/** The data that the page draws, as compact JSON that is safe inside a script element. */
final class PageJson {
    private static final int MAX_IMPORTANCES = 25;
    private static final int MAX_OUTLIERS = 100;

    /** Shared by the rules of all regions, so that long rules cannot swell the page. */
    private static final int RULE_BYTES = 1_800_000;

    private static final MathContext PRECISION = new MathContext(6);
    private static final JsonSerializer<Double> ROUNDED = (value, type, context) -> Double.isFinite(value)
            ? new JsonPrimitive(new BigDecimal(value).round(PRECISION).doubleValue())
            : JsonNull.INSTANCE;
    private static final Gson GSON = new GsonBuilder()
            .disableHtmlEscaping()
            .serializeNulls()
            .registerTypeAdapter(Double.class, ROUNDED)
            .registerTypeAdapter(double.class, ROUNDED)
            .create();

    private PageJson() {}

    static String of(ReportData data) {
        int ruleBytes = RULE_BYTES / Math.max(1, data.regions().size());
        Map<String, Object> page = new LinkedHashMap<>();
        page.put("task", data.task().key());
        page.put("loss", data.loss());
        page.put("rows", data.rows());
        page.put("classes", data.classes());
        page.put("validation", data.validation());
        page.put(
                "regions",
                data.regions().stream().map(region -> row(region, ruleBytes)).toList());
        page.put("features", data.importances().size());
        page.put("importances", largest(data.importances()));
        page.put("bounds", data.bounds());
        page.put("boundsNote", data.boundsNote());
        page.put("outliers", data.outliers().stream().limit(MAX_OUTLIERS).toList());
        page.put("data", data.columns());
        TestPart test = data.test();
        if (test != null) {
            page.put("test", test(data, test));
        }
        return json(page);
    }

    /** Without a raw "&lt;", no name can close the script element or open a comment in it. */
    private static String json(Object value) {
        return GSON.toJson(value).replace("<", "\\u003c");
    }

    /** A list and not an object, as the keys would take more room than the values. */
    private static List<@Nullable Object> row(Region region, int ruleBytes) {
        String rule = region.rule();
        return Arrays.asList(
                region.id(),
                region.rows(),
                region.x(),
                region.y(),
                region.gamma(),
                region.lambda(),
                region.validationLoss(),
                region.converged(),
                rule == null ? null : shorten(rule, ruleBytes));
    }

    private static String shorten(String text, int maxBytes) {
        String kept = text;
        while (!kept.isEmpty() && json(kept).getBytes(StandardCharsets.UTF_8).length > maxBytes) {
            kept = kept.substring(0, kept.offsetByCodePoints(0, kept.codePointCount(0, kept.length()) * 7 / 8));
        }
        return kept.length() == text.length() ? text : kept + "…";
    }

    private static List<Importance> largest(List<Importance> importances) {
        return importances.stream()
                .filter(importance -> Double.isFinite(importance.value()))
                .sorted(Comparator.comparingDouble(Importance::value).reversed())
                .limit(MAX_IMPORTANCES)
                .toList();
    }

    private static Map<String, Object> test(ReportData data, TestPart test) {
        List<TestRow> sample = test.sample();
        Map<String, Object> part = new LinkedHashMap<>();
        part.put("rows", test.rows());
        part.put("sampleRows", sample.size());
        part.put("metrics", test.metrics());
        part.put("budgets", test.budgets());
        if (sample.isEmpty()) {
            return part;
        }
        if (data.task() == TaskType.CLASSIFICATION) {
            part.put("confusion", ConfusionMatrix.of(data.classes(), sample));
            part.put("roc", RocCurve.of(data.classes(), sample));
            part.put("calibration", CalibrationCurve.of(sample));
        } else {
            part.put("residuals", residuals(sample));
            part.put(
                    "totals",
                    Totals.of(
                            test.summed().isEmpty() ? sample : test.summed(),
                            sample.stream().anyMatch(row -> row.label() < 0)));
            IntervalCoverage.of(sample).ifPresent(coverage -> part.put("coverage", coverage));
            Double level = test.intervalLevel();
            if (level != null) {
                part.put("intervalLevel", level);
            }
        }
        return part;
    }

    /** Pairs of prediction and residual. Subtracting before rounding keeps small errors of large labels. */
    private static List<double[]> residuals(List<TestRow> sample) {
        return sample.stream()
                .map(row -> new double[] {row.prediction(), row.label() - row.prediction()})
                .filter(pair -> Double.isFinite(pair[1]))
                .toList();
    }
}
