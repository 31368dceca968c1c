package localsvm.core.model;

import java.io.Serializable;
import java.util.Optional;
import localsvm.core.data.Rows;
import localsvm.core.data.TaskType;
import localsvm.core.linalg.Minimizer;
import localsvm.core.loss.Loss;
import localsvm.core.loss.LossSpec;
import localsvm.core.settings.Settings;

/** What is predicted, and all that follows from it: the labels, the machines' outputs, the calibration and the metrics. */
public sealed interface Task extends Serializable permits Classification, Means, Regression {
    /** The task of a type. One that has no classes ignores their number. */
    static Task of(TaskType type, int classes) {
        return switch (type) {
            case CLASSIFICATION -> new Classification(classes);
            case REGRESSION -> new Regression();
        };
    }

    /** The task that takes every label of its type, for use before the classes are known. */
    static Task widest(TaskType type) {
        return of(type, TaskType.MAX_CLASSES);
    }

    /** A saved plan gives its task as a number of classes, which is 0 for a regression. */
    static Task ofClasses(int classes) {
        return classes == 0 ? new Regression() : new Classification(classes);
    }

    /** The task with whatever it takes from a raw sample of the rows that may shape the plan. */
    default Task adaptedTo(Settings settings, Rows sample) {
        return this;
    }

    default Loss loss(LossSpec spec) {
        return spec.create(type());
    }

    TaskType type();

    /** The number of classes, or 0. */
    int classes();

    boolean accepts(double label);

    /** Ends the sentence "The column has 3 rows", for labels that are not accepted. */
    String labelFault();

    /** The span of the values that the scores aim at, given the extreme labels. */
    double labelRange(double min, double max);

    /** The machines per region, before any quantiles. */
    int mainOutputs();

    /** The label that an output's machine is fitted to. */
    double target(double label, double offset, int output, LabelScale scale);

    /** What is added to a machine's score inside the loss: the offset, unless {@link #target} has taken it off the label. */
    double scoreOffset(double offset);

    /** The scale of every region's targets; empty if each region finds its own. */
    Optional<LabelScale> fixedScale();

    /** The loss with the residual cut off at the cap, so that no one label can sway a validation score. */
    double boundedLoss(Loss loss, double target, double score, double cap);

    /** What a search compares. */
    default double searchLoss(Loss loss, double target, double score, double cap) {
        return boundedLoss(loss, target, score, cap);
    }

    /**
     * Fits probabilities, intervals or quantiles on the validation rows' scores, of positive weight.
     *
     * @param byFold other rows' scores from the folds of the tuning, which can give a start
     */
    Calibrated calibrate(Settings settings, LabelledScores rows, LabelledScores byFold, Minimizer minimizer);

    /** The predicted value, or the index of the predicted class. */
    double prediction(Readout readout, double[] scores);

    /** The output that an explanation of these scores speaks of. */
    default int explainedOutput(Readout readout, double[] scores) {
        return 0;
    }

    /** How badly the scores miss the label, which ranks outliers. Only a rate counts the row's weight, which holds its exposure. */
    double outlierLoss(Readout readout, double label, double weight, double[] scores);

    /** Empty sums. The centre is any value near the labels, which keeps their variance exact when they are all huge. */
    TestMetrics metrics(Readout readout, double labelCentre);

    /** The units of the raw scores and what their bounds leave out, as the end of a sentence. */
    String boundUnits();
}
