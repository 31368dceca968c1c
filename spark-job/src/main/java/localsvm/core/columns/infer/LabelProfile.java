package localsvm.core.columns.infer;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import localsvm.core.columns.Cells;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.LabelColumn;
import localsvm.core.columns.Names;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import org.jspecify.annotations.Nullable;

/** What the label column held, and from that the task and the classes. */
final class LabelProfile implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int MOST_NUMERIC_CLASSES = 20;
    private static final int MOST_SPELLINGS = 16;
    private static final int LONG_TAIL = 10;

    private final String name;
    private final Sighting words = new Sighting();
    private long numbers;
    private long fractions;

    /** For each key, how often each spelling of it was seen. It stops growing once there are too many classes. */
    private final Map<String, Map<String, Long>> classes = new HashMap<>();

    LabelProfile(String name) {
        this.name = name;
    }

    /** Returns whether the row has a label. */
    boolean add(@Nullable Object cell, TableRow row) {
        Object value = Cells.value(cell, row.mark());
        if (cell == null || value == null) {
            return false;
        }
        if (value instanceof Double number) {
            numbers++;
            fractions += number == Math.rint(number) ? 0 : 1;
        } else if (value.getClass().isArray() || value instanceof List<?>) {
            throw new BadInputException(Message.of(
                    "the label column " + Cells.show(name) + " holds arrays; name a column of single values with ",
                    OptionName.LABEL));
        } else if (!(value instanceof Boolean)) {
            words.add(value, row);
        }
        if (classes.size() <= TaskType.MAX_CLASSES) {
            String key = Objects.requireNonNull(Cells.key(cell, value));
            addSpelling(key, cell instanceof String text ? text.trim() : key, 1);
        }
        return true;
    }

    private void addSpelling(String key, String spelling, long count) {
        if (classes.size() > TaskType.MAX_CLASSES) {
            return;
        }
        Map<String, Long> spellings = classes.computeIfAbsent(key, unused -> new HashMap<>());
        spellings.merge(spelling, count, Long::sum);
        if (spellings.size() > MOST_SPELLINGS) {
            spellings.remove(Collections.max(spellings.keySet()));
        }
    }

    void merge(LabelProfile other) {
        words.merge(other.words);
        numbers += other.numbers;
        fractions += other.fractions;
        other.classes.forEach(
                (key, spellings) -> spellings.forEach((spelling, count) -> addSpelling(key, spelling, count)));
    }

    LabelColumn toColumn(@Nullable TaskType given, String where, Consumer<Message> warn) {
        String label = where + "the label column " + Cells.show(name);
        if (classes.size() == 1 && given != TaskType.REGRESSION) {
            throw new BadInputException(Message.of(
                    label + " has one class only, "
                            + Cells.show(classes.keySet().iterator().next())
                            + "; give rows of at least two, name another column with ",
                    OptionName.LABEL,
                    ", or use ",
                    OptionName.TASK,
                    " regression"));
        }
        // Among many numbers a word is a slip, and would turn every number into a class.
        boolean slip = given == null && numbers >= 9 * words.count();
        if (words.count() > 0 && (given == TaskType.REGRESSION || slip)) {
            throw new BadInputException(Message.of(
                    words.where() + "the label column " + Cells.show(name)
                            + " should hold numbers, but has " + words.show()
                            + "; correct or empty that cell, or give ",
                    OptionName.TASK,
                    " classification"));
        }
        boolean fewWhole = fractions == 0 && classes.size() <= MOST_NUMERIC_CLASSES;
        if (given == TaskType.REGRESSION || (given == null && words.count() == 0 && !fewWhole)) {
            return new LabelColumn(name, List.of(), List.of());
        }
        if (classes.size() > TaskType.MAX_CLASSES) {
            throw new BadInputException(Message.of(
                    label + " has more than " + Cells.count(TaskType.MAX_CLASSES, "value")
                            + ", the limit for classes; merge rare classes, check ",
                    OptionName.LABEL,
                    ", or for numbers use ",
                    OptionName.TASK,
                    " regression"));
        }
        if (given == null && classes.size() > MOST_NUMERIC_CLASSES && ColumnProfile.isAmount(words.text())) {
            throw new BadInputException(Message.of(
                    words.where() + "the label column " + Cells.show(name) + " has " + words.show()
                            + "; write plain numbers",
                    Message.ifText(", give ", OptionName.DECIMAL),
                    ", or give ",
                    OptionName.TASK,
                    " classification"));
        }
        if (given == null && words.count() == 0 && looksLikeCounts()) {
            warn.accept(Message.of(
                    label + " is read as " + classes.size()
                            + " classes, but it looks like a count; to predict its mean, give ",
                    OptionName.of("loss"),
                    " poisson"));
        }
        return classification(warn);
    }

    /** Three or more whole numbers from 0 up, whose largest are far rarer than the commonest, which is among the smallest. */
    private boolean looksLikeCounts() {
        List<String> keys = classes.keySet().stream()
                .sorted(Comparator.comparingDouble(DecimalMark.PLAIN::parse))
                .toList();
        double[] rows = keys.stream()
                .mapToDouble(key -> spellings(key).values().stream()
                        .mapToLong(Long::longValue)
                        .sum())
                .toArray();
        int mode = Stats.argMax(rows);
        return keys.size() >= 3
                && DecimalMark.PLAIN.parse(keys.get(0)) == 0
                && 3 * mode < rows.length
                && LONG_TAIL * rows[rows.length - 1] < rows[mode];
    }

    private LabelColumn classification(Consumer<Message> warn) {
        List<String> keys = new ArrayList<>(classes.keySet());
        Comparator<String> byText = Comparator.comparing(this::spelling, Cells.BY_CODE_POINT);
        boolean numeric = keys.stream().noneMatch(key -> Double.isNaN(DecimalMark.PLAIN.parse(key)));
        keys.sort(numeric ? Comparator.comparingDouble(DecimalMark.PLAIN::parse).thenComparing(byText) : byText);
        List<String> spelled = keys.stream().map(this::spelling).toList();
        ColumnRules.warnOfLookAlikes(name, spelled, warn);
        List<String> single = keys.stream()
                .filter(key -> spellings(key).values().stream()
                                .mapToLong(Long::longValue)
                                .sum()
                        == 1)
                .map(this::spelling)
                .toList();
        if (!single.isEmpty()) {
            warn.accept(
                    Message.of("in the label column " + Cells.show(name) + ", only one row has " + Names.list(single)));
        }
        // 1.234 is one number under a decimal point and another under a decimal comma.
        return new LabelColumn(name, spelled.stream().distinct().count() == keys.size() ? spelled : keys, keys);
    }

    private Map<String, Long> spellings(String key) {
        return Objects.requireNonNull(classes.get(key));
    }

    /** The most frequent spelling of a class. */
    private String spelling(String key) {
        return Collections.min(
                        spellings(key).entrySet(),
                        Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                                .thenComparing(Map.Entry.comparingByKey()))
                .getKey();
    }
}
