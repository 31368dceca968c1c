package localsvm.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import localsvm.core.data.Shares;
import localsvm.report.ReportData.TestRow;

/** The share of labels inside their intervals: over all rows, and in about equal groups from low predictions to high. */
record IntervalCoverage(Group all, List<Group> groups) {
    private static final int GROUPS = 10;

    /** Rows whose predictions run {@code from} one value {@code to} another; {@code width} is their intervals' mean. */
    record Group(double from, double to, int rows, double covered, double width) {}

    private record Interval(double prediction, double weight, double width, boolean holdsLabel) {}

    /** Empty if no row has an interval. */
    static Optional<IntervalCoverage> of(List<TestRow> rows) {
        List<Interval> intervals = new ArrayList<>();
        for (TestRow row : rows) {
            Double lower = row.lower();
            Double upper = row.upper();
            if (lower != null && upper != null) {
                intervals.add(new Interval(
                        row.prediction(), row.weight(), upper - lower, lower <= row.label() && row.label() <= upper));
            }
        }
        if (intervals.isEmpty()) {
            return Optional.empty();
        }
        intervals.sort(Comparator.comparingDouble(Interval::prediction));
        double[] predictions =
                intervals.stream().mapToDouble(Interval::prediction).toArray();
        List<Group> groups =
                Shares.of(predictions, intervals.stream().mapToDouble(each -> 1).toArray(), GROUPS, 1).stream()
                        .map(members -> summarize(
                                Arrays.stream(members).mapToObj(intervals::get).toList()))
                        .toList();
        return Optional.of(new IntervalCoverage(summarize(intervals), groups));
    }

    private static Group summarize(List<Interval> sorted) {
        int rows = sorted.size();
        double weight = sorted.stream().mapToDouble(Interval::weight).sum();
        return new Group(
                sorted.get(0).prediction(),
                sorted.get(rows - 1).prediction(),
                rows,
                sorted.stream()
                                .filter(Interval::holdsLabel)
                                .mapToDouble(Interval::weight)
                                .sum()
                        / weight,
                sorted.stream()
                                .mapToDouble(interval -> interval.weight() * interval.width())
                                .sum()
                        / weight);
    }
}
