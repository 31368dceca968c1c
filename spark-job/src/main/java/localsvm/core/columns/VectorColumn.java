package localsvm.core.columns;

import java.util.ArrayList;
import java.util.List;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema.Feature;
import org.jspecify.annotations.Nullable;

/** Arrays of numbers, all of one length. One indicator feature says that any of a cell's numbers was missing. */
public record VectorColumn(String name, double[] fills, boolean indicator) implements EncodedColumn.Input {
    @Override
    public List<Feature> features() {
        List<Feature> features = new ArrayList<>();
        for (int i = 0; i < fills.length; i++) {
            features.add(EncodedColumn.number(name + "[" + i + "]"));
        }
        if (indicator) {
            features.add(EncodedColumn.indicator(name));
        }
        return features;
    }

    @Override
    public Outcome encode(@Nullable Object cell, DecimalMark mark, double[] out, int at) {
        Object value = Cells.value(cell, mark);
        double[] numbers = value == null ? null : Cells.vector(value, mark, name);
        if (value != null && (numbers == null || numbers.length != fills.length)) {
            throw wrongLength(name, fills.length, numbers == null ? Cells.show(value) : "one of " + numbers.length);
        }
        boolean filled = false;
        for (int i = 0; i < fills.length; i++) {
            if (numbers != null && Double.isFinite(numbers[i])) {
                out[at + i] = numbers[i] + 0.0;
            } else {
                out[at + i] = fills[i];
                filled = true;
            }
        }
        if (filled && indicator) {
            out[at + fills.length] = 1;
        }
        return filled ? Outcome.FILLED : Outcome.READ;
    }

    public static BadInputException wrongLength(String column, int length, String found) {
        return new BadInputException("column " + Cells.show(column) + " holds arrays of "
                + Cells.count(length, "number") + ", but has " + found + "; give all its arrays one length");
    }

    @Override
    public String describe() {
        return Cells.count(fills.length, "number") + (indicator ? "; missing ones become their median" : "");
    }
}
