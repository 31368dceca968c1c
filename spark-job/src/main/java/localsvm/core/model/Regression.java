package localsvm.core.model;

import java.util.Optional;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.linalg.Minimizer;
import localsvm.core.loss.Loss;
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
    public Calibrated calibrate(Settings settings, LabelledScores rows, LabelledScores byFold, Minimizer minimizer) {
        return ResidualFit.of(settings, rows, byFold);
    }

    @Override
    public double prediction(Readout readout, double[] scores) {
        return readout.floored(scores[0]);
    }

    @Override
    public double outlierLoss(Readout readout, double label, double weight, double[] scores) {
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
