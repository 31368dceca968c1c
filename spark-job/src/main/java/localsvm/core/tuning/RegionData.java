package localsvm.core.tuning;

import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.features.Scaling;
import localsvm.core.global.GlobalLevel;
import localsvm.core.kernel.Gram;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelType;
import localsvm.core.kernel.Points;
import localsvm.core.loss.LossType;
import localsvm.core.model.LabelScale;
import localsvm.core.model.Objective;
import localsvm.core.model.Plan;
import localsvm.core.model.Regression;
import localsvm.core.model.SharedTuning;
import localsvm.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/** One region's rows, with the kernel matrix, folds and label scale on which its candidates are tried. */
final class RegionData {
    /** The label scale as a share of the residuals' spread. Smaller resists one-sided wild labels; larger is nearer the mean. */
    private static final double SCALE_IN_SD = 0.4;

    /** A region's residual spread counts as at least this share of the spread over all the data. */
    private static final double MIN_SPREAD = 0.02;

    private static final double CAP_IN_SD = 10;
    private static final int COPIES_PER_ROW = 16;
    private static final double MAX_CLOSENESS = 100;
    private static final int DISTANCE_ROWS = 4_096;

    final Plan plan;
    final Rows rows;
    final Gram matrix;
    final Folds folds;
    final double @Nullable [] landmarks;
    private final Objective objective;
    private final Runnable checkCancelled;

    /** @param rows merged, and so in random order */
    RegionData(Plan plan, Rows rows, double @Nullable [] landmarks, Runnable checkCancelled) {
        this.plan = plan;
        this.rows = rows;
        this.landmarks = landmarks;
        this.checkCancelled = checkCancelled;
        objective = plan.objective();
        matrix = Gram.of(
                plan.space(), rows, plan.space().unitScales(), Kernel.radial(KernelType.LAPLACIAN, 1), landmarks);
        folds = new Folds(rows, plan.task().type(), plan.holdout());
    }

    private RegionData(RegionData same, Rows otherOffsets) {
        plan = same.plan;
        rows = otherOffsets;
        landmarks = same.landmarks;
        checkCancelled = same.checkCancelled;
        objective = same.objective;
        matrix = same.matrix;
        folds = same.folds;
    }

    /** The same rows and matrix, with the offsets of another level. */
    RegionData under(GlobalLevel level) {
        Rows copy = rows.select(Stats.range(rows.size()));
        level.setOffsets(copy);
        return new RegionData(this, copy);
    }

    /** On as many landmarks as the plan asks for, unless that is all the rows. */
    static RegionData of(Plan plan, Rows rows, Runnable checkCancelled) {
        int count = plan.settings().landmarks();
        if (count == 0 || count >= rows.size()) {
            return new RegionData(plan, rows, null, checkCancelled);
        }
        double[] scales = plan.shared() == null
                ? plan.space().unitScales()
                : plan.shared().scales();
        return new RegionData(
                plan,
                rows,
                plan.settings().compact()
                        ? CompactLandmarks.ofClusters(plan.space(), scales, rows, count)
                        : rows.head(count).values,
                checkCancelled);
    }

    /** The same rows, on landmarks. */
    RegionData on(double[] points) {
        return new RegionData(plan, rows, points, checkCancelled);
    }

    /** All the folds that are fitted on rows no later than their own. */
    int foldsToCompare() {
        return plan.holdout().kind() == Holdout.Kind.PERIODS ? Search.FEW_FOLDS : Folds.COUNT;
    }

    boolean canHoldOut() {
        return IntStream.range(0, Folds.COUNT).allMatch(fold -> Stats.sum(folds.heldOut(fold)) > 0);
    }

    double typicalDistance(double[] scales) {
        return Points.typicalDistance(plan.space(), scales, rows.head(DISTANCE_ROWS));
    }

    CrossValidation validation(LabelScale scale, int firstOutput, int outputs) {
        return new CrossValidation(
                matrix,
                objective,
                new Outputs(objective, rows, scale, firstOutput, outputs),
                scale,
                folds,
                rows,
                closeness(plan, rows),
                checkCancelled);
    }

    /** The budget's floor on λ. In a sampled region no weight dilutes an added row. */
    double minLambda(LabelScale scale, int output, boolean sampled) {
        return Budget.minLambda(plan, objective.loss(output), scale.scale(), sampled ? 0 : rows.totalWeight());
    }

    /**
     * How many times more closely than their number suggests some rows can be fitted, for the many copies that they have. A search
     * would not get there in steps that each gain little, nor under the usual tolerances.
     */
    static double closeness(Plan plan, Rows rows) {
        return Stats.clamp(
                plan.holdout().observations(rows) / COPIES_PER_ROW / Math.max(1, rows.size()), 1, MAX_CLOSENESS);
    }

