package localsvm.core.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.global.GlobalLevel;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelType;
import localsvm.core.metric.LocalMetric;
import localsvm.core.model.LabelScale;
import localsvm.core.model.Objective;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.solver.Solution;
import org.jspecify.annotations.Nullable;

/** Tunes one region on its own held-out rows, and then solves it. */
public final class RegionTuner {
    private final Plan plan;
    private final Settings settings;
    private final Objective objective;
    private final Rows rows;
    private final RegionData data;
    private final @Nullable GlobalLevel forValidation;
    private final Runnable checkCancelled;

    /** @param rows the region's rows, merged */
    public RegionTuner(Plan plan, Rows rows, Runnable checkCancelled) {
        this(plan, null, rows, checkCancelled);
    }

    /** The same, with the {@link Planner.Planned#forValidation} of the plan. */
    public RegionTuner(Plan plan, @Nullable GlobalLevel forValidation, Rows rows, Runnable checkCancelled) {
        this.forValidation = forValidation;
        this.plan = plan;
        this.rows = rows;
        this.checkCancelled = checkCancelled;
        settings = plan.settings();
        objective = plan.objective();
        data = RegionData.of(plan, rows, checkCancelled);
    }

    public TrainedRegion train(int id, boolean sampled) {
        boolean compacts = settings.compact() && data.landmarks == null;
        if (!data.canHoldOut()) {
            RegionPlan untuned =
                    untunedPlan(compacts ? CompactLandmarks.ofPairs(plan.space(), rows) : data.landmarks, sampled);
            return FinalFit.of(plan, id, untuned, rows, sampled, checkCancelled);
        }
        LabelScale scale = data.labelScale();
        CrossValidation main = data.validation(scale, 0, objective.mainOutputs());
        double minLambda = data.minLambda(scale, 0, sampled);
        Trial tuned = tune(main, minLambda);
        Trial unbudgeted = minLambda > 0 ? main.extend(tune(main, 0), Folds.COUNT, null) : null;
        Trial chosen = main.extend(tuned, Folds.COUNT, null);
        double loss = main.validationLoss(chosen);
        Losses losses = new Losses(loss, unbudgeted == null ? loss : main.validationLoss(unbudgeted));
        if (!compacts) {
            return finish(id, sampled, scale, main, chosen, losses, data);
        }
        RegionData saved = data.on(CompactLandmarks.replacing(plan.space(), rows, main, chosen));
        Trial reached = plan.classes() > 0 ? CompactLandmarks.withinReach(saved, main, chosen) : chosen;
        return finish(id, sampled, scale, main, forCalibration(main, reached), losses, saved);
    }

    /** With no validation rows the folds calibrate the model, so those of a compact one must err as its landmarks do. */
    private Trial forCalibration(CrossValidation validation, Trial trial) {
        return settings.compact() && data.landmarks == null && !plan.holdout().validates()
                ? CompactLandmarks.onFolds(data, validation, trial, trial.candidate())
                : trial;
    }

    /** On the folds, with the budget and without it. */
    private record Losses(double validation, double unbudgeted) {}

    /** @param saved the rows under the kernel that the model keeps. The folds may have shaped it, so it scores only the validation rows */
    private TrainedRegion finish(
            int id,
            boolean sampled,
            LabelScale scale,
            CrossValidation main,
            Trial chosen,
            Losses losses,
            RegionData saved) {
        double[] lambdas = new double[objective.outputs()];
        Arrays.fill(lambdas, chosen.candidate().lambda());
        double[] shifts = new double[objective.outputs()];
        RegionData unseen = forValidation == null ? saved : saved.under(forValidation);
        CrossValidation mainUnseen = unseen.validation(scale, 0, objective.mainOutputs());
        List<Solution> starts = new ArrayList<>(List.of(mainUnseen.withoutValidationRows(chosen)));
        List<double[]> ofValidation = new ArrayList<>(starts.stream()
                .map(start -> validationScores(mainUnseen, chosen, start))
                .toList());
        List<double[]> byFold = new ArrayList<>(IntStream.range(0, objective.mainOutputs())
                .mapToObj(k -> main.heldOutScores(chosen, k))
                .toList());
        for (int output = objective.mainOutputs(); output < objective.outputs(); output++) {
            CrossValidation quantile = data.validation(scale, output, 1);
            Trial trial = forCalibration(
                    quantile, tuneQuantile(quantile, data.minLambda(scale, output, sampled), chosen.candidate()));
            lambdas[output] = trial.candidate().lambda();
            CrossValidation quantileUnseen = unseen.validation(scale, output, 1);
            starts.add(quantileUnseen.withoutValidationRows(trial)[0]);
            ofValidation.add(validationScores(quantileUnseen, trial, starts.get(output)));
            byFold.add(quantile.heldOutScores(trial, 0));
            shifts[output] = quantileShift(scale, output, byFold.get(output));
        }
        Candidate best = chosen.candidate();
        RegionPlan region = new RegionPlan(
                best.kernel(),
                best.scales(),
                lambdas,
                shifts,
                scale,
                losses.validation(),
                losses.unbudgeted(),
                null,
                saved.landmarks);
        Solution[] solutions = FinalFit.solve(
                plan, region, rows, saved.matrix, output -> starts.get(output).alpha(), checkCancelled);
        return FinalFit.assemble(plan, id, region, rows, sampled, saved.matrix, solutions)
                .withHeldOut(inLabelUnits(data, byFold, region), inLabelUnits(unseen, ofValidation, region));
    }

