package localsvm.core.columns;

import java.io.Serializable;
import java.util.List;
import localsvm.core.data.FeatureSchema.Feature;
import org.jspecify.annotations.Nullable;

/** How one column of the training table is read. */
public sealed interface EncodedColumn extends Serializable permits EncodedColumn.Input, LabelColumn, UnusedColumn {
    String name();

    /** For the user: what kind of column this is. */
    String describe();

    /** What became of a cell. */
    enum Outcome {
        READ,
        FILLED,
        UNSEEN
    }

    /** A column that gives features. */
    sealed interface Input extends EncodedColumn permits NumberColumn, CategoryColumn, DateColumn, VectorColumn {
        List<Feature> features();

        /** Writes this column's features to {@code out}, which holds zeros, from position {@code at}. */
        Outcome encode(@Nullable Object cell, DecimalMark mark, double[] out, int at);
    }

    static Feature number(String name) {
        return new Feature(name, List.of());
    }

    /** The 0/1 feature that says that a cell was missing. */
    static Feature indicator(String name) {
        return number(name + " (missing)");
    }
}
