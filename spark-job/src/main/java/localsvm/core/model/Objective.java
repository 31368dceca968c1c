package localsvm.core.model;

import java.io.Serializable;
import java.util.Arrays;
import localsvm.core.data.Rows;
import localsvm.core.loss.Ignoring;
import localsvm.core.loss.Loss;
import localsvm.core.loss.LossSpec;
import localsvm.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/** What each region's machines are fitted to: the task's main outputs, and then one for each quantile. */
public record Objective(
        Task task, Loss loss, double[] quantiles, @Nullable Fences fences) implements Serializable {
    public static Objective of(Settings settings, Task task) {
        return new Objective(task, task.loss(settings.loss()), settings.quantiles(), null);
    }

    Objective within(@Nullable Fences kept) {
        return kept == null ? this : new Objective(task, new Ignoring(loss), quantiles, kept);
    }

    public int mainOutputs() {
        return task.mainOutputs();
    }

    public int outputs() {
        return mainOutputs() + quantiles.length;
    }

    public Loss loss(int output) {
        return output < mainOutputs() ? loss : LossSpec.pinball(quantiles[output - mainOutputs()]);
    }

    /** The label that an output's machine sees for row i: ±1, or the scaled residual from the plan's centre. */
    public double label(Rows rows, int i, int output, LabelScale scale) {
        if (fences != null && output < mainOutputs() && fences.exclude(rows.label[i])) {
            return Ignoring.IGNORED;
        }
        return task.target(rows.label[i], rows.offset(i, output), output, scale);
    }

    public double[] labels(Rows rows, int output, LabelScale scale) {
        double[] labels = new double[rows.size()];
        Arrays.setAll(labels, i -> label(rows, i, output, scale));
        return labels;
    }

    /** What is added to each row's score inside an output's loss. */
    public double[] scoreOffsets(Rows rows, int output) {
        double[] offsets = new double[rows.size()];
        Arrays.setAll(offsets, i -> task.scoreOffset(rows.offset(i, output)));
        return offsets;
    }

    /** The loss with the residual cut off at the cap, so that no one label can sway a validation score. */
    public double boundedLoss(int output, double label, double score, LabelScale scale) {
        return task.boundedLoss(loss(output), label, score, scale.residualCap());
    }

    /** What a search compares. */
    public double searchLoss(int output, double label, double score, LabelScale scale) {
        return task.searchLoss(loss(output), label, score, scale.residualCap());
    }
}
