package localsvm.core.data;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/** What each position of a feature vector holds. */
public record FeatureSchema(List<Feature> features) implements Serializable {
    public static final int MAX_FEATURES = 20_000;
    public static final int MAX_CATEGORIES = 1 << 20;

    /**
     * A number when {@code categories} is empty. Otherwise the value is an index into {@code categories}, and any
     * other value is a category that training never saw.
     */
    public record Feature(String name, List<String> categories) implements Serializable {
        public Feature {
            categories = List.copyOf(categories);
        }

        public boolean categorical() {
            return !categories.isEmpty();
        }
    }

    public FeatureSchema {
        features = List.copyOf(features);
    }

    /** Numbers named x1, x2 and so on. */
    public static FeatureSchema numeric(int width) {
        return new FeatureSchema(IntStream.rangeClosed(1, width)
                .mapToObj(position -> new Feature("x" + position, List.of()))
                .toList());
    }

    public int width() {
        return features.size();
    }

    /** The number of categories of each feature; 0 for a number. */
    public int[] categoryCounts() {
        return features.stream()
                .mapToInt(feature -> feature.categories().size())
                .toArray();
    }
}
