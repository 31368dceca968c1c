package localsvm.core.columns;

import java.time.LocalDateTime;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import org.jspecify.annotations.Nullable;

/** Reads the cells that say something about a row, and are neither feature nor label. */
public final class AuxiliaryCells {
    private AuxiliaryCells() {}

    /** A row weight, which must be there, finite and not negative. */
    public static double weight(@Nullable Object cell, DecimalMark mark, String column) {
        double weight = Cells.number(cell, mark, column);
        if (Double.isNaN(weight) || weight < 0) {
            throw new BadInputException("the weight column " + Cells.show(column) + " has "
                    + Cells.show(cell == null ? "" : cell) + "; give each row a finite weight of 0 or more");
        }
        return weight;
    }

    /** A row's group, in one spelling. */
    public static String group(@Nullable Object cell, DecimalMark mark, String column) {
        String key = Cells.key(cell, mark);
        if (key == null) {
            throw new BadInputException("the group column " + Cells.show(column)
                    + " has an empty cell; give each row a group, and a row that has none a value of its own");
        }
        return key;
    }

    /** A row's time: a number as it is, and a date as days since 1970. */
    public static double time(@Nullable Object cell, DecimalMark mark, String column, DateReader dates) {
        Object value = Cells.value(cell, mark);
        LocalDateTime moment = value == null || value instanceof Double ? null : dates.read(value);
        if (value instanceof Double number) {
            return number;
        }
        if (moment == null) {
            throw new BadInputException(Message.of(
                    "the time column " + Cells.show(column) + " has " + Cells.show(cell == null ? "" : cell)
                            + "; give each row a number or a date such as 2026-01-31, or give ",
                    OptionName.DATE_FORMAT));
        }
        return DateColumn.Part.DAYS.of(moment);
    }
}
