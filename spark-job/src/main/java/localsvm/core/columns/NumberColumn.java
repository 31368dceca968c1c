package localsvm.core.columns;

import java.util.List;
import localsvm.core.data.FeatureSchema.Feature;
import org.jspecify.annotations.Nullable;

/** Numbers or booleans. A missing cell becomes {@code fill}, and sets the indicator feature if there is one. */
public record NumberColumn(String name, double fill, boolean indicator) implements EncodedColumn.Input {
    @Override
    public List<Feature> features() {
        Feature value = EncodedColumn.number(name);
        return indicator ? List.of(value, EncodedColumn.indicator(name)) : List.of(value);
    }

    @Override
    public Outcome encode(@Nullable Object cell, DecimalMark mark, double[] out, int at) {
        double value = Cells.number(cell, mark, name);
        if (!Double.isNaN(value)) {
            out[at] = value;
            return Outcome.READ;
        }
        out[at] = fill;
        if (indicator) {
            out[at + 1] = 1;
        }
        return Outcome.FILLED;
    }

    @Override
    public String describe() {
        return indicator ? "number; missing cells become " + Cells.spell(fill) : "number";
    }
}
