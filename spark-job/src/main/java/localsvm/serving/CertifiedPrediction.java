package localsvm.serving;

import localsvm.core.robustness.Certifier;
import org.jspecify.annotations.Nullable;

/** A prediction, and how far added training rows of any values could move it under a refit. */
public final class CertifiedPrediction {
    private final Prediction prediction;
    private final Certifier.At bounds;
    private final double @Nullable [] classScores;

    CertifiedPrediction(Prediction prediction, Certifier.At bounds, double @Nullable [] classScores) {
        this.prediction = prediction;
        this.bounds = bounds;
        this.classScores = classScores;
    }

    public Prediction prediction() {
        return prediction;
    }

    /** The most that one added row moves any of {@link Prediction#scores}. */
    public double maxShift() {
        return bounds.maxShift(1);
    }

    /** The fewest added rows that the bound cannot rule out changing the predicted class. */
    public int rowsToFlip() {
        if (classScores == null) {
            throw new IllegalStateException("A regression makes no decision. Use maxShift().");
        }
        return bounds.rowsToFlip(classScores);
    }
}
