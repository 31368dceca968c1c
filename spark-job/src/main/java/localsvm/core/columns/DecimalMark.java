package localsvm.core.columns;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a file spells its numbers. */
public enum DecimalMark {
    /** 1234.5, and no thousands separator: all that is safe while nothing shows what a comma would mean. */
    PLAIN('.', null),
    /** 1234.5 or 1,234.5. */
    POINT('.', grouped(",", "\\.")),
    /** 1234,5 or 1.234,5. */
    COMMA(',', grouped(".", ","));

    private static final int EXACT_DIGITS = 15;
    private static final double[] POWERS_OF_TEN = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };
    private static final Pattern EXPONENT = Pattern.compile("[eE][+-]?[0-9]{1,9}");

    private final char mark;
    private final @Nullable Pattern grouped;

    DecimalMark(char mark, @Nullable Pattern grouped) {
        this.mark = mark;
        this.grouped = grouped;
    }

    private static Pattern grouped(String separator, String mark) {
        return Pattern.compile(
                "[+-]?[1-9][0-9]{0,2}([" + separator + " '])[0-9]{3}(?:\\1[0-9]{3}){0,8}(?:" + mark + "[0-9]+)?");
    }

    /** The number that {@code text} spells, or NaN. Unlike {@link Double#parseDouble}, it refuses 1d and 0x1p3. */
    public double parse(String text) {
        double value = parseUngrouped(text);
        if (!Double.isNaN(value) || grouped == null || text.length() < 5 || text.charAt(0) > '9') {
            return value;
        }
        if (!grouped.matcher(text).matches()) {
            return Double.NaN;
        }
        return parseUngrouped(text.replaceAll("[^0-9+\\-" + mark + "]", ""));
    }

    private double parseUngrouped(String text) {
        int length = text.length();
        boolean negative = length > 0 && text.charAt(0) == '-';
        int at = negative || (length > 0 && text.charAt(0) == '+') ? 1 : 0;
        long mantissa = 0;
        int digits = 0;
        int digitsBeforeMark = -1;
        for (; at < length; at++) {
            char c = text.charAt(at);
            if (c >= '0' && c <= '9') {
                mantissa = mantissa * 10 + (c - '0');
                digits++;
            } else if (c == mark && digitsBeforeMark < 0) {
                digitsBeforeMark = digits;
            } else {
                break;
            }
        }
        if (digits == 0
                || (at < length && !EXPONENT.matcher(text).region(at, length).matches())) {
            return Double.NaN;
        }
        if (at < length || digits > EXACT_DIGITS) {
            return Double.parseDouble(text.replace(mark, '.'));
        }
        // Both operands are exact, so the quotient is rounded just as parseDouble would round it.
        double value = mantissa / POWERS_OF_TEN[digitsBeforeMark < 0 ? 0 : digits - digitsBeforeMark];
        return negative ? -value : value;
    }
}
