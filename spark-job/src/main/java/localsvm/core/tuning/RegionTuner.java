package localsvm.core.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.features.Scaling;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelMatrix;
import localsvm.core.kernel.KernelType;
import localsvm.core.loss.LossType;
import localsvm.core.metric.LocalMetric;
import localsvm.core.model.LabelScale;
import localsvm.core.model.NoiseMap;
import localsvm.core.model.Objective;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.model.Regression;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.solver.Solution;
import org.jspecify.annotations.Nullable;

/** Tunes one region on its own held-out rows, and then solves it. */
public final class RegionTuner {
    /** The label scale as a share of the residuals' spread. Smaller resists one-sided wild labels; larger is nearer the mean. */
    private static final double SCALE_IN_SD = 0.4;
    /** A region's residual spread counts as at least this share of the spread over all the data. */
    private static final double MIN_SPREAD = 0.02;

    private static final double CAP_IN_SD = 10;

    private final Plan plan;
    private final Settings settings;
    private final Objective objective;
    private final Rows rows;
    private final Runnable checkCancelled;
    private final KernelMatrix matrix;
    private final Folds folds;
    private final double[] unitScales;
    private final double typicalDistance;

    /** @param rows the region's rows, merged */
    public RegionTuner(Plan plan, Rows rows, Runnable checkCancelled) {
        this.plan = plan;
        this.rows = rows;
        this.checkCancelled = checkCancelled;
        settings = plan.settings();
        objective = plan.objective();
        unitScales = plan.space().unitScales();
        matrix = new KernelMatrix(plan.space(), rows, unitScales, Kernel.radial(KernelType.LAPLACIAN, 1));
        folds = new Folds(rows, plan.task().type());
        typicalDistance = matrix.typicalDistance();
    }

    public TrainedRegion train(int id, boolean sampled) {
        if (!canHoldOut()) {
            return FinalFit.of(plan, id, untunedPlan(), rows, sampled, checkCancelled);
        }
        LabelScale scale = plan.task().fixedScale().orElseGet(this::residualScale);
        CrossValidation main = validation(scale, 0, objective.mainOutputs());
        double minLambda = minLambda(scale, 0);
        Trial chosen = main.extend(tune(main, minLambda), Folds.COUNT, null);
        double unbudgetedLoss =
                main.validationLoss(minLambda > 0 ? main.extend(tune(main, 0), Folds.COUNT, null) : chosen);

        List<Trial> trials = new ArrayList<>(Collections.nCopies(objective.mainOutputs(), chosen));
        double[] shifts = new double[objective.outputs()];
        for (int output = objective.mainOutputs(); output < objective.outputs(); output++) {
            CrossValidation quantile = validation(scale, output, 1);
            Trial trial = tuneQuantile(quantile, minLambda(scale, output), chosen.candidate());
            trials.add(trial);
            shifts[output] = quantileShift(scale, output, quantile.heldOutScores(trial, 0));
        }
        double[][] heldOut = new double[objective.mainOutputs()][];
        Arrays.setAll(heldOut, k -> main.heldOutScores(chosen, k));
        Candidate best = chosen.candidate();
        RegionPlan region = new RegionPlan(
                best.kernel(),
                best.scales(),
                trials.stream().mapToDouble(trial -> trial.candidate().lambda()).toArray(),
                shifts,
                scale,
                main.validationLoss(chosen),
                unbudgetedLoss,
                noise(best, scale, heldOut[0]));
        Solution[] solutions = FinalFit.solve(
                plan,
                region,
                rows,
                matrix,
                output -> CrossValidation.meanAlpha(trials.get(output), output < objective.mainOutputs() ? output : 0),
                checkCancelled);
        for (double[] scores : heldOut) {
            Arrays.setAll(scores, i -> rows.offset[i] + scale.centre() + scale.scale() * scores[i]);
        }
        return FinalFit.assemble(plan, id, region, rows, sampled, solutions, heldOut);
    }

