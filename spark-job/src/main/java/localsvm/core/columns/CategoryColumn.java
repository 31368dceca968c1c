package localsvm.core.columns;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import localsvm.core.data.FeatureSchema.Feature;
import org.jspecify.annotations.Nullable;

/**
 * One feature that holds a level's index: the named categories, then the level that rarer ones share, then the level
 * of missing cells. Anything else gets the first index past them.
 */
public final class CategoryColumn implements EncodedColumn.Input {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final List<String> categories;
    private final boolean other;
    private final boolean missing;
    private final Map<String, Integer> indices = new HashMap<>();

    /** Each category is a {@link Cells#key}. */
    public CategoryColumn(String name, List<String> categories, boolean other, boolean missing) {
        this.name = name;
        this.categories = List.copyOf(categories);
        this.other = other;
        this.missing = missing;
        for (int i = 0; i < categories.size(); i++) {
            indices.put(categories.get(i), i);
        }
    }

    @Override
    public String name() {
        return name;
    }

    List<String> categories() {
        return categories;
    }

    boolean other() {
        return other;
    }

    boolean missing() {
        return missing;
    }

    int levels() {
        return categories.size() + (other ? 1 : 0) + (missing ? 1 : 0);
    }

    @Override
    public List<Feature> features() {
        List<String> levels = new ArrayList<>(categories);
        if (other) {
            levels.add(unusedName("(other)"));
        }
        if (missing) {
            levels.add(unusedName("(missing)"));
        }
        return List.of(new Feature(name, levels));
    }

    private String unusedName(String level) {
        return indices.containsKey(level) ? unusedName("(" + level + ")") : level;
    }

    @Override
    public Outcome encode(@Nullable Object cell, DecimalMark mark, double[] out, int at) {
        String key = Cells.key(cell, mark);
        Integer index = key == null ? null : indices.get(key);
        if (index != null) {
            out[at] = index;
        } else if (key == null && missing) {
            out[at] = levels() - 1;
        } else if (key != null && other) {
            out[at] = categories.size();
        } else {
            out[at] = levels();
            return Outcome.UNSEEN;
        }
        return Outcome.READ;
    }

    @Override
    public String describe() {
        return "category, " + Cells.count(categories.size(), "value")
                + (other ? "; rarer values share one more level" : "")
                + (missing ? "; missing is a level" : "");
    }
}
