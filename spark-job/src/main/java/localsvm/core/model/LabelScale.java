package localsvm.core.model;

import java.io.Serializable;
import localsvm.core.data.Stats;

/**
 * A region's machines fit (label − centre) / scale.
 *
 * @param residualCap where a validation score cuts off a scaled residual, or a classifier's margin on the wrong side
 */
public record LabelScale(double centre, double scale, double residualCap) implements Serializable {
    public static final LabelScale CLASSES = new LabelScale(0, 1, 4);

    /** Beyond this a label is simply wild, and its square stays finite. */
    private static final double LIMIT = 1e30;

    public double scaled(double label) {
        return Stats.clamp((label - centre) / scale, -LIMIT, LIMIT);
    }
}
