package localsvm.core.columns.infer;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.EncodedColumn;
import localsvm.core.columns.LabelColumn;
import localsvm.core.columns.NumberColumn;
import localsvm.core.columns.Role;
import localsvm.core.columns.UnusedColumn;
import localsvm.core.columns.infer.ColumnRules.Kind;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;

/**
 * What one pass over the training rows learns, and the encoding that follows from it. Profiles of parts of a table can
 * be merged in any order, and give the same encoding.
 */
public final class TableProfile implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int SKETCH_BUDGET = 1 << 19;

    private final int[] positions;
    private final ColumnProfile[] columns;
    private final int labelIndex;
    private final LabelProfile label;
    private long rows;
    private long unlabelled;

    public TableProfile(ColumnChoices choices) {
        positions = IntStream.range(0, choices.names.size())
                .filter(index -> ColumnChoices.isFeature(choices.roles.get(index)))
                .toArray();
        columns = IntStream.of(positions)
                .mapToObj(index -> new ColumnProfile(
                        choices.names.get(index), choices.roles.get(index), sketchCapacity(positions.length)))
                .toArray(ColumnProfile[]::new);
        labelIndex = choices.labelIndex();
        label = new LabelProfile(choices.names.get(labelIndex));
    }

    /** The entries that each of {@code width} sketches may keep, so that a wide table's profile stays small. */
    static int sketchCapacity(int width) {
        return Math.max(32, Math.min(2_048, SKETCH_BUDGET / Math.max(width, 1)));
    }

    /** A row with no label is not trained on, so it does not shape the encoding either. */
    public void add(TableRow row, ColumnChoices choices) {
        try {
            if (!label.add(row.cells()[labelIndex], row)) {
                unlabelled++;
                return;
            }
            rows++;
            for (int i = 0; i < columns.length; i++) {
                columns[i].add(row.cells()[positions[i]], row, choices.dates);
            }
        } catch (BadInputException e) {
            throw row.blame(e);
        }
    }

    /** Adds the other profile to this one, and returns this one. */
    public TableProfile merge(TableProfile other) {
        rows += other.rows;
        unlabelled += other.unlabelled;
        label.merge(other.label);
        for (int i = 0; i < columns.length; i++) {
            columns[i].merge(other.columns[i]);
        }
        return this;
    }

    /**
     * Decides what each column is.
     *
     * @param recount given the indices of some columns, counts each one's {@link Cells#key}s over the labelled rows. It
     *     is called at most once, and only for categories that this profile had no room to count.
     */
    public ColumnEncoding toEncoding(
            ColumnChoices choices, Function<int[], Map<Integer, LevelCounts>> recount, Consumer<Message> warn) {
        if (rows < 2) {
            throw new BadInputException(choices.where + (rows == 0 ? "there are no rows" : "there is only one row")
                    + (unlabelled > 0 ? " with a label in " + Cells.show(choices.names.get(labelIndex)) : "")
                    + "; training needs at least two");
        }
        List<Kind> kinds = kinds();
        LabelColumn labelColumn = label.toColumn(choices.task, choices.where, warn);
        int[] uncounted = IntStream.range(0, columns.length)
                .filter(i -> kinds.get(i) == Kind.CATEGORY && ColumnRules.needsRecount(columns[i]))
                .map(i -> positions[i])
                .toArray();
        Map<Integer, LevelCounts> recounts = uncounted.length == 0 ? Map.of() : recount.apply(uncounted);

        choices.leftOut.forEach(index -> warn.accept(Message.of(
                "left out column " + Cells.show(choices.names.get(index)) + ", since " + choices.reasons.get(index)
                        + "; turn it into numbers, text or dates to use it, or name it in ",
                OptionName.IGNORE)));

        List<EncodedColumn> encoded = new ArrayList<>();
        for (int index = 0; index < choices.names.size(); index++) {
            Role role = choices.roles.get(index);
            String reason = role == Role.IGNORED ? choices.reasons.get(index) : "";
            encoded.add(role == Role.LABEL ? labelColumn : new UnusedColumn(choices.names.get(index), role, reason));
        }
        for (int i = 0; i < columns.length; i++) {
            ColumnProfile column = columns[i];
            boolean missing = column.missing > 0;
            encoded.set(
                    positions[i],
                    switch (kinds.get(i)) {
                        case EMPTY -> UnusedColumn.ignored(column.name, "it has no values");
                        case IDENTIFIER ->
                            2 * column.sentences > column.present()
                                    ? text(column.name, warn)
                                    : identifier(column.name, warn);
                        case NUMBER -> new NumberColumn(column.name, column.values.median(), missing);
                        case DATE -> ColumnRules.date(column, choices.dates);
                        case VECTOR -> Objects.requireNonNull(column.vectors).toColumn(missing);
                        case CATEGORY -> ColumnRules.category(column, recounts.get(positions[i]), warn);
                    });
        }
        return new ColumnEncoding(encoded, choices.layout);
    }

    private List<Kind> kinds() {
        List<Kind> kinds = new ArrayList<>();
        for (ColumnProfile column : columns) {
            kinds.add(ColumnRules.kind(column));
        }
        // In a table of x = 1, 2, 3 and y, the x is no row number.
        if (columns.length == 1 && kinds.get(0) == Kind.IDENTIFIER && columns[0].words.count() == 0) {
            kinds.set(0, Kind.NUMBER);
        }
        return kinds;
    }

    private static UnusedColumn identifier(String name, Consumer<Message> warn) {
        warn.accept(Message.of(
                "left out column " + Cells.show(name) + ", which looks like an identifier; name it in ",
                OptionName.FEATURES,
                " to use it, or in ",
                OptionName.ID,
                " or ",
                OptionName.IGNORE));
        return UnusedColumn.ignored(name, "an identifier");
    }

    private static UnusedColumn text(String name, Consumer<Message> warn) {
        warn.accept(Message.of(
                "left out column " + Cells.show(name)
                        + ", which is free text; to use it, turn it into a column of feature vectors first, with Spark's Tokenizer and HashingTF or with an embedding, or else name it in ",
                OptionName.IGNORE));
        return UnusedColumn.ignored(name, "free text");
    }
}
