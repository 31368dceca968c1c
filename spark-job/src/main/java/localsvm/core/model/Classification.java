package localsvm.core.model;

import java.util.Optional;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.linalg.Minimizer;
import localsvm.core.loss.Loss;
import localsvm.core.settings.Settings;

/** A label that is a class index. Two classes share one machine, and more have one each, against the rest. */
public record Classification(int classes) implements Task {
    /** A margin of 1 then counts as almost no error, and one of −1 as almost a whole one. */
    private static final double ERROR_STEEPNESS = 6;

    @Override
    public TaskType type() {
        return TaskType.CLASSIFICATION;
    }

    @Override
    public boolean accepts(double label) {
        return label >= 0 && label < classes && label == Math.rint(label);
    }

    @Override
    public String labelFault() {
        return "that are null, NaN, or not a class index from 0 to " + (classes - 1)
                + ". Drop rows with no label, and index other labels with ColumnEncoder or StringIndexer";
    }

    @Override
    public double labelRange(double min, double max) {
        return 2;
    }

    @Override
    public int mainOutputs() {
        return classes > 2 ? classes : 1;
    }

    @Override
    public double target(double label, double offset, int output, LabelScale scale) {
        return (int) label == (classes == 2 ? 1 : output) ? 1 : -1;
    }

    @Override
    public double scoreOffset(double offset) {
        return offset;
    }

    @Override
    public Optional<LabelScale> fixedScale() {
        return Optional.of(LabelScale.CLASSES);
    }

    @Override
    public double boundedLoss(Loss loss, double target, double score, double cap) {
        return loss.value(1, Math.max(target * score, -cap));
    }

    /**
     * The hinge loss charges for a small score of the right sign, which would rule out narrow kernels, so its candidates
     * are compared by a smoothed count of errors.
     */
    @Override
    public double searchLoss(Loss loss, double target, double score, double cap) {
        return loss.smooth()
                ? boundedLoss(loss, target, score, cap)
                : 1 / (1 + Math.exp(ERROR_STEEPNESS * target * score));
    }

    @Override
    public Calibrated calibrate(Settings settings, LabelledScores rows, LabelledScores byFold, Minimizer minimizer) {
        return ProbabilityChoice.of(rows, byFold, classes, minimizer);
    }

    /** The likeliest class, after any thresholds. */
    @Override
    public double prediction(Readout readout, double[] scores) {
        double[] merit = readout.calibration().softmax(scores);
        double[] thresholds = readout.thresholds();
        for (int k = 0; k < thresholds.length; k++) {
            merit[k] = thresholds[k] == 0 ? Double.POSITIVE_INFINITY : merit[k] / thresholds[k];
        }
        return Stats.argMax(merit);
    }

    @Override
    public int explainedOutput(Readout readout, double[] scores) {
        return classes > 2 ? (int) prediction(readout, scores) : 0;
    }

    @Override
    public double outlierLoss(Readout readout, double label, double weight, double[] scores) {
        return -Math.log(readout.probabilities(scores)[(int) label] + Double.MIN_NORMAL);
    }

    @Override
    public TestMetrics metrics(Readout readout, double labelCentre) {
        return new ClassificationMetrics(readout);
    }

    @Override
    public String boundUnits() {
        return "raw score units, per class, and say nothing of probabilities";
    }
}
