package localsvm.core.model;

import java.io.Serializable;
import java.util.Map;

/** Adds up a task's weighted test metrics, row by row and then across partitions. */
public abstract class TestMetrics implements Serializable {
    private static final long serialVersionUID = 1L;

    private long rows;
    private double weight;

    TestMetrics() {}

    public final TestMetrics add(double label, double rowWeight, double[] scores) {
        rows++;
        weight += rowWeight;
        addRow(label, rowWeight, scores);
        return this;
    }

    /** Adds the sums of other rows of the same task. */
    public final TestMetrics merge(TestMetrics other) {
        rows += other.rows;
        weight += other.weight;
        addSums(other);
        return this;
    }

    abstract void addRow(double label, double rowWeight, double[] scores);

    abstract void addSums(TestMetrics other);

    /** The same, made small for the trip to the driver. */
    public TestMetrics packed() {
        return this;
    }

    public final long rows() {
        return rows;
    }

    final double weight() {
        return weight;
    }

    /** By name. One that is not defined, such as the AUC of more than two classes, is NaN. */
    public abstract Map<String, Double> values();

    /** Whether the metric has a value for this model, given suitable rows. */
    public boolean offers(String metric) {
        return values().containsKey(metric);
    }
}
