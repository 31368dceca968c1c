package localsvm.core.settings;

import java.util.Optional;
import java.util.function.Predicate;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import org.jspecify.annotations.Nullable;

/**
 * One setting.
 *
 * @param name its name as a Spark ML param and in a saved model
 * @param flag its name on the command line and in a config file
 * @param allowed its values, in words
 */
public record Setting<T>(
        String name,
        String flag,
        ValueType<T> type,
        @Nullable T fallback,
        String allowed,
        Predicate<T> valid,
        String doc) {

    public T parse(String text) {
        T value;
        try {
            value = type.parse().apply(text);
        } catch (IllegalArgumentException e) {
            throw refusal(text, e);
        }
        if (!valid.test(value)) {
            throw refusal(text, null);
        }
        return value;
    }

    public String format(T value) {
        return type.format().apply(value);
    }

    public Optional<String> defaultText() {
        return Optional.ofNullable(fallback).map(this::format);
    }

    /** What it does and what it takes. */
    public String help() {
        return doc + " Takes " + allowed + ".";
    }

    /** How a message mentions it. */
    public OptionName option() {
        return OptionName.of(name);
    }

    /** The same, where the command line should give the param beside the flag. */
    public OptionName label() {
        return new OptionName(name, true);
    }

    private BadInputException refusal(String text, @Nullable Throwable cause) {
        return new BadInputException(
                Message.of(label(), " cannot be '" + text + "'. It takes " + allowed + "."), cause);
    }
}
