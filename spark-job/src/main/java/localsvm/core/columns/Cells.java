package localsvm.core.columns;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import localsvm.core.data.BadInputException;
import org.jspecify.annotations.Nullable;

/** What one cell means, whatever its Java type or spelling. */
public final class Cells {
    public static final Comparator<String> BY_CODE_POINT =
            (a, b) -> Arrays.compareUnsigned(a.getBytes(StandardCharsets.UTF_8), b.getBytes(StandardCharsets.UTF_8));

    private static final Set<String> MISSING =
            Set.of("", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "null", "NULL", "\\N");
    private static final Set<String> INFINITE = Set.of("inf", "+inf", "-inf", "infinity", "+infinity", "-infinity");
    private static final int LONGEST_KEY = 200;
    private static final int LONGEST_SHOWN = 60;
    private static final double LARGEST_EXACT = 1e15;

    private Cells() {}

    /**
     * The cell's meaning: null when it is missing or not finite, a Double, a Boolean, cleaned text, or else the cell
     * itself.
     */
    public static @Nullable Object value(@Nullable Object cell, DecimalMark mark) {
        if (cell instanceof Number number) {
            return finite(number.doubleValue());
        }
        if (!(cell instanceof CharSequence || cell instanceof Character)) {
            return cell;
        }
        String text = clean(cell.toString());
        double number = mark.parse(text);
        if (!Double.isNaN(number)) {
            return finite(number);
        }
        if (MISSING.contains(text) || (text.length() <= 9 && INFINITE.contains(text.toLowerCase(Locale.ROOT)))) {
            return null;
        }
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return text.length() == 4;
        }
        return text;
    }

    private static @Nullable Double finite(double number) {
        // Adding zero turns -0.0 into 0.0, so that equal rows have equal bits.
        return Double.isFinite(number) ? number + 0.0 : null;
    }

    public static boolean isMissing(@Nullable Object cell, DecimalMark mark) {
        return value(cell, mark) == null;
    }

    /** The cell as a number, or NaN when it is missing. */
    public static double number(@Nullable Object cell, DecimalMark mark, String column) {
        Object value = value(cell, mark);
        if (value == null) {
            return Double.NaN;
        }
        if (value instanceof Double number) {
            return number;
        }
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        throw new BadInputException(
                "column " + show(column) + " holds numbers, but has " + show(value) + "; correct or empty that cell");
    }

    /** One text for all spellings of a category (1, +1 and 1.0; TRUE and true), or null when the cell is missing. */
    public static @Nullable String key(@Nullable Object cell, DecimalMark mark) {
        return key(cell, value(cell, mark));
    }

    public static @Nullable String key(@Nullable Object cell, @Nullable Object value) {
        if (cell == null || value == null) {
            return null;
        }
        if (value instanceof Double number) {
            if (Math.abs(number) >= LARGEST_EXACT) {
                // Long codes that differ in their last digits would be one double.
                String digits = clean(cell.toString());
                if (digits.length() <= LONGEST_KEY && digits.chars().allMatch(c -> c >= '0' && c <= '9')) {
                    return digits;
                }
            }
            return spell(cell instanceof Float ? Double.parseDouble(cell.toString()) : number);
        }
        String text = value.toString();
        if (text.length() <= LONGEST_KEY) {
            return text;
        }
        int end = text.offsetByCodePoints(0, LONGEST_KEY / 2 - 10);
        return text.substring(0, end) + "...#" + Long.toHexString(CellHash.of(text));
    }

    /** A number without a needless ".0". */
    static String spell(double number) {
        if (Math.abs(number) >= LARGEST_EXACT) {
            return Double.toString(number);
        }
        return number == Math.rint(number)
                ? Long.toString((long) number)
                : BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    /** Strips padding, composes accents, and replaces no-break spaces and the typographic minus sign. */
    public static String clean(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return Normalizer.normalize(text, Normalizer.Form.NFC)
                        .replace('\u00a0', ' ')
                        .replace('\u202f', ' ')
                        .replace('\u2212', '-')
                        .trim();
            }
        }
        return text.trim();
    }

    public static boolean hasDigit(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= '0' && text.charAt(i) <= '9') {
                return true;
            }
        }
        return false;
    }

    /** The numbers of an array or list, with NaN for a missing one; null when the cell is neither. */
    public static double @Nullable [] vector(Object cell, DecimalMark mark, String column) {
        if (cell instanceof double[] numbers) {
            return numbers;
        }
        boolean array = cell.getClass().isArray() && !(cell instanceof byte[]);
        if (!array && !(cell instanceof List<?>)) {
            return null;
        }
        Object items = cell instanceof List<?> list ? list.toArray() : cell;
        double[] numbers = new double[Array.getLength(items)];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = number(Array.get(items, i), mark, column);
        }
        return numbers;
    }

    /** A value as a message shows it: quoted, short and on one line. */
    public static String show(Object value) {
        String text = value.toString();
        String head = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
        return "'" + head.replaceAll("[\\p{Cntrl}\\u0085\\u2028\\u2029]", " ") + "'";
    }

    /** "1 row" or "1,200 rows". */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