    /** Each row's main scores, in scaled units, from machines of the given plan that did not see it. */
    public double[][] heldOutScores(RegionPlan region) {
        double[][] scores = new double[objective.mainOutputs()][rows.size()];
        if (canHoldOut()) {
            CrossValidation main = validation(region.labelScale(), 0, scores.length);
            Trial trial = main.extend(
                    main.begin(new Candidate(region.kernel(), region.scales(), region.lambdas()[0]), null),
                    Folds.COUNT,
                    null);
            Arrays.setAll(scores, k -> main.heldOutScores(trial, k));
        }
        return scores;
    }

    private boolean canHoldOut() {
        return IntStream.range(0, Folds.COUNT).allMatch(fold -> Stats.sum(folds.heldOut(fold)) > 0);
    }

    private CrossValidation validation(LabelScale scale, int firstOutput, int outputs) {
        return new CrossValidation(
                matrix,
                objective,
                new Outputs(objective, rows, scale, firstOutput, outputs),
                scale,
                folds,
                checkCancelled);
    }

    private double minLambda(LabelScale scale, int output) {
        return Budget.minLambda(plan, objective.loss(output).lipschitz(), scale.scale(), rows.totalWeight());
    }

    private Search search(CrossValidation validation, int foldCount, double minLambda) {
        return new Search(
                validation,
                foldCount,
                rows.size(),
                settings.gammas(),
                Budget.keeping(settings.lambdas(rows.totalWeight()), minLambda),
                minLambda);
    }

    private Candidate start(Kernel kernel) {
        return Search.start(kernel, unitScales, typicalDistance, Math.max(1, rows.size()));
    }

    private Trial tune(CrossValidation validation, double minLambda) {
        // The Gaussian kernel's error depends far more on γ and λ than the others' does.
        boolean delicate = settings.kernels().stream().anyMatch(kernel -> kernel.type() == KernelType.GAUSSIAN);
        Search search = search(validation, delicate ? Folds.COUNT : Search.FEW_FOLDS, minLambda);
        Trial best = search.best(settings.kernels().stream().map(kernel -> search.run(start(kernel))));
        boolean oneLabel = Arrays.stream(rows.label).allMatch(y -> y == rows.label[0]);
        return settings.learnsLocalMetric() && !oneLabel
                ? withLocalMetric(search(validation, Search.FEW_FOLDS, minLambda), best)
                : best;
    }

    /** The metric is fitted on the later folds, and validated on the folds of the search. */
    private Trial withLocalMetric(Search search, Trial best) {
        Rows training = rows.filter(
                i -> IntStream.range(Search.FEW_FOLDS, Folds.COUNT).anyMatch(fold -> folds.heldOut(fold)[i] > 0));
        return LocalMetric.of(plan.space(), training, plan.task().type(), settings.get(Catalog.EFFORT))
                .flatMap(metric -> lastAccepted(search, best, metric))
                .map(search::tuneLambda)
                .orElse(best);
    }

