package localsvm.report;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import localsvm.core.data.TaskType;
import localsvm.report.ReportData.Bound;
import localsvm.report.ReportData.Importance;
import localsvm.report.ReportData.Metric;
import localsvm.report.ReportData.Outlier;
import localsvm.report.ReportData.Region;
import localsvm.report.ReportData.TestPart;
import localsvm.report.ReportData.TestRow;
import org.jspecify.annotations.Nullable;

/** Seeded report data. */
final class Reports {
    private Reports() {}

    static ReportData regression(int regions, int testRows, @Nullable String rule) {
        Random random = new Random(1);
        List<TestRow> sample = list(testRows, i -> {
            double prediction = 40 * Math.exp(0.5 * random.nextGaussian());
            double noise = 2 + 0.1 * prediction;
            return TestRow.regressed(
                    prediction + noise * random.nextGaussian(),
                    prediction,
                    prediction - 1.645 * noise,
                    prediction + 1.645 * noise);
        });
        TestPart test = new TestPart(
                65_000, List.of(new Metric("RMSE", 6.92), new Metric("MAE", 5.1)), sample, List.of(), 0.9, List.of());
        return report(TaskType.REGRESSION, List.of(), regions(regions, rule), "feature", test);
    }

    /** A calibrated classifier, with {@code text} wherever the user's data can reach the page. */
    static ReportData classification(int classes, String text) {
        Random random = new Random(2);
        List<TestRow> sample = list(4_000, i -> classified(classes, random));
        TestPart test = new TestPart(
                4_000,
                List.of(new Metric(text, 0.14), new Metric("AUC", 0.93)),
                sample,
                List.of(),
                null,
                List.of(new ReportData.BudgetPoint(412.5, "auc", 0.93), new ReportData.BudgetPoint(1, "auc", 0.92)));
        return report(TaskType.CLASSIFICATION, list(classes, i -> text + i), regions(40, text), text, test);
    }

    private static TestRow classified(int classes, Random random) {
        double[] odds = new double[classes];
        Arrays.setAll(odds, i -> Math.exp(3 * random.nextGaussian()));
        double total = Arrays.stream(odds).sum();
        double[] probabilities = Arrays.stream(odds).map(value -> value / total).toArray();
        double draw = random.nextDouble();
        int label = 0;
        int likeliest = 0;
        for (int i = 0; i < classes; i++) {
            label = draw >= 0 ? i : label;
            draw -= probabilities[i];
            likeliest = probabilities[i] > probabilities[likeliest] ? i : likeliest;
        }
        return TestRow.classified(label, likeliest, probabilities);
    }

    private static List<Region> regions(int count, @Nullable String rule) {
        Random random = new Random(3);
        return list(count, id -> {
            double x = random.nextGaussian();
            double y = random.nextGaussian() + 0.4 * x * x;
            return new Region(
                    id,
                    1_000 + random.nextInt(2_000),
                    x,
                    y,
                    Math.exp(random.nextGaussian()),
                    Math.pow(10, -3 - random.nextInt(5)),
                    Math.exp(0.3 * x + 0.1 * random.nextGaussian() - 1),
                    id != 7,
                    rule);
        });
    }

    private static ReportData report(
            TaskType task, List<String> classes, List<Region> regions, String text, TestPart test) {
        return new ReportData(
                task,
                "logistic",
                regions.stream().mapToLong(Region::rows).sum(),
                classes,
                List.of(text),
                regions,
                list(9, i -> new Importance(text + i, 1.0 / (9 - i))),
                List.of(
                        new Bound("maxShiftPerRow", 412.5, "One added row moves no prediction by more than this."),
                        new Bound(text, null, text)),
                text,
                list(6, i -> new Outlier(text + i, text, text, 9.5 - i)),
                test,
                new ColumnReport(
                        List.of(text),
                        List.of(text),
                        list(
                                2,
                                i -> new ColumnReport.Column(
                                        text + i,
                                        i == 0 ? "number" : "category",
                                        text,
                                        0.1,
                                        i == 0 ? "increasing" : "",
                                        1.0 + i,
                                        list(3, k -> new ColumnReport.Point(text + k, k, List.of(0.1 * k))))),
                        new double[][] {{20, 0.1, 0.2}, {20, 0.7, 0.6}},
                        List.of(Map.of("name", text, "psi", 0.4, "rawPsi", 0.5))));
    }

    private static <T> List<T> list(int size, IntFunction<T> element) {
        return IntStream.range(0, size).mapToObj(element).toList();
    }
}
