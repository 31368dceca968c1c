package localsvm.ml;

import java.io.Serializable;
import localsvm.core.robustness.Certificate;
import org.jspecify.annotations.Nullable;

/**
 * How far bad data can move a model's predictions while its plan is fixed: in the label's units, or a classifier's raw
 * score. A bound that does not exist is null, and {@link #note} says why.
 */
public final class Robustness implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Certificate bounds;

    Robustness(Certificate bounds) {
        this.bounds = bounds;
    }

    /** The loss's Lipschitz constant. */
    public @Nullable Double lipschitz() {
        return bounds.lipschitz();
    }

    /** Bounds the influence function, as a sum over the machines. */
    public @Nullable Double influenceBound() {
        return bounds.influenceBound();
    }

    /** The local machines' part of {@link #influenceBound}: the aggregated bound of the localized SVM. */
    public @Nullable Double localInfluenceBound() {
        return bounds.localInfluenceBound();
    }

    /** Added rows that are a share e of each region and of all the rows move no prediction by more than e times this. */
    public @Nullable Double tightInfluenceBound() {
        return bounds.tightInfluenceBound();
    }

    /** The most that one added row moves any prediction. */
    public @Nullable Double maxShiftPerRow() {
        return bounds.maxShiftPerRow();
    }

    /** The weight of that row: the largest in training, or 1 if that is more, times the largest class weight. */
    public double rowWeight() {
        return bounds.rowWeight();
    }

    /** The same for any quantile; null with no quantiles. */
    public @Nullable Double maxQuantileShiftPerRow() {
        return bounds.maxQuantileShiftPerRow();
    }

    /** The most that any prediction moves when a share {@link #contamination} of each region is replaced. */
    public @Nullable Double maxbias() {
        return bounds.maxbias();
    }

    public double contamination() {
        return bounds.contamination();
    }

    /** How far the fitted machines can be from the exact minimisers that the bounds speak of. */
    public @Nullable Double solverError() {
        return bounds.solverError();
    }

    public boolean influenceExists() {
        return bounds.influenceExists();
    }

    /** The assumptions, and any warnings, in plain words. */
    public String note() {
        return bounds.note();
    }

    @Override
    public String toString() {
        return bounds.describe();
    }
}
