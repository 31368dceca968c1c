package localsvm.core.data;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A fault in the user's arguments, data or model. Its one-line message names the cause and the remedy. */
public final class BadInputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final Message message;

    public BadInputException(String message) {
        this(Message.of(message), null);
    }

    public BadInputException(String message, @Nullable Throwable cause) {
        this(Message.of(message), cause);
    }

    public BadInputException(Message message) {
        this(message, null);
    }

    public BadInputException(Message message, @Nullable Throwable cause) {
        super(message.toString(), cause);
        this.message = message;
    }

    /** For a front end to word. {@link #getMessage} names the options as params. */
    public Message message() {
        return message;
    }

    /** The fault among a failure's causes, if there is one: Spark wraps what a task throws. */
    public static Optional<BadInputException> causing(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof BadInputException fault) {
                return Optional.of(fault);
            }
        }
        return Optional.empty();
    }
}
