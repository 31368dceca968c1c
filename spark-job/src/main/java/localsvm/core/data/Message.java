package localsvm.core.data;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The words of an error or a warning, with the options that it mentions left for a front end to name. */
public final class Message implements Serializable {
    private static final long serialVersionUID = 1L;

    /** How a front end names options. */
    public interface Naming {
        /** As Spark ML and serving do. */
        Naming PARAMS = OptionName::param;

        String name(OptionName option);

        /** Whether the front end reads text files, and so has options for them. */
        default boolean readsText() {
            return false;
        }
    }

    private final List<Object> parts;
    private final boolean aboutText;

    private Message(Object[] parts, boolean aboutText) {
        this.parts = Arrays.stream(parts)
                .map(part -> part instanceof OptionName || part instanceof Message ? part : String.valueOf(part))
                .toList();
        this.aboutText = aboutText;
    }

    /** Joins text, {@link OptionName}s and other messages. */
    public static Message of(Object... parts) {
        return new Message(parts, false);
    }

    /** Advice on reading a text file, which a front end that reads none leaves out. */
    public static Message ifText(Object... parts) {
        return new Message(parts, true);
    }

    public static Message join(String separator, List<?> items) {
        return of(items.stream()
                .flatMap(item -> Stream.of(separator, item))
                .skip(1)
                .toArray());
    }

    public String render(Naming naming) {
        if (aboutText && !naming.readsText()) {
            return "";
        }
        StringBuilder text = new StringBuilder();
        for (Object part : parts) {
            if (part instanceof OptionName option) {
                text.append(naming.name(option));
            } else {
                text.append(part instanceof Message inner ? inner.render(naming) : part);
            }
        }
        return text.toString();
    }

    @Override
    public String toString() {
        return render(Naming.PARAMS);
    }
}
