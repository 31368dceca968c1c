package localsvm.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import localsvm.report.ReportData.TestRow;

/** One class against the rest: points of (false positive rate, true positive rate), and the exact area under them. */
record RocCurve(String name, double area, List<double[]> points) {
    private static final int MAX_CURVES = 8;

    /** Points closer than this cannot be told apart on the page. */
    private static final double RESOLUTION = 0.002;

    /** The curve of the last of two classes, or else those of the commonest classes. */
    static List<RocCurve> of(List<String> classes, List<TestRow> rows) {
        int[] shown = classes.size() == 2
                ? new int[] {1}
                : ConfusionMatrix.commonestClasses(classes.size(), rows, MAX_CURVES);
        List<RocCurve> curves = new ArrayList<>();
        for (int index : shown) {
            ofClass(classes.get(index), index, rows).ifPresent(curves::add);
        }
        return curves;
    }

    private static Optional<RocCurve> ofClass(String name, int index, List<TestRow> rows) {
        double positives = rows.stream()
                .filter(row -> row.label() == index)
                .mapToDouble(TestRow::weight)
                .sum();
        double negatives = rows.stream()
                .filter(row -> row.label() != index)
                .mapToDouble(TestRow::weight)
                .sum();
        if (positives == 0 || negatives == 0) {
            return Optional.empty();
        }
        List<TestRow> ranked = new ArrayList<>(rows);
        ranked.sort(Comparator.comparingDouble(row -> -row.probabilities()[index]));

        double[] previous = {0, 0};
        List<double[]> points = new ArrayList<>();
        points.add(previous);
        double area = 0;
        double hits = 0;
        double falseAlarms = 0;
        for (int seen = 1; seen <= ranked.size(); seen++) {
            TestRow row = ranked.get(seen - 1);
            hits += row.label() == index ? row.weight() : 0;
            falseAlarms += row.label() == index ? 0 : row.weight();
            boolean last = seen == ranked.size();
            // No threshold separates equal probabilities, so they make one diagonal step.
            if (!last && ranked.get(seen).probabilities()[index] == row.probabilities()[index]) {
                continue;
            }
            double[] point = {falseAlarms / negatives, hits / positives};
            area += (point[0] - previous[0]) * (point[1] + previous[1]) / 2;
            double[] kept = points.get(points.size() - 1);
            if (last || point[0] - kept[0] + point[1] - kept[1] >= RESOLUTION) {
                points.add(point);
            }
            previous = point;
        }
        return Optional.of(new RocCurve(name, area, points));
    }
}
