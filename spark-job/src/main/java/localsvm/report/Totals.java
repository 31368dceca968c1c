package localsvm.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import localsvm.report.ReportData.TestRow;

/**
 * A regression's test rows in order of their prediction per unit of exposure, summed by shares of the exposure.
 *
 * @param deciles for each tenth, the predicted and the actual value per unit of exposure
 * @param lorenz shares of the exposure and of the actual total, from the lowest predictions up; none with negative labels
 */
record Totals(List<double[]> deciles, List<double[]> lorenz) {
    private static final int STEPS = 50;

    static Totals of(List<TestRow> sample) {
        List<TestRow> ordered = sample.stream()
                .sorted(Comparator.comparingDouble(row -> row.prediction() / row.exposure()))
                .toList();
        List<double[]> deciles = sums(ordered, 10).stream()
                .map(sum -> new double[] {sum[1] / sum[0], sum[2] / sum[0]})
                .toList();
        double[] all = sums(ordered, 1).get(0);
        List<double[]> lorenz = new ArrayList<>();
        if (all[2] > 0 && ordered.stream().allMatch(row -> row.label() >= 0)) {
            lorenz.add(new double[2]);
            for (double[] sum : sums(ordered, STEPS)) {
                double[] last = lorenz.get(lorenz.size() - 1);
                lorenz.add(new double[] {last[0] + sum[0] / all[0], last[1] + sum[2] / all[2]});
            }
        }
        return new Totals(deciles, lorenz);
    }

    /** The exposure, prediction and label of each part that has any rows. */
    private static List<double[]> sums(List<TestRow> ordered, int parts) {
        double total = ordered.stream()
                .mapToDouble(row -> row.weight() * row.exposure())
                .sum();
        double[][] sums = new double[parts][3];
        double before = 0;
        for (TestRow row : ordered) {
            double exposure = row.weight() * row.exposure();
            double[] sum = sums[Math.min(parts - 1, (int) (parts * (before + exposure / 2) / total))];
            sum[0] += exposure;
            sum[1] += row.weight() * row.prediction();
            sum[2] += row.weight() * row.label();
            before += exposure;
        }
        return Arrays.stream(sums).filter(sum -> sum[0] > 0).toList();
    }
}
