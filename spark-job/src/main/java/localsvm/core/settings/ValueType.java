package localsvm.core.settings;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** How a setting's value is read from text and written back. */
public record ValueType<T>(String description, Function<String, T> parse, Function<T, String> format) {
    /** A regular expression. A comma after a backslash belongs to its item. */
    public static final String SEPARATOR = "(?<!\\\\),";

    public static final ValueType<String> TEXT = new ValueType<>("text", String::strip, text -> text);
    public static final ValueType<Integer> INTEGER =
            new ValueType<>("a whole number", text -> Integer.valueOf(text.strip()), String::valueOf);
    public static final ValueType<Long> LONG =
            new ValueType<>("a whole number", text -> Long.valueOf(text.strip()), String::valueOf);
    public static final ValueType<Double> NUMBER = new ValueType<>("a number", ValueType::number, String::valueOf);
    public static final ValueType<Boolean> BOOLEAN =
            new ValueType<>("true or false", ValueType::truth, String::valueOf);
    public static final ValueType<double[]> NUMBERS = new ValueType<>(
            "numbers separated by commas",
            text -> items(text).stream().mapToDouble(ValueType::number).toArray(),
            values -> Arrays.stream(values).mapToObj(String::valueOf).collect(Collectors.joining(",")));

    public static final ValueType<String[]> TEXTS = new ValueType<>(
            "names separated by commas",
            text -> items(text).stream().filter(item -> !item.isEmpty()).toArray(String[]::new),
            values -> Arrays.stream(values).map(ValueType::asItem).collect(Collectors.joining(",")));

    /** The items of a comma-separated list. */
    public static List<String> items(String text) {
        return Arrays.stream(text.split(SEPARATOR, -1))
                .map(item -> unescaped(item.strip()))
                .toList();
    }

    public static String unescaped(String item) {
        return item.replace("\\,", ",");
    }

    /** The space keeps a last backslash from the separator. */
    private static String asItem(String name) {
        return name.replace(",", "\\,") + (name.endsWith("\\") ? " " : "");
    }

    /** Stricter than Double.parseDouble, which also takes "1d", "NaN" and hexadecimal. */
    private static double number(String text) {
        double value = new BigDecimal(text.strip()).doubleValue();
        if (!Double.isFinite(value)) {
            throw new NumberFormatException(text);
        }
        return value;
    }

    private static boolean truth(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new IllegalArgumentException(text);
        };
    }
}
