package localsvm.core.data;

import java.util.Locale;

/** The kind of label, as a user names it. Once the data is seen, {@code core.model.Task} says all that follows from it. */
public enum TaskType {
    CLASSIFICATION,
    REGRESSION;

    public static final int MAX_CLASSES = 1_000;

    /** The name in flags, JSON and saved models. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
