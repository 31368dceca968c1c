package localsvm.core.tuning;

import java.util.function.Function;
import java.util.stream.IntStream;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.features.FeatureMap;
import localsvm.core.features.Scaler;
import localsvm.core.features.Scaling;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.model.LabelScale;
import localsvm.core.model.Means;
import localsvm.core.model.Plan;
import localsvm.core.model.Task;
import localsvm.core.region.Cutter;
import localsvm.core.region.Node;
import localsvm.core.region.Regions;
import localsvm.core.region.Weighting;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/** Makes the shared part of the plan from a bounded sample. */
public final class Planner {
    /** A region is cut on at least this many sample rows. The engine cuts further where that leaves it too large. */
    private static final int SAMPLE_ROWS_PER_REGION = 150;

    /** Regions that each become at least this many come out within an eighth of one size. */
    private static final int MIN_GROWTH = 8;

    private static final int SCALING_ROWS = 20_000;

    /** Intervals and quantiles need more, and take up to twice the share to get this many. */
    private static final int ROWS_FOR_LEVELS = 500;

    /**
     * What is known of the training rows.
     *
     * @param order of the features in the model
     * @param sample distinct raw rows in hash order
     * @param rows how many input rows all the data has
     * @param distinctRows about how many of them are distinct
     * @param holdout with no validation rows yet, unless time has settled them
     * @param all gives all the rows under a scaling
     */
    public record Data(
            FeatureSchema schema,
            int[] order,
            Rows sample,
            long rows,
            double distinctRows,
            Holdout holdout,
            double largestWeight,
            Function<Scaler, GlobalRows> all) {}

    /**
     * A plan, and the sample as it maps it.
     *
     * @param forValidation gives the offsets under which the validation rows are scored, where those are not the plan's
     */
    public record Planned(Plan plan, Rows sample, @Nullable GlobalLevel forValidation) {}

    private Planner() {}

    /**
     * Learns the scaling, the global machine and the metric, chooses the regions' size and their shared tuning, and cuts
     * the regions. The scaling and the cuts read no label, so they alone may see the validation rows.
     */
    public static Planned plan(Settings settings, Task given, double[] classWeights, Data data) {
        Rows sample = data.sample();
        double distinctRows = data.distinctRows();
        Repeats repeats = Repeats.of(sample, data.holdout());
        Holdout holdout = (repeats.byChance() ? data.holdout().byCopy() : data.holdout())
                .withValidation(sample, validationShare(settings, cases(sample, data.holdout(), distinctRows)));
        Rows planning = holdout.forPlanning(sample);
        Task task = given.adaptedTo(settings, planning);
        // The extremes that minmax needs are in no thinner sample.
        Rows forScaling = settings.scaling() == Scaling.MINMAX ? sample : sample.head(SCALING_ROWS);
        Scaler scaler =
                Scaler.fit(data.schema(), data.order(), forScaling, settings.scaling(), settings.allKernelsRadial());
        Plan plain = new Plan(
                        settings,
                        task,
                        classWeights,
                        LabelScale.CLASSES,
                        new FeatureMap(data.schema(), scaler, null, null),
                        new Regions(new Node.Leaf(0), Weighting.of(settings.get(Catalog.WEIGHTING))))
                .withHoldout(holdout.withoutValidation())
                .withLargestWeight(data.largestWeight());

        if (task instanceof Means means && settings.scaling() != Scaling.NONE) {
            plain = plain.withTask(RateScale.of(plain, means, scaler.apply(planning.head(RateScale.ROWS))));
        }
        if (settings.fitsGlobalMachine()) {
            plain = plain.withFeatures(plain.features()
                    .withGlobal(GlobalFit.fit(plain, data, holdout).orElse(null)));
        }

        Rows extended = plain.features().crossFittedInParallel(sample);
        Rows cases = holdout.kind() == Holdout.Kind.GROUPS
                ? plain.features().crossFittedInParallel(NearCopies.collapsed(scaler, planning))
                : holdout.forPlanning(extended);
        double allCases = distinctRows * cases.size() / sample.size();
        Plan chosen = new LocalDesign(plain, cases, allCases, repeats).fenced().choose();
        Plan sized = cases.size() < planning.size()
                ? NearCopies.expanded(chosen, settings, planning.size() / (double) cases.size())
                : chosen;
        Plan designed = settings.compact() ? CompactGlobal.of(sized, planning, data.all()) : sized;
        boolean sampled = sample.size() < distinctRows;
        int regions = settings.find(Catalog.REGIONS)
                .map(wanted -> step(wanted, sample.size(), sampled))
                .orElseGet(() -> affordable(regionsFor(designed.settings(), distinctRows), sample.size(), sampled));
        Rows mapped = settings.compact()
                ? designed.features().crossFittedInParallel(sample)
                : designed.features().completed(extended);
        Node root = cutter(designed.settings(), designed.features()).cut(mapped, regions);
        Plan plan = designed.withSettings(designed.settings().writtenOut())
                .withHoldout(holdout)
                .withLabelScale(labelScale(holdout.forPlanning(mapped)))
                .withRegions(new Regions(root, designed.regions().weighting()));
        return new Planned(plan, mapped, GlobalFit.forValidation(plan, data).orElse(null));
    }

