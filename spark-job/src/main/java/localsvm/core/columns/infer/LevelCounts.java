package localsvm.core.columns.infer;

import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import localsvm.core.data.FeatureSchema;

/** The most frequent categories of a column, chosen from totals that are each offered once. */
public final class LevelCounts implements Serializable {
    private static final long serialVersionUID = 1L;

    /** One more than fit, so that it shows when some do not. */
    private static final int KEPT = FeatureSchema.MAX_CATEGORIES + 1;

    private final Map<String, Long> counts = new HashMap<>();

    /** Returns this. */
    public LevelCounts add(String category, long total) {
        counts.put(category, total);
        if (counts.size() >= 2 * KEPT) {
            counts.keySet().retainAll(new HashSet<>(mostFrequent()));
        }
        return this;
    }

    /** Returns this. */
    public LevelCounts merge(LevelCounts other) {
        other.counts.forEach(this::add);
        return this;
    }

    /** Most frequent first, with ties in the order of their text. */
    List<String> mostFrequent() {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(KEPT)
                .map(Map.Entry::getKey)
                .toList();
    }
}
