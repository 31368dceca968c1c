package localsvm.core.columns.infer;

import localsvm.core.columns.DecimalMark;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import org.jspecify.annotations.Nullable;

/**
 * One row of a table, and where it came from.
 *
 * @param origin the file or table; may be empty
 * @param line the line on which the row starts, or 0 when the source has no lines
 */
public record TableRow(@Nullable Object[] cells, DecimalMark mark, String origin, long line) {
    /** What a message about this row starts with. */
    public String where() {
        return where(origin, line);
    }

    public static String where(String origin, long line) {
        return origin.isEmpty() ? "" : origin + (line > 0 ? ", line " + line : "") + ": ";
    }

    /** The same fault, with this row's place in its message. */
    public BadInputException blame(BadInputException fault) {
        return new BadInputException(Message.of(where(), fault.message()));
    }
}
