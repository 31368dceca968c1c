package localsvm.core.tuning;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.data.Background;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.features.Scaler;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.GlobalMachine;
import localsvm.core.global.Grouping;
import localsvm.core.global.LeverageCap;
import localsvm.core.global.Term;
import localsvm.core.global.fit.Capping;
import localsvm.core.global.fit.Design;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.global.fit.GlobalSolver;
import localsvm.core.global.fit.KernelSearch;
import localsvm.core.global.fit.NearestMonotone;
import localsvm.core.global.fit.RowSum;
import localsvm.core.global.fit.Target;
import localsvm.core.loss.Loss;
import localsvm.core.model.Means;
import localsvm.core.model.Objective;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;

/** Makes the global level of a plan: its kernel from the sample, its machine from all the rows, and its coordinates. */
public final class GlobalFit {
    /** A category with more levels than this gives its effect as a coordinate. */
    private static final int FEW_LEVELS = 12;

    /** With fewer, a level's effect in the other folds would give a held-out row's own label away. */
    private static final long ROWS_PER_LEVEL = 100;

    /** With more outputs than this, their coordinates would crowd out the user's own. */
    private static final int MAX_OUTPUTS_WITH_COORDINATES = 4;

    private static final int SPREAD_ROWS = 5_000;

    /** Fewer rows than this share at frequent points flatter the validation loss by under 1%. */
    private static final double MANY_FREQUENT = 0.05;

    private static final int FIRST_FIT_ROWS = 1 << 16;
    private static final double FIRST_FIT_TOLERANCE = 1e-3;

    /** Of the summed objective, in units of the squared cap. What the solver leaves then pushes about a tenth as hard as a row can. */
    private static final double CERTIFIED_TOLERANCE = 0.1;

    private GlobalFit() {}

    public static List<Target> targets(Objective objective) {
        Loss loss = objective.loss().withoutKinks(objective.task().type());
        if (objective.task() instanceof Means means) {
            return List.of(new Target(loss, Target.RATE, means.unit(), means.cap()));
        }
        int classes = objective.task().classes();
        return IntStream.range(0, objective.mainOutputs())
                .mapToObj(output -> new Target(loss, classes == 0 ? Target.NUMBER : classes == 2 ? 1 : output))
                .toList();
    }

    /** All the rows, and their folds. */
    private record Folded(GlobalRows rows, CrossFitting folds) {}

    /**
     * The level, unless no kernel can be chosen.
     *
     * @param plain a plan with its scaling alone
     */
    static Optional<GlobalLevel> fit(Plan plain, Planner.Data data, Holdout holdout) {
        Scaler scaler = plain.features().scaler();
        try (Background<Folded> gathering = Background.start(
                () -> {
                    GlobalRows all = data.all().apply(scaler);
                    return new Folded(all, GlobalKernels.folds(plain, all));
                },
                folded -> folded.rows().close())) {
            Rows scaled = scaler.apply(data.sample(), plain.classWeights());
            List<KernelSearch.Found> found = GlobalKernels.choose(plain, scaled, holdout, data.rows());
            if (found.isEmpty()) {
                return Optional.empty();
            }
            Rows sample = holdout.forPlanning(scaled);
            Folded all = gathering.join();
            return Optional.of(solved(plain, found, sample, all.rows(), all.folds()));
        }
    }

    private static GlobalLevel solved(
            Plan plain, List<KernelSearch.Found> found, Rows sample, GlobalRows all, CrossFitting folds) {
        Settings settings = plain.settings();
        double addedWeight = plain.addedRowWeight();
        List<Target> targets = targets(plain.objective());
        List<AdditiveKernel> kernels = found.stream()
                .map(KernelSearch.Found::kernel)
                .map(kernel -> settings.find(Catalog.MAX_SHIFT)
                        .map(budget -> Budget.keeping(
                                kernel,
                                budget,
                                targets.get(0).loss().lipschitz(),
                                addedWeight / (all.weight() + addedWeight)))
                        .orElse(kernel))
                .map(kernel -> settings.monotone() ? corrected(kernel, targets.get(0), folds, sample, all) : kernel)
                .toList();
        GlobalMachine machine = plain.classes() == 2
                        && !settings.monotone()
                        && plain.objective().loss().smooth()
                ? solveCapped(settings, kernels.get(0), found.get(0), targets.get(0), folds, sample, all)
                : solve(settings, kernels, targets, folds, all, zeros(kernels));
        boolean withCoordinates = settings.learnsGlobalMetric() && targets.size() <= MAX_OUTPUTS_WITH_COORDINATES;
        return new GlobalLevel(
                machine,
                null,
                1,
                withCoordinates ? coordinates(machine, sample.head(SPREAD_ROWS), all.copies()) : List.of());
    }

    /** The plan, with its global machine solved on other rows. */
    public static Plan refit(Plan plan, GlobalLevel global, GlobalRows rows) {
        GlobalMachine old = global.planned();
        return plan.withFeatures(plan.features()
                .withGlobal(global.withRefitted(solve(
                        plan.settings(),
                        old.kernels(),
                        targets(plan.objective()),
                        old.folds(),
                        rows,
                        zeros(old.kernels())))));
    }

    /** The machine with its λ raised to keep a budget, for scoring alone. */
    public static GlobalMachine underBudget(Plan plan, GlobalMachine old, double budget, GlobalRows rows) {
        double share = plan.addedRowWeight() / (old.weight() + plan.addedRowWeight());
        List<AdditiveKernel> kernels = old.kernels().stream()
                .map(kernel ->
                        Budget.keeping(kernel, budget, plan.objective().loss().lipschitz(), share))
                .toList();
        return forScoring(plan, kernels, old.folds(), rows);
    }

