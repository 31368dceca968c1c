package localsvm.core.features;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalLevel;
import org.jspecify.annotations.Nullable;

/** From a feature vector to the point that regions and kernels see. Coordinates are rounded to float. */
public record FeatureMap(
        FeatureSchema schema,
        Scaler scaler,
        @Nullable GlobalLevel global,
        @Nullable Metric metric) implements Serializable {
    /** In place of the hash of a training row, which is never negative. */
    private static final long UNSEEN = -1;

    public static FeatureMap identity(FeatureSchema schema) {
        return new FeatureMap(schema, Scaler.identity(schema), null, null);
    }

    public FeatureMap withGlobal(@Nullable GlobalLevel newGlobal) {
        return new FeatureMap(schema, scaler, newGlobal, metric);
    }

    public FeatureMap withMetric(@Nullable Metric newMetric) {
        return new FeatureMap(schema, scaler, global, newMetric);
    }

    public Space space() {
        Space scaled = scaler.space();
        return metric == null
                ? new Space(axes() + added(), scaled.levels(), scaled.mismatch())
                : metric.space(scaler.levels());
    }

    /** The coordinates that the global machine adds, after the user's numbers. */
    private int added() {
        return global == null ? 0 : global.coordinates().size();
    }

    /** The offsets of one row: one in all, or one per class. */
    public int offsets() {
        return global == null ? 1 : global.planned().outputs();
    }

    /** A value near a regression's offsets. */
    public double typicalOffset() {
        if (global != null) {
            return global.share() * global.planned().kernels().get(0).centre();
        }
        return metric != null && metric.trend() instanceof AdditiveTrend trend
                ? metric.offsetShare() * trend.intercept()
                : 0;
    }

    /** How many leading coordinates come from the user's numeric features. */
    public int axes() {
        return scaler.centre().length;
    }

    /** The feature behind a coordinate that is the user's own. */
    public FeatureSchema.Feature feature(int coordinate) {
        return schema.features()
                .get(scaler.source()[coordinate < axes() ? coordinate : coordinate - space().numeric() + axes()]);
    }

    /** The scaled coordinate that a coordinate comes from, before any mixing. It must not be a trend's. */
    public int scaledCoordinate(int coordinate) {
        if (global == null || coordinate < axes() || coordinate >= axes() + added()) {
            return coordinate < axes() ? coordinate : coordinate - added();
        }
        GlobalLevel.Coordinate effect = global.coordinates().get(coordinate - axes());
        return global.planned()
                .kernels()
                .get(effect.output())
                .terms()
                .get(effect.term())
                .coordinates()[0];
    }

    /** The feature value at which an unmixed numeric coordinate has the given value. */
    public double featureValue(int coordinate, double value) {
        double scaled = metric == null ? value : metric.warps()[coordinate].inverse(value);
        return scaler.centre()[coordinate] + scaled * scaler.scale()[coordinate];
    }

    /** Maps a vector to score, and writes the offsets of a prediction there. */
    public void apply(double[] features, double[] point, int to, double[] offsets) {
        map(features, 0, UNSEEN, point, to, offsets, 0);
    }

    /** Maps rows to score. */
    public Rows apply(Rows raw) {
        return map(raw, false, IntStream.range(0, raw.size()));
    }

    /** Maps training rows, each by the fit of the global machine that leaves it out. */
    public Rows crossFitted(Rows raw) {
        return map(raw, true, IntStream.range(0, raw.size()));
    }

    /** The same on all the cores, for the driver. */
    public Rows crossFittedInParallel(Rows raw) {
        return map(raw, true, IntStream.range(0, raw.size()).parallel());
    }

    /**
     * What {@link #crossFitted} gives, for rows that have been mapped without a metric and with the whole global score. That
     * spares the global machine's work, which is most of it. The metric must have no trend.
     */
    public Rows completed(Rows extended) {
        Rows mapped = extended.blank(extended.width, offsets(), global == null ? 0 : extended.scaledWidth);
        double share = global == null ? 0 : global.share();
        Arrays.setAll(mapped.offset, k -> global == null ? 0 : share * extended.offset[k]);
        if (metric == null) {
            System.arraycopy(extended.values, 0, mapped.values, 0, mapped.values.length);
        } else {
            IntStream.range(0, mapped.size())
                    .parallel()
                    .forEach(i -> metric.apply(extended.row(i), mapped.values, i * mapped.width));
        }
        return mapped;
    }

    private Rows map(Rows raw, boolean crossFitted, IntStream rows) {
        Rows mapped = raw.blank(space().width(), offsets(), global == null ? 0 : raw.width);
        rows.forEach(i -> {
            float[] scaled = map(
                    raw.values,
                    i * raw.width,
                    crossFitted ? raw.hash[i] : UNSEEN,
                    mapped.values,
                    i * mapped.width,
                    mapped.offset,
                    i * mapped.offsets);
            System.arraycopy(scaled, 0, mapped.scaled, i * mapped.scaledWidth, scaled.length);
        });
        return mapped;
    }

    /** Returns the scaled features if there is a global machine. */
    private float[] map(
            double[] features, int at, long trainingHash, double[] point, int to, double[] offsets, int offsetAt) {
        double[] scaled = new double[schema.width()];
        scaler.apply(features, at, scaled, 0);
        float[] narrow = global == null ? new float[0] : Stats.narrowed(scaled);
        if (global != null) {
            scaled = Arrays.copyOf(scaled, narrow.length + added());
            System.arraycopy(scaled, axes(), scaled, axes() + added(), narrow.length - axes());
            int fit = trainingHash == UNSEEN
                    ? CrossFitting.FULL
                    : global.planned().folds().fitOf(narrow, 0, narrow.length, trainingHash);
            global.apply(fit, narrow, scaled, axes(), offsets, offsetAt);
        }
        if (metric == null) {
            System.arraycopy(scaled, 0, point, to, scaled.length);
        } else if (metric.trend() == null) {
            metric.apply(scaled, point, to);
        } else {
            offsets[offsetAt] = metric.offsetShare() * metric.apply(scaled, point, to);
        }
        return narrow;
    }
}
