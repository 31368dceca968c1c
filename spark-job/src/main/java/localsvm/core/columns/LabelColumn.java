package localsvm.core.columns;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The label: a class's index, or for a regression, which has no classes, the number itself. */
public final class LabelColumn implements EncodedColumn {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final List<String> classes;
    private final List<String> keys;
    private final Map<String, Integer> indices = new HashMap<>();

    /** {@code classes} has the training file's spellings, and {@code keys} the {@link Cells#key} of each. */
    public LabelColumn(String name, List<String> classes, List<String> keys) {
        this.name = name;
        this.classes = List.copyOf(classes);
        this.keys = List.copyOf(keys);
        for (int i = 0; i < keys.size(); i++) {
            indices.put(keys.get(i), i);
        }
    }

    @Override
    public String name() {
        return name;
    }

    List<String> classes() {
        return classes;
    }

    List<String> keys() {
        return keys;
    }

    double encode(@Nullable Object cell, DecimalMark mark) {
        if (classes.isEmpty()) {
            return Cells.number(cell, mark, name);
        }
        String key = Cells.key(cell, mark);
        return key == null ? Double.NaN : indices.getOrDefault(key, classes.size());
    }

    @Override
    public String describe() {
        return classes.isEmpty() ? "label, a number" : "label, " + classes.size() + " classes: " + Names.list(classes);
    }
}