    /** Few distinct rows count by their copies if most have many. Otherwise a few frequent ones would make all the validation. */
    private static double cases(Rows sample, Holdout holdout, double distinctRows) {
        boolean byCopies = distinctRows < Holdout.FEW_ROWS
                && 2 * sample.filter(i -> holdout.sharesOut(sample, i)).size() > sample.size();
        return byCopies ? holdout.observations(sample) : distinctRows;
    }

    private static double validationShare(Settings settings, double rows) {
        if (rows < Holdout.FEW_ROWS) {
            return 0;
        }
        return settings.calibratesLevels()
                ? Stats.clamp(ROWS_FOR_LEVELS / rows, Holdout.VALIDATION_SHARE, 2 * Holdout.VALIDATION_SHARE)
                : Holdout.VALIDATION_SHARE;
    }

    /** The same, where the sample is all the rows. */
    public static Plan plan(Settings settings, Task task, FeatureSchema schema, double[] classWeights, Rows rows) {
        return plan(
                        settings,
                        task,
                        classWeights,
                        new Data(
                                schema,
                                Stats.range(schema.width()),
                                rows,
                                rows.totalCopies(),
                                rows.size(),
                                Holdout.NONE,
                                1,
                                scaler -> GlobalRows.of(scaler.apply(rows, classWeights), settings.get(Catalog.SEED))))
                .plan();
    }

    /** How many of the wanted regions can be cut from these rows, which may be only a sample. */
    public static int affordable(int wanted, long rows, boolean sampled) {
        return (int) Math.max(1, Math.min(wanted, rows / (sampled ? SAMPLE_ROWS_PER_REGION : 1)));
    }

    /**
     * How many regions to cut now, on the way to exactly {@code wanted}. Stopping just short would have the next round
     * halve some regions and leave the others twice their size.
     */
    public static int step(int wanted, long rows, boolean sampled) {
        int affordable = affordable(wanted, rows, sampled);
        return !sampled || affordable == wanted ? affordable : Math.min(affordable, Math.max(2, wanted / MIN_GROWTH));
    }

    public static int regionsFor(Settings settings, double ownRows) {
        return (int) Math.ceil(ownRows / settings.get(Catalog.REGION_SIZE));
    }

    public static Cutter cutter(Settings settings, FeatureMap features) {
        return new Cutter(features.space(), features.axes(), settings.regionalizer(), settings.get(Catalog.OVERLAP));
    }

    /** Of what the offsets leave of mapped rows' labels. */
    public static LabelScale labelScale(Rows mapped) {
        double[] labels = IntStream.range(0, mapped.size())
                .mapToDouble(i -> mapped.label[i] - mapped.offset(i, 0))
                .toArray();
        double centre = Stats.median(labels);
        // Where the offset fits most rows exactly, as with mostly-zero labels, its residuals say nothing of the scale.
        double ofLabels = Stats.positiveSpread(mapped.label, Stats.median(mapped.label));
        return new LabelScale(centre, Math.max(Stats.positiveSpread(labels, centre), 0.1 * ofLabels), 1);
    }
}
