package localsvm.core.columns;

import com.google.gson.Gson;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import localsvm.core.data.OptionName;
import org.jspecify.annotations.Nullable;

/** What the user's settings make of a column. */
@SuppressWarnings("ImmutableEnumChecker") // An option's name is a record of immutable fields.
public enum Role {
    LABEL(OptionName.LABEL),
    WEIGHT(OptionName.WEIGHT),
    ID(OptionName.ID),
    GROUP(OptionName.GROUP),
    TIME(OptionName.TIME),
    EXPOSURE(OptionName.EXPOSURE),
    IGNORED(OptionName.IGNORE),
    /** A feature, unless its cells show it to be an identifier. */
    CANDIDATE(OptionName.FEATURES),
    /** Named as a feature. */
    FEATURE(OptionName.FEATURES),
    /** Named as a categorical feature. */
    CATEGORICAL(OptionName.CATEGORICAL);

    /** The roles of single columns that say something about a row, and are neither feature nor label. */
    public static final List<Role> AUXILIARY = List.of(WEIGHT, ID, GROUP, TIME, EXPOSURE);

    private final OptionName option;

    Role(OptionName option) {
        this.option = option;
    }

    /** The option that gives a column this role. */
    public OptionName option() {
        return option;
    }

    /** The column that a saved stage's params, each in JSON, give this role: empty for none, and null if unset. */
    public @Nullable String savedIn(Map<String, String> params) {
        return new Gson().fromJson(params.get(option.param()), String.class);
    }

    /** The column of each auxiliary role that has one. Null or empty means none. */
    public static Map<Role, String> columns(Function<Role, @Nullable String> columnOf) {
        Map<Role, String> columns = new EnumMap<>(Role.class);
        for (Role role : AUXILIARY) {
            String column = columnOf.apply(role);
            if (column != null && !column.isEmpty()) {
                columns.put(role, column);
            }
        }
        return columns;
    }
}
