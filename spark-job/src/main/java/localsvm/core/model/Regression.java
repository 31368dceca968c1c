package localsvm.core.model;

import java.util.Arrays;
import java.util.Optional;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.linalg.Minimizer;
import localsvm.core.loss.Loss;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;

/** A numeric label. One machine fits its scaled residual from the plan's offset. */
public record Regression() implements Task {
    @Override
    public TaskType type() {
        return TaskType.REGRESSION;
    }

    @Override
    public int classes() {
        return 0;
    }

    @Override
    public boolean accepts(double label) {
        return Double.isFinite(label);
    }

    @Override
    public String labelFault() {
        return "that are null, NaN or infinite. Drop them";
    }

    @Override
    public double labelRange(double min, double max) {
        return Math.min(Double.MAX_VALUE, max - min);
    }

    @Override
    public int mainOutputs() {
        return 1;
    }

    @Override
    public double target(double label, double offset, int output, LabelScale scale) {
        return scale.scaled(label - offset);
    }

    @Override
    public double scoreOffset(double offset) {
        return 0;
    }

    @Override
    public Optional<LabelScale> fixedScale() {
        return Optional.empty();
    }

    @Override
    public double boundedLoss(Loss loss, double target, double score, double cap) {
        return loss.value(Stats.clamp(target - score, -cap, cap), 0);
    }

    @Override
    public boolean calibrates(Settings settings) {
        return settings.has(Catalog.INTERVAL);
    }

    @Override
    public Calibration calibrate(Settings settings, LabelledScores rows, Minimizer minimizer) {
        return new Calibration(
                1,
                new double[0],
                settings.find(Catalog.INTERVAL)
                        .map(level -> conformalFactor(rows, level))
                        .orElse(1.0));
    }

    /** The conformal quantile of the residuals, relative to the noise level. */
    private static double conformalFactor(LabelledScores rows, double level) {
        int n = rows.label().length;
        double[] ratio = new double[n];
        Arrays.setAll(
                ratio,
                i -> rows.weight()[i] > 0 ? Math.abs(rows.label()[i] - rows.scores()[i][0]) / rows.scores()[i][1] : 0);
        return Stats.quantile(ratio, rows.weight(), Math.min(1, level * (n + 1) / n));
    }

    @Override
    public double prediction(Readout readout, double[] scores) {
        return scores[0];
    }

    @Override
    public double outlierLoss(Readout readout, double label, double[] scores) {
        return Math.abs(label - scores[0]);
    }

    @Override
    public TestMetrics metrics(Readout readout, double labelCentre) {
        return new RegressionMetrics(readout, labelCentre);
    }

    @Override
    public String boundUnits() {
        return "the label's units, and say nothing of intervals";
    }
}
