package localsvm.core.features;

import java.util.Arrays;
import java.util.Locale;
import localsvm.core.data.Stats;

/** How a numeric feature is centred and scaled, given a sample of its values. */
public enum Scaling {
    /** By the median and the central 99%. Wild values can at most double the scale that the central 90% gives. */
    ROBUST {
        @Override
        double scale(double[] sorted) {
            // Mostly one value, or only two: a departure then sets a row well apart.
            double low = Stats.quantileOfSorted(sorted, 0.05);
            double high = Stats.quantileOfSorted(sorted, 0.95);
            boolean sparse = Stats.quantileOfSorted(sorted, 0.25) == Stats.quantileOfSorted(sorted, 0.75);
            return sparse || Arrays.stream(sorted).noneMatch(x -> x > low && x < high)
                    ? Stats.typicalDeparture(sorted, centre(sorted)) / DEPARTURE_IN_SD
                    : withTails(sorted, (high - low) / CENTRAL_90_IN_SD);
        }

        /** Long tails would dominate distances, so they widen the scale. */
        private double withTails(double[] sorted, double central) {
            double width = Stats.quantileOfSorted(sorted, 0.995) - Stats.quantileOfSorted(sorted, 0.005);
            return Math.min(width / CENTRAL_99_IN_SD, 2 * central);
        }
    },
    STANDARD {
        @Override
        double centre(double[] sorted) {
            return Arrays.stream(sorted).map(x -> x / sorted.length).sum();
        }

        @Override
        double scale(double[] sorted) {
            return Stats.standardDeviation(sorted);
        }
    },
    MINMAX {
        @Override
        double centre(double[] sorted) {
            return sorted[0];
        }

        @Override
        double scale(double[] sorted) {
            return sorted[sorted.length - 1] - sorted[0];
        }
    },
    NONE {
        @Override
        double scale(double[] sorted) {
            return 1;
        }
    };

    private static final double CENTRAL_90_IN_SD = 3.29;
    private static final double CENTRAL_99_IN_SD = 5.15;
    private static final double DEPARTURE_IN_SD = 6;

    double centre(double[] sorted) {
        return Stats.quantileOfSorted(sorted, 0.5);
    }

    abstract double scale(double[] sorted);

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Scaling of(String key) {
        return valueOf(key.toUpperCase(Locale.ROOT));
    }
}
