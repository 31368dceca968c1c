package localsvm.core.columns.infer;

import java.io.Serializable;
import java.util.Comparator;
import localsvm.core.columns.Cells;

/** How many cells of one sort a column has, and the first of them, to show in a message. */
public final class Sighting implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final Comparator<Sighting> EARLIEST = Comparator.<Sighting, String>comparing(seen -> seen.origin)
            .thenComparingLong(seen -> seen.line)
            .thenComparing(seen -> seen.text);

    private long count;
    private String origin = "";
    private long line;
    private String text = "";

    public void add(Object cell, TableRow row) {
        if (count++ == 0) {
            origin = row.origin();
            line = row.line();
            text = cell.toString().substring(0, Math.min(cell.toString().length(), 100));
        }
    }

    public void merge(Sighting other) {
        if (other.count > 0 && (count == 0 || EARLIEST.compare(other, this) < 0)) {
            origin = other.origin;
            line = other.line;
            text = other.text;
        }
        count += other.count;
    }

    public long count() {
        return count;
    }

    public String where() {
        return TableRow.where(origin, line);
    }

    String text() {
        return text;
    }

    /** The first cell, and how many more there are. */
    String show() {
        return Cells.show(text) + (count > 1 ? " and " + Cells.count(count - 1, "more such cell") : "");
    }
}
