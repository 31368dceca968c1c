package localsvm.ml;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Hands a stage its uid while Spark's constructors run, which is before the stage's own fields exist.
 *
 * <pre>{@code
 * public Stage(String uid) { this(StageUid.stash(uid)); }
 * private Stage(StageUid stashed) { this.uid = stashed.take(); }
 * public String uid() { return StageUid.orStashed(uid); }
 * }</pre>
 */
final class StageUid {
    private static final ThreadLocal<String> STASHED = new ThreadLocal<>();

    private final String uid;

    private StageUid(String uid) {
        this.uid = uid;
    }

    static StageUid stash(String uid) {
        STASHED.set(uid);
        return new StageUid(uid);
    }

    /** The stage's field once it is set, and until then the uid that this thread stashed. */
    static String orStashed(@Nullable String field) {
        return field != null ? field : Objects.requireNonNull(STASHED.get(), "no uid was stashed");
    }

    /** Ends the hand-over. */
    String take() {
        STASHED.remove();
        return uid;
    }
}
