package localsvm.input.source;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import localsvm.core.columns.Cells;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.Role;
import localsvm.core.columns.infer.ColumnChoices;
import localsvm.core.data.BadInputException;
import localsvm.core.data.TaskType;
import org.jspecify.annotations.Nullable;

/** What the user said about the data, as the flags of the same names take it. Null or empty means not given. */
public record DataOptions(
        @Nullable TaskType task,
        @Nullable String format,
        @Nullable String label,
        List<String> features,
        List<String> ignore,
        List<String> categorical,
        Map<Role, String> auxiliary,
        boolean noHeader,
        @Nullable String separator,
        @Nullable String decimal,
        @Nullable String encoding,
        @Nullable String dateFormat) {
    public static final String DEFAULT_LABEL = "label";
    public static final DataOptions DEFAULTS =
            new DataOptions(null, null, null, List.of(), List.of(), List.of(), Map.of(), false, null, null, null, null);

    public DataOptions {
        features = List.copyOf(features);
        ignore = List.copyOf(ignore);
        categorical = List.copyOf(categorical);
    }

    /** The task that a flag or param names. */
    public static TaskType parseTask(String name) {
        for (TaskType task : TaskType.values()) {
            if (task.key().equalsIgnoreCase(name)) {
                return task;
            }
        }
        throw new BadInputException("--task " + Cells.show(name) + " is not classification or regression");
    }

    public ColumnChoices.Request request() {
        return new ColumnChoices.Request(
                task, label == null ? DEFAULT_LABEL : label, features, ignore, categorical, auxiliary, dateFormat);
    }

    public Charset charset() {
        try {
            return encoding == null ? StandardCharsets.UTF_8 : Charset.forName(encoding);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "--encoding '" + encoding + "' is not known; give one such as UTF-8, windows-1252 or UTF-16", e);
        }
    }

    @Nullable
    public Character separatorChar() {
        if (separator == null) {
            return null;
        }
        String text = switch (separator) {
            case "tab", "\\t" -> "\t";
            case "space" -> " ";
            default -> separator;
        };
        if (text.length() != 1 || "\"\r\n".contains(text)) {
            throw new BadInputException(
                    "--separator " + Cells.show(separator) + " cannot be used; give one character, tab or space");
        }
        return text.charAt(0);
    }

    @Nullable
    public DecimalMark decimalMark() {
        if (decimal == null) {
            return null;
        }
        return switch (decimal) {
            case "point", "." -> DecimalMark.POINT;
            case "comma", "," -> DecimalMark.COMMA;
            default -> throw new BadInputException("--decimal " + Cells.show(decimal) + " is not point or comma");
        };
    }

    /** The same, with "last" standing for the given position. */
    public DataOptions withLast(int position) {
        UnaryOperator<String> resolve = column -> column.equals("last") ? Integer.toString(position) : column;
        return new DataOptions(
                task,
                format,
                label == null ? null : resolve.apply(label),
                features.stream().map(resolve).toList(),
                ignore.stream().map(resolve).toList(),
                categorical.stream().map(resolve).toList(),
                Role.columns(role ->
                        Optional.ofNullable(auxiliary.get(role)).map(resolve).orElse(null)),
                noHeader,
                separator,
                decimal,
                encoding,
                dateFormat);
    }
}
