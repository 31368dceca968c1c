package localsvm.core.features;

import java.io.Serializable;
import localsvm.core.data.Rows;

/** One rough, continuous fit to all the data. It carries what distant rows share, which no one region can see. */
public sealed interface Trend extends Serializable permits AdditiveTrend, TreeTrend {
    /** The value for the scaled point that starts at {@code at}. */
    double at(double[] scaled, int at);

    /** What one coordinate adds to the trend at each row, up to a constant. */
    double[] part(Rows scaled, int coordinate);
}
