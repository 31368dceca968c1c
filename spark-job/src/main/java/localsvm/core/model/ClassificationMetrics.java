package localsvm.core.model;

import java.util.LinkedHashMap;
import java.util.Map;

/** The error rate, the log loss and, for two classes, the AUC. */
final class ClassificationMetrics extends TestMetrics {
    private static final long serialVersionUID = 1L;
    private static final double MIN_PROBABILITY = 1e-15;

    private final Readout readout;
    private final RocCounts roc = new RocCounts();
    private double wrong;
    private double logLoss;

    ClassificationMetrics(Readout readout) {
        this.readout = readout;
    }

    @Override
    void addRow(double label, double rowWeight, double[] scores) {
        wrong += readout.prediction(scores) == label ? 0 : rowWeight;
        logLoss -= rowWeight * Math.log(Math.max(MIN_PROBABILITY, readout.probabilities(scores)[(int) label]));
        if (readout.classes() == 2) {
            roc.add(scores[0], label == 1 ? rowWeight : 0, label == 1 ? 0 : rowWeight);
        }
    }

    @Override
    void addSums(TestMetrics other) {
        ClassificationMetrics sums = (ClassificationMetrics) other;
        wrong += sums.wrong;
        logLoss += sums.logLoss;
        roc.merge(sums.roc);
    }

    @Override
    public TestMetrics packed() {
        roc.pack();
        return this;
    }

    @Override
    public Map<String, Double> values() {
        Map<String, Double> values = new LinkedHashMap<>();
        values.put("errorRate", wrong / weight());
        values.put("logLoss", logLoss / weight());
        values.put("auc", roc.area());
        return values;
    }

    @Override
    public boolean offers(String metric) {
        return metric.equals("auc") ? readout.classes() == 2 : super.offers(metric);
    }
}
