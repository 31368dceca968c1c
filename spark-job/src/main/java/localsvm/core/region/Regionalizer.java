package localsvm.core.region;

import java.util.Locale;
import java.util.stream.Stream;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;

/** The ways to choose a split's direction. A new one is one class and one constant here. */
public enum Regionalizer {
    KMEANS,
    TREE;

    /**
     * Directions along which to split the given rows, best first.
     *
     * @param axes how many leading numeric coordinates are the user's own columns
     */
    Stream<Split> directions(Space space, int axes, Rows rows, int[] members) {
        return switch (this) {
            // Axes are the last resort where ties leave no balanced cut between the two means.
            case KMEANS ->
                Stream.concat(
                        TwoMeans.bisector(space, rows, members).stream(),
                        Stream.of(members).flatMap(all -> WidestAxes.of(space, space.numeric(), rows, all)));
            case TREE -> WidestAxes.of(space, axes, rows, members);
        };
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Regionalizer of(String key) {
        return valueOf(key.toUpperCase(Locale.ROOT));
    }
}
