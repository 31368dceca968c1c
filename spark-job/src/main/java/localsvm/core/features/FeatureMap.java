package localsvm.core.features;

import java.io.Serializable;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import org.jspecify.annotations.Nullable;

/** From a feature vector to the point that regions and kernels see. Coordinates are rounded to float. */
public record FeatureMap(
        FeatureSchema schema, Scaler scaler, @Nullable Metric metric) implements Serializable {
    public static FeatureMap identity(FeatureSchema schema) {
        return new FeatureMap(schema, Scaler.identity(schema), null);
    }

    public Space space() {
        return metric == null ? scaler.space() : metric.space(scaler.levels());
    }

    /** How many leading coordinates come from the user's numeric features. */
    public int axes() {
        return scaler.centre().length;
    }

    /** The feature behind a coordinate other than the trend's. */
    public FeatureSchema.Feature feature(int coordinate) {
        return schema.features()
                .get(scaler.source()[coordinate < axes() ? coordinate : coordinate - space().numeric() + axes()]);
    }

    /** The feature value at which an unmixed numeric coordinate has the given value. */
    public double featureValue(int coordinate, double value) {
        double scaled = metric == null ? value : metric.warps()[coordinate].inverse(value);
        return scaler.centre()[coordinate] + scaled * scaler.scale()[coordinate];
    }

    /**
     * Maps one vector, and returns the offset that the plan adds to a prediction there.
     *
     * @param scratch as long as the vector
     */
    public double apply(double[] features, int at, double[] point, int to, double[] scratch) {
        if (metric == null) {
            scaler.apply(features, at, point, to);
            return 0;
        }
        scaler.apply(features, at, scratch, 0);
        return metric.offsetShare() * metric.apply(scratch, point, to);
    }

    public Rows apply(Rows raw) {
        Rows mapped = raw.blank(space().width());
        double[] scratch = new double[raw.width];
        for (int i = 0; i < raw.size(); i++) {
            mapped.offset[i] = apply(raw.values, i * raw.width, mapped.values, i * mapped.width, scratch);
        }
        return mapped;
    }
}
