package localsvm.core.data;

import org.jspecify.annotations.Nullable;

/** A fault in the user's arguments, data or model. Its one-line message names the cause and the remedy. */
public final class BadInputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
