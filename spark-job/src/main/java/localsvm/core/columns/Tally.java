package localsvm.core.columns;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Counts the rows and cells that could not be taken as they were, for the warnings about them. */
public final class Tally implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int MOST_LISTED = 6;

    private final Map<String, Long> filled = new TreeMap<>();
    private final Map<String, Long> unseen = new TreeMap<>();
    private final Map<String, String> unseenExamples = new TreeMap<>();
    private long unlabelled;

    void add(String column, EncodedColumn.Outcome outcome, @Nullable Object cell) {
        if (outcome == EncodedColumn.Outcome.FILLED) {
            filled.merge(column, 1L, Long::sum);
        } else {
            unseen.merge(column, 1L, Long::sum);
            unseenExamples.computeIfAbsent(column, name -> cell == null ? "an empty cell" : Cells.show(cell));
        }
    }

    public void addUnlabelled() {
        unlabelled++;
    }

    /** Adds the other tally to this one, and returns this one. */
    public Tally merge(Tally other) {
        other.filled.forEach((column, count) -> filled.merge(column, count, Long::sum));
        other.unseen.forEach((column, count) -> unseen.merge(column, count, Long::sum));
        other.unseenExamples.forEach(unseenExamples::putIfAbsent);
        unlabelled += other.unlabelled;
        return this;
    }

    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (unlabelled > 0) {
            warnings.add("skipped " + Cells.count(unlabelled, "row") + " with no label");
        }
        if (!filled.isEmpty()) {
            warnings.add("filled " + Cells.count(total(filled), "missing or infinite cell")
                    + " with the training median: " + list(filled, column -> ""));
        }
        if (!unseen.isEmpty()) {
            warnings.add("found " + Cells.count(total(unseen), "cell") + " with a category unseen in training: "
                    + list(unseen, column -> " (such as " + unseenExamples.get(column) + ")"));
        }
        return warnings;
    }

    private static long total(Map<String, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    private static String list(Map<String, Long> counts, Function<String, String> detail) {
        String first = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_LISTED)
                .map(entry -> entry.getValue() + " in " + Cells.show(entry.getKey()) + detail.apply(entry.getKey()))
                .collect(Collectors.joining(", "));
        int rest = counts.size() - MOST_LISTED;
        return rest > 0 ? first + ", and the rest in " + Cells.count(rest, "more column") : first;
    }

    /** The columns that had unseen categories, each with one of them. */
    public Map<String, String> unseenExamples() {
        return unseenExamples;
    }
}
