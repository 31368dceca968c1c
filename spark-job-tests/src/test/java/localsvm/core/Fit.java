package localsvm.core;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.global.fit.GlobalResponse;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.model.Calibration;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.Means;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.model.Task;
import localsvm.core.robustness.Certificate;
import localsvm.core.robustness.OffsetChanges;
import localsvm.core.robustness.RegionInfluence;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.tuning.GlobalFit;
import localsvm.core.tuning.Planner;
import localsvm.core.tuning.RegionRefit;
import localsvm.core.tuning.RegionTuner;
import localsvm.core.tuning.ScoreSample;
import localsvm.core.tuning.TrainedRegion;

/** A model trained by the core alone, region by region, as the engine would on Spark. */
public record Fit(Plan plan, List<Rows> rows, List<TrainedRegion> regions) {
    public static final Settings PLAIN =
            Settings.DEFAULTS.with(Catalog.SCALING, "none").with(Catalog.METRIC, "none");
    public static final Runnable NEVER_CANCELLED = () -> {};

    public static Fit train(Settings settings, int classes, Rows raw) {
        return train(settings, FeatureSchema.numeric(raw.width), classes, raw);
    }

    public static Fit train(Settings settings, FeatureSchema schema, int classes, Rows raw) {
        Rows merged = raw.merged();
        double[] classWeights = DoubleStream.generate(() -> 1).limit(classes).toArray();
        Task task = settings.loss().type().logLink() ? Means.of(settings, 1) : Task.ofClasses(classes);
        Plan plan = Planner.plan(settings, task, schema, classWeights, merged);
        return solve(plan, merged, (id, rows) -> new RegionTuner(plan, rows, NEVER_CANCELLED).train(id, false));
    }

    public static Fit under(Plan plan, List<RegionPlan> regionPlans, Rows raw) {
        return solve(
                plan,
                raw.merged(),
                (id, rows) ->
                        RegionRefit.of(plan, id, regionPlans.get(id), rows, false, ScoreSample.NONE, NEVER_CANCELLED));
    }

    private static Fit solve(Plan plan, Rows raw, BiFunction<Integer, Rows, TrainedRegion> train) {
        Rows mapped = plan.map(raw);
        Map<Integer, int[]> groups = plan.regions().router().group(mapped);
        List<Rows> rows = IntStream.range(0, plan.regions().count())
                .mapToObj(id -> mapped.select(groups.getOrDefault(id, new int[0])))
                .toList();
        return new Fit(
                plan,
                rows,
                IntStream.range(0, rows.size())
                        .mapToObj(id -> train.apply(id, rows.get(id)))
                        .toList());
    }

    /** Solves the global machine again, and then the regions. */
    public Fit refit(Rows raw) {
        return under(
                plan.solvedGlobal()
                        .map(global -> GlobalFit.refit(plan, global, globalRows(raw)))
                        .orElse(plan),
                regions.stream().map(region -> region.machine().plan()).toList(),
                raw);
    }

    public LocalMachine machine(int region) {
        return regions.get(region).machine();
    }

    public ComposedPredictor predictor() {
        return new ComposedPredictor(
                plan, regions.stream().map(TrainedRegion::machine).toList());
    }

    public double[] predict(double[][] points) {
        ComposedPredictor predictor = predictor();
        return Arrays.stream(points)
                .mapToDouble(point -> predictor.scores(point)[0])
                .toArray();
    }

    public ModelHead head() {
        return new ModelHead(
                plan,
                Calibration.identity(plan.classes()),
                regions.stream().map(TrainedRegion::summary).toList(),
                new double[0],
                null,
                0,
                2,
                Map.of());
    }

    public Certificate bounds(double contamination) {
        return Certificate.of(head(), contamination);
    }

    private GlobalRows globalRows(Rows raw) {
        return GlobalRows.of(
                plan.features().scaler().apply(raw.merged(), plan.classWeights()),
                plan.settings().get(Catalog.SEED));
    }

    /** How the global machine responds on the given raw rows. */
    public GlobalResponse response(Rows raw) {
        return new GlobalResponse(
                plan.solvedGlobal().orElseThrow().machine(), GlobalFit.targets(plan.objective()), globalRows(raw));
    }

    /** The composed influence function, and then the sensitivity curve, of one added row, with the offsets held still. */
    public double[][] influence(Rows added, double[][] points) {
        return influence(added, points, null);
    }

    /** The same through both levels, given the raw training rows. */
    public double[][] influence(Rows training, Rows added, double[][] points) {
        return influence(
                added,
                points,
                OffsetChanges.of(
                        plan,
                        plan.solvedGlobal().orElseThrow(),
                        response(training),
                        plan.features().crossFitted(added)));
    }

    private double[][] influence(Rows added, double[][] points, OffsetChanges offsets) {
        Rows z = plan.features().crossFitted(added);
        Rows at = plan.features().apply(Rows.of(points, new double[points.length]));
        Set<Integer> holding = plan.regions().router().group(z).keySet();
        double[][] curves = new double[2][points.length];
        for (int region = 0; region < regions.size(); region++) {
            boolean inside = holding.contains(region);
            RegionInfluence influence = new RegionInfluence(
                    plan, machine(region), rows.get(region), z, row -> inside, offsets, NEVER_CANCELLED);
            for (int i = 0; i < points.length; i++) {
                double weight = plan.regions().router().weightOf(region, at.row(i), 0);
                curves[0][i] += weight * influence.at(at, i).influence(0, 0);
                curves[1][i] += weight * influence.at(at, i).sensitivity(0, 0);
            }
        }
        return curves;
    }

    public static double[][] uniformPoints(Random random, int count, int width) {
        return Stream.generate(() -> random.doubles(width, -2, 2).toArray())
                .limit(count)
                .toArray(double[][]::new);
    }

    public static Rows labelled(double[][] points, ToDoubleFunction<double[]> label) {
        return Rows.of(points, Arrays.stream(points).mapToDouble(label).toArray());
    }

    public static Rows plus(Rows rows, Rows more) {
        return Rows.concat(rows.width, List.of(rows, more));
    }

    public static double largestDifference(double[] left, double[] right) {
        return IntStream.range(0, left.length)
                .mapToDouble(i -> Math.abs(left[i] - right[i]))
                .max()
                .orElseThrow();
    }

    /** The mean absolute distance to a true function. */
    public double error(double[][] points, ToDoubleFunction<double[]> truth) {
        double[] predicted = predict(points);
        return IntStream.range(0, points.length)
                .mapToDouble(i -> Math.abs(predicted[i] - truth.applyAsDouble(points[i])))
                .average()
                .orElseThrow();
    }
}
