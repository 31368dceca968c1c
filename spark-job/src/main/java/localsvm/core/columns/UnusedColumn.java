package localsvm.core.columns;

import localsvm.core.data.Message;
import localsvm.core.data.OptionName;

/** A column that is neither feature nor label. {@code reason} is empty unless it is ignored. */
public record UnusedColumn(String name, Role role, String reason) implements EncodedColumn {
    // A saved encoding holds these two reasons word for word, whichever front end made it.
    public static final String SAVED_IGNORED = "named in --ignore";
    public static final String SAVED_UNLISTED = "not named in --features";

    /** A column's description for a message, with a saved reason's option left for the front end to name. */
    static Message inMessage(String description) {
        if (description.endsWith(SAVED_IGNORED)) {
            return Message.of(description.substring(0, description.lastIndexOf(' ') + 1), OptionName.IGNORE);
        }
        if (description.endsWith(SAVED_UNLISTED)) {
            return Message.of(description.substring(0, description.lastIndexOf(' ') + 1), OptionName.FEATURES);
        }
        return Message.of(description);
    }

    @Override
    public String describe() {
        return switch (role) {
            case WEIGHT -> "row weight";
            case ID -> "row id";
            case EXPOSURE -> "exposure";
            case GROUP -> "group, whose rows are held out together";
            case TIME -> "time, by which later rows are held out";
            default -> "ignored: " + reason;
        };
    }

    public static UnusedColumn ignored(String name, String reason) {
        return new UnusedColumn(name, Role.IGNORED, reason);
    }
}
