package localsvm.core.columns;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;

/** Finds a table's columns by name: exactly, or else regardless of letter case, padding and how accents are stored. */
public final class Names {
    private static final int MOST_LISTED = 12;
    private static final int SEVERAL = -2;

    private final List<String> names;
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> folded = new HashMap<>();

    public Names(List<String> names) {
        this.names = names;
        for (int i = 0; i < names.size(); i++) {
            exact.merge(names.get(i), i, (first, second) -> SEVERAL);
            folded.merge(fold(names.get(i)), i, (first, second) -> SEVERAL);
        }
    }

    public static String fold(String name) {
        return Cells.clean(name).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }

    /** The name of a column in a file with no header; {@code index} counts from 0. */
    public static String positional(int index) {
        return "column" + (index + 1);
    }

    /** The column's index, or -1. */
    public int find(String name) {
        Integer found = exact.get(name);
        int index = found != null ? found : folded.getOrDefault(fold(name), -1);
        if (index == SEVERAL) {
            throw new BadInputException("several columns are named " + Cells.show(name) + "; rename all but one");
        }
        return index;
    }

    /** The same for one of the columns that a model knows. If those include both x and X, neither stands in for the other. */
    public int find(String name, List<String> known) {
        int index = find(name);
        return index < 0 || exact.containsKey(name) || !known.contains(names.get(index)) ? index : -1;
    }

    /** Where each column that a model needs is among a table's. A missing one is an error that names it. */
    public static int[] locate(List<String> needed, List<String> tableColumns) {
        return locate(needed, needed, tableColumns);
    }

    static int[] locate(List<String> needed, List<String> known, List<String> tableColumns) {
        Names table = new Names(tableColumns);
        int[] positions =
                needed.stream().mapToInt(name -> table.find(name, known)).toArray();
        List<String> absent = IntStream.range(0, positions.length)
                .filter(i -> positions[i] < 0)
                .mapToObj(needed::get)
                .toList();
        if (!absent.isEmpty()) {
            throw new BadInputException("the model needs the column" + (absent.size() == 1 ? " " : "s ") + list(absent)
                    + ", but the data has only " + list(tableColumns) + "; add or rename what is missing");
        }
        return positions;
    }

    /** The column that the user gave to {@code option}: a name, a position from 1, or "last". */
    public int resolve(String reference, OptionName option) {
        int index = find(reference);
        if (index < 0 && reference.equals("last")) {
            index = names.size() - 1;
        } else if (index < 0 && reference.matches("[1-9][0-9]{0,8}")) {
            index = Integer.parseInt(reference) - 1;
        }
        if (index < 0 || index >= names.size()) {
            throw new BadInputException(Message.of(
                    "there is no column " + Cells.show(reference) + "; give ", option, " one of " + list(names)));
        }
        return index;
    }

    /** The first few names and the last, which is often the label, for a message. */
    public static String list(List<String> names) {
        int count = names.size();
        if (count <= MOST_LISTED) {
            return names.stream().map(Cells::show).collect(Collectors.joining(", "));
        }
        return list(names.subList(0, MOST_LISTED - 2)) + ", " + (count - MOST_LISTED + 1) + " more, and "
                + Cells.show(names.get(count - 1));
    }
}