    private static double[][] inLabelUnits(RegionData data, List<double[]> scores, RegionPlan region) {
        return IntStream.range(0, scores.size())
                .mapToObj(output ->
                        data.inLabelUnits(scores.get(output), output, region.labelScale(), region.shifts()[output]))
                .toArray(double[][]::new);
    }

    /** The latest rows stay together, since they test a model of the earlier ones. */
    private double[] validationScores(CrossValidation validation, Trial trial, Solution withoutValidationRows) {
        return settings.calibratesLevels()
                        && plan.holdout().validates()
                        && plan.holdout().timeCuts().length == 0
                ? validation.validationScoresByPart(trial, withoutValidationRows)
                : withoutValidationRows.scores();
    }

    /** Each row's main scores, in scaled units, from machines of the given plan that did not see it. */
    public static double[][] heldOutScores(Plan plan, Rows rows, RegionPlan region, Runnable checkCancelled) {
        RegionData data = new RegionData(
                plan.withHoldout(plan.holdout().withoutValidation()), rows, region.landmarks(), checkCancelled);
        double[][] scores = new double[plan.objective().mainOutputs()][rows.size()];
        if (data.canHoldOut()) {
            CrossValidation main = data.validation(region.labelScale(), 0, scores.length);
            Trial trial = main.extend(
                    main.begin(new Candidate(region.kernel(), region.scales(), region.lambdas()[0]), null),
                    Folds.COUNT,
                    null);
            Arrays.setAll(scores, k -> main.heldOutScores(trial, k));
        }
        return scores;
    }

    /** @param needed to leave the shared tuning, if there is one */
    private Search search(CrossValidation validation, int foldCount, double minLambda, Search.Gain needed) {
        return new Search(
                validation,
                foldCount,
                rows.size(),
                settings.gammas(),
                Budget.keeping(settings.lambdas(rows.totalWeight()), minLambda),
                minLambda,
                plan.shared() == null ? Search.Gain.ANY : needed);
    }

    private Candidate start(Kernel kernel) {
        return plan.shared() == null ? data.start(kernel) : data.start(kernel, plan.shared());
    }

    private Trial tune(CrossValidation validation, double minLambda) {
        if (data.landmarks != null && plan.shared() != null) {
            // Another γ would mean new features for every row, so such a region tunes only its λ.
            Search search = search(validation, Search.FEW_FOLDS, minLambda, Search.Gain.SIGNIFICANT);
            Candidate start = start(settings.kernels().get(0));
            return search.tuneLambda(search.full(start.withLambda(Math.max(start.lambda(), minLambda)), null));
        }
        // The Gaussian kernel's error depends far more on γ and λ than the others' does.
        boolean delicate = settings.kernels().stream().anyMatch(kernel -> kernel.type() == KernelType.GAUSSIAN);
        // A few hundred held-out rows find mostly chance gains, and a budget's cost is measured by this search.
        Search.Gain needed = settings.has(Catalog.MAX_SHIFT) ? Search.Gain.SIGNIFICANT : Search.Gain.LARGE;
        Search search = search(validation, delicate ? data.foldsToCompare() : Search.FEW_FOLDS, minLambda, needed);
        // Another γ costs a new matrix, and a region that keeps the shared λ seldom gains from one.
        boolean thrifty = plan.shared() != null;
        Trial best = search.best(settings.kernels().stream().map(kernel -> search.run(start(kernel), thrifty)));
        boolean oneLabel = IntStream.range(0, rows.size())
                        .filter(i -> data.folds.all()[i] > 0)
                        .mapToDouble(i -> rows.label[i])
                        .distinct()
                        .limit(2)
                        .count()
                == 1;
        return settings.learnsLocalMetric() && !oneLabel && data.landmarks == null
                ? withLocalMetric(search(validation, Search.FEW_FOLDS, minLambda, Search.Gain.SIGNIFICANT), best)
                        .map(search(validation, Search.FEW_FOLDS, minLambda, needed)::tuneLambda)
                        .orElse(best)
                : best;
    }