    /** Where a search with no shared tuning starts. */
    Candidate start(Kernel kernel) {
        double[] scales = plan.space().unitScales();
        return Search.start(kernel, scales, typicalDistance(scales), Math.max(1, rows.size()) * closeness(plan, rows));
    }

    /** The shared tuning in this region's terms. */
    Candidate start(Kernel kernel, SharedTuning shared) {
        double gamma = shared.gamma() * kernel.type().gammaAt(typicalDistance(shared.scales()));
        return new Candidate(
                kernel.withGamma(gamma), shared.scales(), 1 / (2 * shared.cost() * Math.max(1, rows.size())));
    }

    LabelScale labelScale() {
        return plan.task()
                .fixedScale()
                .orElseGet(() -> canHoldOut()
                        ? residualScale()
                        : scaleFor(plan.labelScale().centre(), plan.labelScale().scale()));
    }

    /** The scale follows the spread of a first fit's held-out residuals, so that a wild label has no more influence than noise. */
    private LabelScale residualScale() {
        double[] labels = objective.labels(rows, 0, LabelScale.CLASSES);
        double[] centring = labelsToCentre(labels);
        double centre = Stats.quantile(centring, folds.all(), 0.5);
        double floor = MIN_SPREAD * plan.labelScale().scale();
        // Landmarks are for noisy data, where a first fit would change the spread by little.
        double spread = landmarks == null ? spreadAfterFit(labels, centre, floor) : spread(labels, centre);
        // Far from its rows a machine predicts the centre, and squared error is least at the mean.
        return scaleFor(
                plan.settings().loss().type() == LossType.LEAST_SQUARES ? clippedMean(centring, centre, floor) : centre,
                Math.max(floor, spread));
    }

    /** A fit that leaves out a large group or period errs on it by far more than the predicting fit, to which the centre is added. */
    private double[] labelsToCentre(double[] labels) {
        GlobalLevel level = plan.features().global();
        return level == null || plan.holdout().independent()
                ? labels
                : IntStream.range(0, labels.length)
                        .mapToDouble(i -> labels[i] + rows.offset(i, 0) - level.predictingOffset(rows, i))
                        .toArray();
    }

    /** Of the rows that may shape the plan. */
    private double spread(double[] labels, double centre) {
        return Stats.spread(
                IntStream.range(0, labels.length)
                        .filter(i -> folds.all()[i] > 0)
                        .mapToDouble(i -> labels[i])
                        .toArray(),
                centre);
    }

    private double spreadAfterFit(double[] labels, double centre, double floor) {
        LabelScale rough = new LabelScale(centre, Math.max(floor, spread(labels, centre)) / 4, CAP_IN_SD);
        Objective robust = Objective.of(Settings.DEFAULTS, new Regression());
        CrossValidation first = new CrossValidation(
                matrix,
                robust,
                new Outputs(robust, rows, rough, 0, 1),
                rough,
                folds,
                rows,
                closeness(plan, rows),
                checkCancelled);
        Candidate smooth = start(Kernel.radial(KernelType.LAPLACIAN, 1));
        double[] scores = first.heldOutScores(first.begin(smooth.withLambda(smooth.lambda() * 2), null), 0);
        double[] residuals = IntStream.range(0, rows.size())
                .filter(i -> !Double.isNaN(scores[i]))
                .mapToDouble(i -> labels[i] - centre - rough.scale() * scores[i])
                .toArray();
        return Stats.spread(residuals, 0);
    }

    private double clippedMean(double[] labels, double median, double minSpread) {
        double reach = CAP_IN_SD * Math.max(minSpread, spread(labels, median));
        return IntStream.range(0, labels.length)
                        .mapToDouble(i -> folds.all()[i] * Stats.clamp(labels[i], median - reach, median + reach))
                        .sum()
                / Stats.sum(folds.all());
    }

    private LabelScale scaleFor(double centre, double spread) {
        return plan.settings().scaling() == Scaling.NONE
                ? new LabelScale(0, 1, CAP_IN_SD * spread)
                : new LabelScale(centre, SCALE_IN_SD * spread, CAP_IN_SD / SCALE_IN_SD);
    }

    /** Each row's main scores from the fold that held it out, offset included and in the label's units. */
    double[][] heldOutScores(CrossValidation validation, Trial trial, LabelScale scale) {
        double[][] scores = new double[objective.mainOutputs()][];
        for (int output = 0; output < scores.length; output++) {
            scores[output] = inLabelUnits(validation.heldOutScores(trial, output), output, scale, 0);
        }
        return scores;
    }

    /** An output's scaled scores, with the offset and a shift, in the label's units. */
    double[] inLabelUnits(double[] scores, int output, LabelScale scale, double shift) {
        return IntStream.range(0, rows.size())
                .mapToDouble(i -> rows.offset(i, output) + scale.centre() + scale.scale() * (shift + scores[i]))
                .toArray();
    }
}