    /** Follows the metric's proposals for as long as each beats the one before. */
    private Optional<Trial> lastAccepted(Search search, Trial plain, LocalMetric metric) {
        Candidate start = plain.candidate();
        Optional<Trial> accepted = Optional.empty();
        for (int steps : LocalMetric.STAGES) {
            double[] scales = metric.propose(steps, checkCancelled);
            matrix.use(scales, start.kernel());
            double shrink = typicalDistance / matrix.typicalDistance();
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
        Search search = search(validation, Search.FEW_FOLDS, minLambda);
        double[] given = Budget.keeping(settings.lambdas(rows.totalWeight()), minLambda);
        Candidate first = main.withLambda(given.length > 0 ? given[0] : Math.max(minLambda, main.lambda()));
        return validation.extend(search.tuneLambda(search.full(first, null)), Folds.COUNT, null);
    }

    /** A pinball machine holds its level on the rows that it fitted. The shift makes it hold on held-out rows. */
    private double quantileShift(LabelScale scale, int output, double[] scores) {
        double[] residuals = objective.labels(rows, output, scale);
        Arrays.setAll(residuals, i -> residuals[i] - scores[i]);
        return Stats.quantile(residuals, rows.weight, objective.quantiles()[output - objective.mainOutputs()]);
    }

    /** The scale follows the spread of a first fit's held-out residuals, so that a wild label has no more influence than noise. */
    private LabelScale residualScale() {

        double[] labels = objective.labels(rows, 0, LabelScale.CLASSES);
        double centre = Stats.quantile(labels, rows.weight, 0.5);
        double floor = MIN_SPREAD * plan.labelScale().scale();
        LabelScale rough = new LabelScale(centre, Math.max(floor, Stats.spread(labels, centre)) / 4, CAP_IN_SD);
        Objective robust = Objective.of(Settings.DEFAULTS, new Regression());
        CrossValidation pilot = new CrossValidation(
                matrix, robust, new Outputs(robust, rows, rough, 0, 1), rough, folds, checkCancelled);
        Candidate smooth = start(Kernel.radial(KernelType.LAPLACIAN, 1));
        double[] scores = pilot.heldOutScores(pilot.begin(smooth.withLambda(smooth.lambda() * 2), null), 0);
        double[] residuals = IntStream.range(0, rows.size())
                .filter(i -> !Double.isNaN(scores[i]))
                .mapToDouble(i -> labels[i] - centre - rough.scale() * scores[i])
                .toArray();
        // Far from its rows a machine predicts the centre, and squared error is least at the mean.
        return scaleFor(
                settings.loss().type() == LossType.LEAST_SQUARES ? clippedMean(labels, centre, floor) : centre,
                Math.max(floor, Stats.spread(residuals, 0)));
    }

    private double clippedMean(double[] labels, double median, double minSpread) {
        double reach = CAP_IN_SD * Math.max(minSpread, Stats.spread(labels, median));
        return IntStream.range(0, labels.length)
                        .mapToDouble(i -> rows.weight[i] * Stats.clamp(labels[i], median - reach, median + reach))
                        .sum()
                / rows.totalWeight();
    }

    private LabelScale scaleFor(double centre, double spread) {
        return settings.scaling() == Scaling.NONE
                ? new LabelScale(0, 1, CAP_IN_SD * spread)
                : new LabelScale(centre, SCALE_IN_SD * spread, CAP_IN_SD / SCALE_IN_SD);
    }

    private @Nullable NoiseMap noise(Candidate best, LabelScale scale, double[] heldOut) {
        if (!settings.has(Catalog.INTERVAL)) {
            return null;
        }
        double[] residuals = objective.labels(rows, 0, scale);
        Arrays.setAll(residuals, i -> residuals[i] - heldOut[i]);
        return NoiseFit.fit(plan.space(), best.scales(), rows, residuals, scale);
    }

    /** For a region with too few rows to hold any out: the start of the search, or the middle of the user's grids. */
    private RegionPlan untunedPlan() {
        LabelScale overall = plan.labelScale();
        LabelScale scale = plan.task().fixedScale().orElseGet(() -> scaleFor(overall.centre(), overall.scale()));
        Candidate start = start(settings.kernels().get(0));
        double[] gammas = settings.gammas();
        double[] lambdas = new double[objective.outputs()];
        for (int output = 0; output < lambdas.length; output++) {
            double[] given = Budget.keeping(settings.lambdas(rows.totalWeight()), minLambda(scale, output));
            lambdas[output] =
                    given.length > 0 ? given[given.length / 2] : Math.max(start.lambda(), minLambda(scale, output));
        }
        return new RegionPlan(
                gammas.length > 0 ? start.kernel().withGamma(gammas[gammas.length / 2]) : start.kernel(),
                unitScales,
                lambdas,
                new double[lambdas.length],
                scale,
                Double.NaN,
                Double.NaN,
                settings.has(Catalog.INTERVAL) ? NoiseMap.constant(rows.width, overall.scale()) : null);
    }
}
