package localsvm.core.features;

import java.io.Serializable;

/** A rough fit to all the data, which only a model of format 1 has. */
public sealed interface Trend extends Serializable permits AdditiveTrend, TreeTrend {
    /** The value for the scaled point that starts at {@code at}. */
    double at(double[] scaled, int at);
}
