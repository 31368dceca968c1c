package localsvm.serving;

import java.util.Collections;
import java.util.Map;
import localsvm.core.reasons.Shapley;

/** Why one row got its prediction: a Shapley value for each input column. */
public final class Contributions {
    private final Prediction prediction;
    private final Map<String, Double> byColumn;
    private final Shapley.Values values;

    Contributions(Prediction prediction, Map<String, Double> byColumn, Shapley.Values values) {
        this.prediction = prediction;
        this.byColumn = Collections.unmodifiableMap(byColumn);
        this.values = values;
    }

    public Prediction prediction() {
        return prediction;
    }

    /** With the base they sum to the raw score: with more than two classes the predicted one's, and for a mean the logarithm of the prediction. */
    public Map<String, Double> byColumn() {
        return byColumn;
    }

    public double base() {
        return values.base();
    }

    /** The largest standard error of a column's value. */
    public double error() {
        return values.error();
    }
}