    /** The metric is fitted on the later folds, and validated on the folds of the search. */
    private Optional<Trial> withLocalMetric(Search search, Trial best) {
        Rows training = rows.filter(i -> IntStream.range(Search.FEW_FOLDS, Folds.COUNT)
                .anyMatch(fold -> data.folds.heldOut(fold)[i] > 0));
        return LocalMetric.of(plan.space(), training, plan.task(), plan.holdout(), settings.get(Catalog.EFFORT))
                .flatMap(metric -> lastAccepted(search, best, metric));
    }

    /** Follows the metric's proposals for as long as each beats the one before. */
    private Optional<Trial> lastAccepted(Search search, Trial plain, LocalMetric metric) {
        Candidate start = plain.candidate();
        Optional<Trial> accepted = Optional.empty();
        for (int steps : LocalMetric.STAGES) {
            double[] scales = metric.propose(steps, checkCancelled);
            double shrink = data.typicalDistance(start.scales()) / data.typicalDistance(scales);
            double[] sized = Arrays.stream(scales).map(scale -> scale * shrink).toArray();
            Optional<Trial> next =
                    search.challenge(accepted.orElse(plain), new Candidate(start.kernel(), sized, start.lambda()));
            if (next.isEmpty()) {
                break;
            }
            accepted = next;
        }
        return accepted;
    }

    /** A quantile keeps the main machine's kernel, and tunes only its λ. */
    private Trial tuneQuantile(CrossValidation validation, double minLambda, Candidate main) {
        Search search = search(validation, Search.FEW_FOLDS, minLambda, Search.Gain.SIGNIFICANT);
        double[] given = Budget.keeping(settings.lambdas(rows.totalWeight()), minLambda);
        Candidate first = main.withLambda(given.length > 0 ? given[0] : Math.max(minLambda, main.lambda()));
        return validation.extend(search.tuneLambda(search.full(first, null)), Folds.COUNT, null);
    }

    /** A pinball machine holds its level on the rows that it fitted. The shift makes it hold on held-out rows. */
    private double quantileShift(LabelScale scale, int output, double[] scores) {
        double[] residuals = objective.labels(rows, output, scale);
        Arrays.setAll(residuals, i -> residuals[i] - scores[i]);
        return Stats.quantile(residuals, data.folds.all(), objective.quantiles()[output - objective.mainOutputs()]);
    }

    /** For a region with too few rows to hold any out: the start of the search, or the middle of the user's grids. */
    private RegionPlan untunedPlan(double @Nullable [] landmarks, boolean sampled) {
        LabelScale scale = data.labelScale();
        Candidate start = start(settings.kernels().get(0));
        double[] gammas = settings.gammas();
        double[] lambdas = new double[objective.outputs()];
        for (int output = 0; output < lambdas.length; output++) {
            double[] given =
                    Budget.keeping(settings.lambdas(rows.totalWeight()), data.minLambda(scale, output, sampled));
            lambdas[output] = given.length > 0
                    ? given[given.length / 2]
                    : Math.max(start.lambda(), data.minLambda(scale, output, sampled));
        }
        return new RegionPlan(
                gammas.length > 0 ? start.kernel().withGamma(gammas[gammas.length / 2]) : start.kernel(),
                start.scales(),
                lambdas,
                new double[lambdas.length],
                scale,
                Double.NaN,
                Double.NaN,
                null,
                landmarks);
    }
}
