package localsvm.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import localsvm.core.linalg.Vectors;
import localsvm.report.ReportData.TestRow;

/**
 * A regression's test rows in order of their prediction per unit of exposure, summed by shares of the exposure.
 *
 * @param deciles for each tenth, the predicted and the actual value per unit of exposure
 * @param lorenz shares of the exposure and of the actual total, from the lowest predictions up; none with negative labels
 */
record Totals(List<double[]> deciles, List<double[]> lorenz) {
    private static final int STEPS = 50;

    static Totals of(List<TestRow> rows, boolean negativeLabels) {
        // Rows that tie are summed first, since their order may follow their labels.
        Map<Double, double[]> byRate = new TreeMap<>();
        for (TestRow row : rows) {
            Vectors.add(1, row.sums(), byRate.computeIfAbsent(row.rate(), rate -> new double[3]));
        }
        List<double[]> deciles = parts(byRate.values(), 10).stream()
                .map(sum -> new double[] {sum[1] / sum[0], sum[2] / sum[0]})
                .toList();
        double[] all = parts(byRate.values(), 1).get(0);
        List<double[]> lorenz = new ArrayList<>();
        if (all[2] > 0 && !negativeLabels) {
            lorenz.add(new double[2]);
            for (double[] sum : parts(byRate.values(), STEPS)) {
                double[] last = lorenz.get(lorenz.size() - 1);
                lorenz.add(new double[] {last[0] + sum[0] / all[0], last[1] + sum[2] / all[2]});
            }
        }
        return new Totals(deciles, lorenz);
    }

    /** The same sums for equal parts of the exposure. One that crosses a border is shared out. */
    private static List<double[]> parts(Collection<double[]> ordered, int count) {
        double step = ordered.stream().mapToDouble(sum -> sum[0]).sum() / count;
        double[][] parts = new double[count][3];
        double from = 0;
        for (double[] sum : ordered) {
            double to = from + sum[0];
            for (int part = (int) (from / step); part < count && part * step < to; part++) {
                Vectors.add((Math.min(to, (part + 1) * step) - Math.max(from, part * step)) / sum[0], sum, parts[part]);
            }
            from = to;
        }
        return Arrays.asList(parts);
    }
}
