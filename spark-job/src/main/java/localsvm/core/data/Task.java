package localsvm.core.data;

import java.util.Locale;

/** What the label is. */
public enum Task {
    CLASSIFICATION,
    REGRESSION;

    public static final int MAX_CLASSES = 1_000;

    /** The name in flags, JSON and saved models. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
