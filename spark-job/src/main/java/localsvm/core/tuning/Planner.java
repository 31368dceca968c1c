package localsvm.core.tuning;

import java.util.stream.IntStream;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.features.FeatureMap;
import localsvm.core.features.Metric;
import localsvm.core.features.Scaler;
import localsvm.core.features.Scaling;
import localsvm.core.metric.GlobalMetric;
import localsvm.core.model.LabelScale;
import localsvm.core.model.Plan;
import localsvm.core.model.Task;
import localsvm.core.region.Cutter;
import localsvm.core.region.Node;
import localsvm.core.region.Regionalizer;
import localsvm.core.region.Regions;
import localsvm.core.region.Weighting;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;

/** Makes the shared part of the plan from a bounded sample. */
public final class Planner {
    /** A region is cut on at least this many sample rows. The engine cuts further where that leaves it too large. */
    private static final int SAMPLE_ROWS_PER_REGION = 150;

    private static final int SCALING_ROWS = 20_000;

    private Planner() {}

    /**
     * Learns the scaling and the metric, and cuts the regions.
     *
     * @param sample distinct raw rows in hash order
     * @param distinctRows how many distinct rows all the data has, about
     */
    public static Plan plan(
            Settings settings,
            Task task,
            FeatureSchema schema,
            double[] classWeights,
            Rows sample,
            double distinctRows) {

        // The extremes that minmax needs are in no thinner sample.
        Rows forScaling = settings.scaling() == Scaling.MINMAX ? sample : sample.head(SCALING_ROWS);
        Scaler scaler = Scaler.fit(schema, forScaling, settings.scaling(), settings.allKernelsRadial());
        Metric metric = null;
        if (settings.learnsGlobalMetric()) {
            GlobalMetric.Options options = new GlobalMetric.Options(
                    task.type(),
                    settings.regionalizer() != Regionalizer.TREE,
                    settings.scaling() != Scaling.NONE,
                    settings.get(Catalog.EFFORT),
                    settings.get(Catalog.SEED));
            metric = GlobalMetric.learn(scaler.space(), scaler.apply(sample), options)
                    .orElse(null);
        }
        FeatureMap features = new FeatureMap(schema, scaler, metric);
        Rows mapped = features.apply(sample);
        int wanted = settings.find(Catalog.REGIONS).orElseGet(() -> regionsFor(settings, distinctRows));
        Node root =
                cutter(settings, features).cut(mapped, affordable(wanted, sample.size(), sample.size() < distinctRows));
        return new Plan(
                settings,
                task,
                classWeights,
                labelScale(mapped),
                features,
                new Regions(root, Weighting.of(settings.get(Catalog.WEIGHTING))));
    }

    /** How many of the wanted regions can be cut from these rows, which may be only a sample. */
    public static int affordable(int wanted, long rows, boolean sampled) {
        return (int) Math.max(1, Math.min(wanted, rows / (sampled ? SAMPLE_ROWS_PER_REGION : 1)));
    }

    public static int regionsFor(Settings settings, double ownRows) {
        return (int) Math.ceil(ownRows / settings.get(Catalog.REGION_SIZE));
    }

    public static Cutter cutter(Settings settings, FeatureMap features) {
        return new Cutter(features.space(), features.axes(), settings.regionalizer(), settings.get(Catalog.OVERLAP));
    }

    private static LabelScale labelScale(Rows mapped) {
        double[] labels = IntStream.range(0, mapped.size())
                .mapToDouble(i -> mapped.label[i] - mapped.offset[i])
                .toArray();
        double centre = Stats.median(labels);
        // Where a trend fits most rows exactly, as with mostly-zero labels, its residuals say nothing of the scale.
        double ofLabels = Stats.positiveSpread(mapped.label, Stats.median(mapped.label));
        return new LabelScale(centre, Math.max(Stats.positiveSpread(labels, centre), 0.1 * ofLabels), 1);
    }
}
