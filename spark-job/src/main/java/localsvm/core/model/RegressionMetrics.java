package localsvm.core.model;

import java.util.LinkedHashMap;
import java.util.Map;
import localsvm.core.loss.LossSpec;

/** The RMSE, the MAE, R², the predicted total over the actual one, any deviance and, for a model with intervals, their coverage. */
final class RegressionMetrics extends TestMetrics {
    private static final long serialVersionUID = 1L;

    private final Readout readout;
    private final double labelCentre;
    private double squaredError;
    private double absoluteError;
    private double labelSum;
    private double labelSquares;
    private double covered;
    private double errorSum;
    private double deviance;

    RegressionMetrics(Readout readout, double labelCentre) {
        this.readout = readout;
        this.labelCentre = labelCentre;
    }

    @Override
    void addRow(double label, double rowWeight, double[] scores) {
        double prediction = readout.prediction(scores);
        double error = prediction - label;
        errorSum += rowWeight * error;
        deviance += readout.task() instanceof Means means
                ? rowWeight * LossSpec.deviance(label, prediction, means.power())
                : 0;
        squaredError += rowWeight * error * error;
        absoluteError += rowWeight * Math.abs(error);
        labelSum += rowWeight * (label - labelCentre);
        labelSquares += rowWeight * (label - labelCentre) * (label - labelCentre);
        covered += readout.intervals() && readout.covers(label, scores) ? rowWeight : 0;
    }

    @Override
    void addSums(TestMetrics other) {
        RegressionMetrics sums = (RegressionMetrics) other;
        squaredError += sums.squaredError;
        absoluteError += sums.absoluteError;
        labelSum += sums.labelSum;
        labelSquares += sums.labelSquares;
        covered += sums.covered;
        errorSum += sums.errorSum;
        deviance += sums.deviance;
    }

    @Override
    public Map<String, Double> values() {
        Map<String, Double> values = new LinkedHashMap<>();
        double variation = labelSquares - labelSum * labelSum / weight();
        values.put("rmse", Math.sqrt(squaredError / weight()));
        values.put("mae", absoluteError / weight());
        values.put("r2", variation > 0 ? 1 - squaredError / variation : Double.NaN);
        double total = labelSum + labelCentre * weight();
        values.put("totalRatio", total == 0 ? Double.NaN : 1 + errorSum / total);
        if (readout.task() instanceof Means) {
            values.put("deviance", deviance / weight());
        }
        if (readout.intervals()) {
            values.put("coverage", covered / weight());
        }
        return values;
    }
}
