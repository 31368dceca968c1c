package localsvm.core.data;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Orders the features by their content, so that neither their positions nor their names change a model. The sums are exact, so
 * the order of the rows does not either.
 */
public final class FeatureOrder implements Serializable {
    private static final long serialVersionUID = 1L;
    /** Weights count in sixteenths. */
    private static final int WEIGHT_UNIT = 16;

    /** Of the leading bits of the values. One more row rarely changes this order, and so the folds. */
    private final long[] size;
    /** Of each value hashed with its row, for features that have the same values in other rows. */
    private final long[] tieBreak;

    public FeatureOrder(int width) {
        size = new long[width];
        tieBreak = new long[width];
    }

    public void add(Rows raw) {
        for (int i = 0; i < raw.size(); i++) {
            long weight = (long) Math.ceil(WEIGHT_UNIT * raw.weight[i]);
            long row = Double.doubleToLongBits(raw.label[i] + 0.0);
            for (int j = 0; j < raw.width; j++) {
                row += Hashing.combine(0, bits(raw.value(i, j)));
            }
            for (int j = 0; j < raw.width; j++) {
                int bits = bits(raw.value(i, j));
                size[j] += weight * (bits >> Short.SIZE);
                tieBreak[j] += weight * Hashing.combine(row, bits);
            }
        }
    }

    private static int bits(double value) {
        return Float.floatToIntBits((float) value + 0f);
    }

    /** Adds the other one to this, and returns this. */
    public FeatureOrder merge(FeatureOrder other) {
        Arrays.setAll(size, j -> size[j] + other.size[j]);
        Arrays.setAll(tieBreak, j -> tieBreak[j] + other.tieBreak[j]);
        return this;
    }

    /** The features' positions: the numbers, and then the categories. Names decide only between features that the rows cannot tell apart. */
    public int[] of(FeatureSchema schema) {
        List<FeatureSchema.Feature> features = schema.features();
        return IntStream.range(0, size.length)
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(
                                j -> features.get(j).categorical())
                        .thenComparingLong(j -> size[j])
                        .thenComparingLong(j -> tieBreak[j])
                        .thenComparing(j -> features.get(j).name()))
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
