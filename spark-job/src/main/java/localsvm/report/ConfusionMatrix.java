package localsvm.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.report.ReportData.TestRow;

/** Test rows counted, with their weights, by {@code [label][prediction]}. Rare classes are pooled when there are too many to read. */
record ConfusionMatrix(List<String> names, double[][] counts) {
    static final int MAX_CLASSES = 30;

    static ConfusionMatrix of(List<String> classes, List<TestRow> rows) {
        int[] shown = commonestClasses(classes.size(), rows, MAX_CLASSES);
        int[] position = new int[classes.size()];
        Arrays.fill(position, shown.length);
        List<String> names = new ArrayList<>();
        for (int index : shown) {
            position[index] = names.size();
            names.add(classes.get(index));
        }
        if (shown.length < classes.size()) {
            names.add("(" + (classes.size() - shown.length) + " more)");
        }
        double[][] counts = new double[names.size()][names.size()];
        for (TestRow row : rows) {
            counts[position[(int) row.label()]][position[(int) row.prediction()]] += row.weight();
        }
        return new ConfusionMatrix(names, counts);
    }

    /** The indices, in ascending order, of the {@code limit} classes with the most rows. */
    static int[] commonestClasses(int classes, List<TestRow> rows, int limit) {
        int[] counts = new int[classes];
        for (TestRow row : rows) {
            counts[(int) row.label()]++;
        }
        return IntStream.range(0, classes)
                .boxed()
                .sorted(Comparator.comparingInt(index -> -counts[index]))
                .limit(limit)
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
    }
}
