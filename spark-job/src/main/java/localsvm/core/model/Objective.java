package localsvm.core.model;

import java.io.Serializable;
import java.util.Arrays;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.data.Task;
import localsvm.core.loss.Loss;
import localsvm.core.loss.LossSpec;
import localsvm.core.settings.Settings;

/**
 * What each region's machines are fitted to. Two classes and a regression have one main output, and more classes have
 * one each, against the rest. Each quantile adds an output after the main one.
 *
 * @param classes 0 for a regression
 */
public record Objective(int classes, Loss loss, double[] quantiles) implements Serializable {
    /** A margin of 1 then counts as almost no error, and one of −1 as almost a whole one. */
    private static final double ERROR_STEEPNESS = 6;

    public static Objective of(Settings settings, int classes) {
        return new Objective(
                classes,
                settings.loss().create(classes == 0 ? Task.REGRESSION : Task.CLASSIFICATION),
                settings.quantiles());
    }

    public Task task() {
        return classes == 0 ? Task.REGRESSION : Task.CLASSIFICATION;
    }

    public int mainOutputs() {
        return classes > 2 ? classes : 1;
    }

    public int outputs() {
        return mainOutputs() + quantiles.length;
    }

    public Loss loss(int output) {
        return output < mainOutputs() ? loss : LossSpec.pinball(quantiles[output - mainOutputs()]);
    }

    /** The label that an output's machine sees for row i: ±1, or the scaled residual from the plan's centre. */
    public double label(Rows rows, int i, int output, LabelScale scale) {
        if (classes == 0) {
            return scale.scaled(rows.label[i] - rows.offset[i]);
        }
        return (int) rows.label[i] == (classes == 2 ? 1 : output) ? 1 : -1;
    }

    public double[] labels(Rows rows, int output, LabelScale scale) {
        double[] labels = new double[rows.size()];
        Arrays.setAll(labels, i -> label(rows, i, output, scale));
        return labels;
    }

    /** The loss with the residual cut off at the cap, so that no one label can sway a validation score. */
    public double boundedLoss(int output, double label, double score, LabelScale scale) {
        double cap = scale.residualCap();
        return classes == 0
                ? loss(output).value(Stats.clamp(label - score, -cap, cap), 0)
                : loss.value(1, Math.max(label * score, -cap));
    }

    /**
     * What a search compares. The hinge loss charges for a small score of the right sign, which would rule out narrow
     * kernels, so its candidates are compared by a smoothed count of errors.
     */
    public double searchLoss(int output, double label, double score, LabelScale scale) {
        return classes > 0 && !loss.smooth()
                ? 1 / (1 + Math.exp(ERROR_STEEPNESS * label * score))
                : boundedLoss(output, label, score, scale);
    }
}
