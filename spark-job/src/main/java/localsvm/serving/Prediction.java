package localsvm.serving;

import java.util.Arrays;
import java.util.List;
import localsvm.core.model.Readout;

/** What a model says about one row. */
public final class Prediction {
    private final Readout readout;
    private final List<String> classes;
    private final double[] scores;

    Prediction(Readout readout, List<String> classes, double[] scores) {
        this.readout = readout;
        this.classes = classes;
        this.scores = scores;
    }

    /** A regression's prediction, or the index of the predicted class: Spark's prediction column. */
    public double value() {
        return readout.prediction(scores);
    }

    /** The predicted class, as the training data spelled it. */
    public String label() {
        require(!classes.isEmpty(), "A regression has no classes. Use value().");
        return classes.get((int) value());
    }

    /** One probability per class, in the order of {@link Scorer#classes}. */
    public double[] probabilities() {
        require(!classes.isEmpty(), "A regression has no probabilities. Use value().");
        return readout.probabilities(scores);
    }

    /** The raw scores that the bounds speak of: one per class, or one in all for two classes or a regression. */
    public double[] scores() {
        return Arrays.copyOf(scores, classes.size() > 2 ? classes.size() : 1);
    }

    /** One value per level of {@link Scorer#quantileLevels}. */
    public double[] quantiles() {
        return readout.quantiles(scores);
    }

    public double lower() {
        requireIntervals();
        return readout.lower(scores);
    }

    public double upper() {
        requireIntervals();
        return readout.upper(scores);
    }

    private void requireIntervals() {
        require(readout.intervals(), "This model has no intervals. Train it with --interval.");
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalStateException(message);
        }
    }
}
