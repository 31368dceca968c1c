package localsvm.report;

import java.util.ArrayList;
import java.util.List;
import localsvm.core.data.Stats;
import localsvm.report.ReportData.TestRow;

/**
 * Stated probability against observed frequency: of the last of two classes, or else of the predicted class.
 *
 * @param error the expected calibration error: the gap between the two, averaged over the rows
 */
record CalibrationCurve(List<Bin> bins, double error) {
    private static final int BINS = 10;

    record Bin(double stated, double observed, int rows) {}

    static CalibrationCurve of(List<TestRow> rows) {
        double[] stated = new double[BINS];
        double[] observed = new double[BINS];
        double[] weight = new double[BINS];
        int[] counts = new int[BINS];
        for (TestRow row : rows) {
            int index = row.probabilities().length == 2 ? 1 : (int) row.prediction();
            double probability = row.probabilities()[index];
            int bin = Math.max(0, Math.min(BINS - 1, (int) (probability * BINS)));
            stated[bin] += row.weight() * probability;
            observed[bin] += row.label() == index ? row.weight() : 0;
            weight[bin] += row.weight();
            counts[bin]++;
        }
        List<Bin> bins = new ArrayList<>();
        double error = 0;
        for (int bin = 0; bin < BINS; bin++) {
            if (counts[bin] > 0) {
                bins.add(new Bin(stated[bin] / weight[bin], observed[bin] / weight[bin], counts[bin]));
                error += Math.abs(stated[bin] - observed[bin]) / Stats.sum(weight);
            }
        }
        return new CalibrationCurve(bins, error);
    }
}
