package localsvm.core.features;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;

/**
 * Centres and scales the numbers of a feature vector, in double, and puts its categories after them.
 *
 * @param source the feature behind each coordinate
 * @param levels the number of categories of each categorical coordinate
 */
public record Scaler(int[] source, double[] centre, double[] scale, int[] levels) implements Serializable {
    /** Coordinates are held within this, so that their squares stay finite as floats. */
    private static final double LIMIT = 1e15;

    /**
     * Fits the scaling to a sample.
     *
     * @param shiftInvariant whether the kernels cannot see a shift, so that even unscaled features may be centred
     */
    public static Scaler fit(FeatureSchema schema, int[] order, Rows sample, Scaling scaling, boolean shiftInvariant) {
        Scaler scaler = identity(schema, order);
        for (int j = 0; j < scaler.centre.length && (scaling != Scaling.NONE || shiftInvariant); j++) {
            double[] sorted = Stats.sorted(sample.column(scaler.source[j]));
            double scale = scaling.scale(sorted);
            scaler.centre[j] = scaling.centre(sorted);
            scaler.scale[j] = scale > 0 ? Math.min(scale, Double.MAX_VALUE) : 1;
        }
        return scaler;
    }

    public static Scaler identity(FeatureSchema schema) {
        return identity(schema, Stats.range(schema.width()));
    }

    /** With the numbers, and then the categories, in the given order of features. */
    public static Scaler identity(FeatureSchema schema, int[] order) {
        int[] counts = schema.categoryCounts();
        int[] numbers = Arrays.stream(order).filter(j -> counts[j] == 0).toArray();
        int[] source = IntStream.concat(
                        Arrays.stream(numbers), Arrays.stream(order).filter(j -> counts[j] > 0))
                .toArray();
        double[] ones = new double[numbers.length];
        Arrays.fill(ones, 1);
        return new Scaler(
                source,
                new double[numbers.length],
                ones,
                Arrays.stream(order)
                        .map(j -> counts[j])
                        .filter(count -> count > 0)
                        .toArray());
    }

    public Space space() {
        double[] oneHot = new double[levels.length];
        Arrays.fill(oneHot, 2);
        return new Space(centre.length, levels, oneHot);
    }

    /** One number as a coordinate. */
    public static float scaled(double value, double centre, double scale) {
        return (float) Stats.clamp((value - centre) / scale, -LIMIT, LIMIT);
    }

    public void apply(double[] features, int at, double[] point, int to) {
        for (int j = 0; j < centre.length; j++) {
            point[to + j] = scaled(features[at + source[j]], centre[j], scale[j]);
        }
        for (int c = 0; c < levels.length; c++) {
            double index = features[at + source[centre.length + c]];
            point[to + centre.length + c] = index >= 0 && index < levels[c] ? (int) index : levels[c];
        }
    }

    /** Scaled rows, with their weights multiplied by their classes'. */
    public Rows apply(Rows raw, double[] classWeights) {
        return apply(raw).weighByClass(classWeights);
    }

    public Rows apply(Rows raw) {
        Rows scaled = raw.blank(raw.width);
        for (int i = 0; i < raw.size(); i++) {
            apply(raw.values, i * raw.width, scaled.values, i * raw.width);
        }
        return scaled;
    }
}