    /**
     * No fold leaves out a frequent point, so its validation rows have shaped their own offsets. Where that is many of them, this is
     * the level that scores them in its place: solved again without any validation row.
     */
    static Optional<GlobalLevel> forValidation(Plan plan, Planner.Data data) {
        GlobalLevel global = plan.features().global();
        Scaler scaler = plan.features().scaler();
        if (global == null
                || !plan.holdout().validates()
                || global.planned()
                                .folds()
                                .frequentShare(scaler.apply(data.sample().head(SPREAD_ROWS)))
                        < MANY_FREQUENT) {
            return Optional.empty();
        }
        try (GlobalRows all = data.all().apply(scaler);
                GlobalRows fewer = all.forPlanning(plan.holdout())) {
            return Optional.of(global.withRefitted(forScoring(
                    plan, global.planned().kernels(), global.planned().folds(), fewer)));
        }
    }

    private static GlobalMachine forScoring(
            Plan plan, List<AdditiveKernel> kernels, CrossFitting folds, GlobalRows rows) {
        return GlobalSolver.solve(
                kernels,
                folds,
                rows.source(kernels, targets(plan.objective()), folds),
                zeros(kernels),
                plan.settings().get(Catalog.TOL),
                Double.POSITIVE_INFINITY,
                plan.settings().get(Catalog.MAX_ITER));
    }

    /** The cap comes from a fit on the sample, from which the fits then start. The search made one, unless a budget has raised λ. */
    private static GlobalMachine solveCapped(
            Settings settings,
            AdditiveKernel kernel,
            KernelSearch.Found found,
            Target target,
            CrossFitting folds,
            Rows sample,
            GlobalRows all) {
        double[] near = kernel.lambda() == found.kernel().lambda()
                ? found.near()
                : firstFit(kernel, target, folds, sample.head(FIRST_FIT_ROWS), all);
        LeverageCap cap = Capping.choose(kernel, target, folds, near, sample, all, Double.POSITIVE_INFINITY)
                .orElse(null);
        return solve(
                settings,
                List.of(kernel.withCap(cap)),
                List.of(target),
                folds,
                all,
                cap == null ? zeros(List.of(kernel)) : List.of(near));
    }

    /** The corrections belong to the plan, so they come from a fit that has no validation row. */
    private static AdditiveKernel corrected(
            AdditiveKernel kernel, Target target, CrossFitting folds, Rows sample, GlobalRows all) {
        double[] free = firstFit(kernel, target, folds, sample, all);
        return kernel.withCorrections(
                NearestMonotone.corrections(kernel, free, target, Design.ofScaled(sample, folds)));
    }

    private static double[] firstFit(
            AdditiveKernel kernel, Target target, CrossFitting folds, Rows some, GlobalRows all) {
        AdditiveKernel samePrior = kernel.withLambda(kernel.lambda() * all.weight() / some.totalWeight());
        return GlobalSolver.solveOne(
                samePrior,
                GlobalRows.of(some, folds.seed()).source(List.of(samePrior), List.of(target), folds),
                FIRST_FIT_TOLERANCE);
    }

    static List<double[]> zeros(List<AdditiveKernel> kernels) {
        return kernels.stream().map(kernel -> new double[kernel.size()]).toList();
    }

    static GlobalMachine solve(
            Settings settings,
            List<AdditiveKernel> kernels,
            List<Target> targets,
            CrossFitting folds,
            GlobalRows rows,
            List<double[]> start) {
        LeverageCap cap = kernels.get(0).cap();
        RowSum.Source source = rows.source(kernels, targets, folds);
        double tolerance = Math.min(
                settings.get(Catalog.TOL),
                cap == null
                        ? Double.POSITIVE_INFINITY
                        : CERTIFIED_TOLERANCE * cap.limit() * cap.limit() / rows.weight());
        GlobalMachine machine = GlobalSolver.solve(
                kernels,
                folds,
                source,
                start,
                tolerance,
                Budget.maxGap(settings, kernels),
                settings.get(Catalog.MAX_ITER));
        return cap == null ? machine : machine.withStiffness(Capping.stiffness(machine, cap, source));
    }

    private static List<GlobalLevel.Coordinate> coordinates(GlobalMachine machine, Rows sample, long rows) {
        float[] scaled = Stats.narrowed(sample.values);
        List<GlobalLevel.Coordinate> coordinates = new ArrayList<>();
        for (int output = 0; output < machine.outputs(); output++) {
            List<Term> terms = machine.kernels().get(output).terms();
            for (int t = 0; t < terms.size(); t++) {
                if (givesCoordinate(terms.get(t), rows)) {
                    double[] effects = machine.effects(output, t, scaled, sample.width);
                    double centre = Stats.median(effects);
                    double spread = Math.max(Stats.standardDeviation(effects), Stats.typicalDeparture(effects, centre));
                    coordinates.add(new GlobalLevel.Coordinate(output, t, centre, spread));
                }
            }
        }
        return coordinates;
    }

    private static boolean givesCoordinate(Term term, long rows) {
        return term.coordinates().length == 1
                && term.cells() instanceof Grouping.Levels
                && term.cells().count() > FEW_LEVELS
                && rows >= ROWS_PER_LEVEL * term.cells().count();
    }
}
