package localsvm.core.columns.infer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DecimalMark;
import localsvm.core.data.Message;
import localsvm.core.data.TaskType;

/** Fits encodings without Spark. */
public final class Profiles {
    static final ColumnChoices.Request DEFAULTS = request(null, List.of(), List.of(), null);

    private Profiles() {}

    static ColumnChoices.Request request(TaskType task, List<String> features, List<String> categorical, String dates) {
        return new ColumnChoices.Request(task, "label", features, List.of(), categorical, Map.of(), dates);
    }

    static List<Object[]> rows(int count, IntFunction<Object[]> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.toCollection(ArrayList::new));
    }

    /** Deals the rows into {@code parts} profiles, and merges those. The first row is line 2 of t.csv. */
    static ColumnEncoding fit(
            List<String> names, List<Object[]> rows, ColumnChoices.Request request, int parts, Consumer<Message> warn) {
        ColumnChoices choices = new ColumnChoices(request, names, Map.of(), ColumnEncoding.Layout.NAMED, "t.csv");
        TableProfile total = new TableProfile(choices);
        for (int part = 0; part < parts; part++) {
            TableProfile profile = new TableProfile(choices);
            for (int i = part; i < rows.size(); i += parts) {
                profile.add(new TableRow(rows.get(i), DecimalMark.PLAIN, "t.csv", i + 2L), choices);
            }
            total.merge(profile);
        }
        return total.toEncoding(choices, columns -> recount(rows, columns), warn);
    }

    private static Map<Integer, LevelCounts> recount(List<Object[]> rows, int[] columns) {
        Map<Integer, LevelCounts> recounts = new HashMap<>();
        for (int column : columns) {
            LevelCounts counts = new LevelCounts();
            rows.stream()
                    .map(row -> Cells.key(row[column], DecimalMark.PLAIN))
                    .filter(Objects::nonNull)
                    .collect(Collectors.groupingBy(key -> key, Collectors.counting()))
                    .forEach(counts::add);
            recounts.put(column, counts);
        }
        return recounts;
    }

    /** An encoding with a column of every kind. */
    public static ColumnEncoding mixed() {
        return fit(
                List.of("label", "size", "city", "day", "pair", "id"),
                rows(40, i -> new Object[] {
                    i % 2 == 0 ? "no" : "yes",
                    i == 0 ? "NA" : i + ".5",
                    List.of("Köln", "Oslo", "").get(i % 3),
                    (i % 28 + 1) + "/01/2024",
                    new double[] {i, -1},
                    "row-" + i
                }),
                DEFAULTS,
                1,
                warning -> {});
    }
}
