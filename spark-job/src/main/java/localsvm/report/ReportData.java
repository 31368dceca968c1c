package localsvm.report;

import java.io.Serializable;
import java.util.List;
import localsvm.core.data.TaskType;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the report shows. A section whose list is empty is left out, and a number that is not finite shows
 * as missing.
 *
 * @param rows the number of training rows
 * @param classes the class names, in the order of their indices; empty for regression
 * @param validation the figures of the validation rows and what qualifies them, as sentences
 * @param boundsNote what qualifies the bounds, or why there are none; may be empty
 * @param outliers the worst first
 */
public record ReportData(
        TaskType task,
        String loss,
        long rows,
        List<String> classes,
        List<String> validation,
        List<Region> regions,
        List<Importance> importances,
        List<Bound> bounds,
        String boundsNote,
        List<Outlier> outliers,
        @Nullable TestPart test,
        ColumnReport columns) {

    /** The most test rows that a report takes. */
    public static final int MAX_SAMPLE_ROWS = 20_000;

    public ReportData {
        classes = List.copyOf(classes);
        validation = List.copyOf(validation);
        regions = List.copyOf(regions);
        importances = List.copyOf(importances);
        bounds = List.copyOf(bounds);
        outliers = List.copyOf(outliers);
        if (task == TaskType.CLASSIFICATION && test != null) {
            for (TestRow row : test.sample()) {
                requireClasses(row, classes.size());
            }
        }
    }

    private static void requireClasses(TestRow row, int classes) {
        if (row.probabilities().length != classes
                || !isIndex(row.label(), classes)
                || !isIndex(row.prediction(), classes)) {
            throw new IllegalArgumentException(
                    "A test row has label %s, prediction %s and %s probabilities, but the model has %s classes."
                            .formatted(row.label(), row.prediction(), row.probabilities().length, classes));
        }
    }

    private static boolean isIndex(double value, int size) {
        return value >= 0 && value < size && value == Math.rint(value);
    }

    /** One region, placed at (x, y) on the map. {@code rule} describes its extent where words can. */
    public record Region(
            int id,
            long rows,
            double x,
            double y,
            double gamma,
            double lambda,
            double validationLoss,
            boolean converged,
            @Nullable String rule) {}

    /** How much a feature counts, on any non-negative scale. */
    public record Importance(String feature, double value) {}

    /** A robustness bound, whose value is null where none exists, and its meaning in plain words. */
    public record Bound(String name, @Nullable Double value, String meaning) {}

    /** A training row that the model without it fits badly. Label and prediction are shown as given. */
    public record Outlier(String id, String label, String prediction, double loss) {}

    /** A test metric of the model whose maxShiftPerRow is at most the budget. */
    public record BudgetPoint(double budget, String measure, double value) {}

    /** A figure computed on all the test rows. */
    public record Metric(String name, double value) {}

    /**
     * The results on test data.
     *
     * @param rows the number of test rows, of which {@code sample} is a random part
     * @param summed if that is not all of a regression's rows, one row for the sum of each narrow range of predictions
     * @param intervalLevel the share of labels that the intervals aim to hold, if there are intervals
     * @param budgets the model's own point first
     */
    public record TestPart(
            long rows,
            List<Metric> metrics,
            List<TestRow> sample,
            List<TestRow> summed,
            @Nullable Double intervalLevel,
            List<BudgetPoint> budgets) {
        public TestPart {
            if (sample.size() > MAX_SAMPLE_ROWS) {
                throw new IllegalArgumentException(
                        "The sample has " + sample.size() + " rows; a report takes at most " + MAX_SAMPLE_ROWS + ".");
            }
            metrics = List.copyOf(metrics);
            sample = List.copyOf(sample);
        }
    }

    /** One scored test row, of positive weight. For a classifier, label and prediction are class indices. */
    public record TestRow(
            double label,
            double prediction,
            double weight,
            double exposure,
            double[] probabilities,
            @Nullable Double lower,
            @Nullable Double upper)
            implements Serializable {

        public static TestRow classified(int label, int prediction, double[] probabilities) {
            return new TestRow(label, prediction, 1, 1, probabilities, null, null);
        }

        public static TestRow regressed(
                double label, double prediction, @Nullable Double lower, @Nullable Double upper) {
            return new TestRow(label, prediction, 1, 1, new double[0], lower, upper);
        }

        /** The prediction per unit of exposure, less the last bits, in which equal rates differ between exposures. */
        public double rate() {
            return Double.longBitsToDouble((Double.doubleToLongBits(prediction / exposure) + (1L << 11)) & (-1L << 12))
                    + 0.0;
        }

        /** The weighted exposure, prediction and label. */
        public double[] sums() {
            return new double[] {weight * exposure, weight * prediction, weight * label};
        }

        public TestRow weighing(double newWeight, double newExposure) {
            return new TestRow(label, prediction, newWeight, newExposure, probabilities, lower, upper);
        }
    }
}
