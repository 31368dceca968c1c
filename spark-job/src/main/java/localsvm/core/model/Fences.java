package localsvm.core.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import localsvm.core.data.Stats;

/** Tukey's fences, set far out. A regression's local machines ignore a label beyond them. */
public record Fences(double low, double high) implements Serializable {
    private static final double QUARTILE_RANGES = 6;

    private static final double MIN_FAR_SHARE = 0.005;

    /** Half of a Cauchy tail lies within twice any far distance, and more of a lighter one. */
    private static final double MIN_FAR_DISTANCE = 3;

    /** The fences, if some labels lie beyond them, and too far beyond to be the tail of the others. */
    public static Optional<Fences> of(double[] labels) {
        double[] sorted = Stats.sorted(labels);
        double first = Stats.quantileOfSorted(sorted, 0.25);
        double third = Stats.quantileOfSorted(sorted, 0.75);
        Fences fences =
                new Fences(first - QUARTILE_RANGES * (third - first), third + QUARTILE_RANGES * (third - first));
        double middle = first / 2 + third / 2;
        double[] far = Arrays.stream(labels)
                .filter(fences::exclude)
                .map(label -> Math.abs(label - middle))
                .toArray();
        return first < third
                        && far.length >= MIN_FAR_SHARE * labels.length
                        && Stats.median(far) > MIN_FAR_DISTANCE * (fences.high - middle)
                ? Optional.of(fences)
                : Optional.empty();
    }

    public boolean exclude(double label) {
        return label < low || label > high;
    }
}
