package localsvm.core.model;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;

/** Adds up weighted test metrics, row by row and then across partitions. */
public final class TestMetrics implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final double MIN_PROBABILITY = 1e-15;

    private final Readout readout;
    private final double labelCentre;
    private final RocCounts roc = new RocCounts();
    private long rows;
    private double weight;
    private double wrong;
    private double logLoss;
    private double squaredError;
    private double absoluteError;
    private double labelSum;
    private double labelSquares;
    private double covered;

    /** @param labelCentre any value near the labels, which keeps their variance exact when they are all huge */
    public TestMetrics(Readout readout, double labelCentre) {
        this.readout = readout;
        this.labelCentre = labelCentre;
    }

    public TestMetrics add(double label, double rowWeight, double[] scores) {
        rows++;
        weight += rowWeight;
        if (readout.classes() > 0) {
            wrong += readout.prediction(scores) == label ? 0 : rowWeight;
            logLoss -= rowWeight * Math.log(Math.max(MIN_PROBABILITY, readout.probabilities(scores)[(int) label]));
            if (readout.classes() == 2) {
                roc.add(scores[0], label == 1 ? rowWeight : 0, label == 1 ? 0 : rowWeight);
            }
            return this;
        }
        double error = scores[0] - label;
        squaredError += rowWeight * error * error;
        absoluteError += rowWeight * Math.abs(error);
        labelSum += rowWeight * (label - labelCentre);
        labelSquares += rowWeight * (label - labelCentre) * (label - labelCentre);
        covered +=
                readout.intervals() && label >= readout.lower(scores) && label <= readout.upper(scores) ? rowWeight : 0;
        return this;
    }

    public TestMetrics merge(TestMetrics other) {
        rows += other.rows;
        weight += other.weight;
        wrong += other.wrong;
        logLoss += other.logLoss;
        squaredError += other.squaredError;
        absoluteError += other.absoluteError;
        labelSum += other.labelSum;
        labelSquares += other.labelSquares;
        covered += other.covered;
        roc.merge(other.roc);
        return this;
    }

    /** The same, made small for the trip to the driver. */
    public TestMetrics packed() {
        roc.pack();
        return this;
    }

    public long rows() {
        return rows;
    }

    /** By name. One that is not defined, such as the AUC of more than two classes, is NaN. */
    public Map<String, Double> values() {
        Map<String, Double> values = new LinkedHashMap<>();
        if (readout.classes() > 0) {
            values.put("errorRate", wrong / weight);
            values.put("logLoss", logLoss / weight);
            values.put("auc", roc.area());
            return values;
        }
        double variation = labelSquares - labelSum * labelSum / weight;
        values.put("rmse", Math.sqrt(squaredError / weight));
        values.put("mae", absoluteError / weight);
        values.put("r2", variation > 0 ? 1 - squaredError / variation : Double.NaN);
        if (readout.intervals()) {
            values.put("coverage", covered / weight);
        }
        return values;
    }
}
