package localsvm.core.robustness;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Gram;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.LabelScale;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.Objective;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.solver.Problem;
import localsvm.core.solver.Solution;
import localsvm.core.solver.Stopping;
import localsvm.core.tuning.FinalFit;
import localsvm.core.tuning.RegionTuner;
import org.jspecify.annotations.Nullable;

/**
 * What each training row of a region does to one output: f less f without the row, in the label's units. For a smooth
 * loss the other rows' response is taken to first order. For any other it is the row's own term, α·k(xᵢ, x).
 */
public final class RowEffects {
    private static final double TOLERANCE = 1e-6;
    private static final int MAX_PASSES = 500;

    /** Past a move of this many label scales the loss is far from quadratic, and a first-order step can overshoot. */
    private static final double LINEAR_REACH = 5;

    private static final int MAX_SOLVED = 16;
    private static final double SOLVED_TOLERANCE = 1e-4;

    private final Problem problem;
    private final Gram matrix;
    private final double scale;
    private final double[] alpha;
    private final double[] scores;
    private final @Nullable Linearisation linear;
    private final double[] selfResponse;

    public RowEffects(Plan plan, LocalMachine machine, Rows rows, int output, Runnable checkCancelled) {
        Objective objective = plan.objective();
        RegionPlan region = machine.plan();
        matrix = FinalFit.gram(plan, region, rows);
        scale = region.labelScale().scale();

        problem = new Problem(
                objective.loss(),
                objective.labels(rows, output, region.labelScale()),
                objective.scoreOffsets(rows, output),
                rows.weight,
                region.lambdas()[output]);
        // A machine on landmarks does not keep its rows' α, so it is solved again.
        alpha = region.landmarks() == null
                ? machine.alpha(output, rows.size())
                : problem.solve(
                                matrix,
                                Solution.zero(matrix),
                                new Stopping(TOLERANCE, Double.POSITIVE_INFINITY, MAX_PASSES, true, checkCancelled))
                        .alpha();
        scores = matrix.times(alpha);
        linear = objective.loss().smooth() ? Linearisation.of(matrix, problem, scores) : null;
        selfResponse = linear == null ? new double[0] : linear.selfResponse(checkCancelled);
    }

    /**
     * The rows' effects on the prediction at a point.
     *
     * @param own through the local machine
     * @param absorbed how far the machine falls at the point for each unit by which a row's offset rises
     */
    public record At(double[] own, double[] absorbed) {}

    public At at(double[] point) {
        float[] kernel = matrix.against(point);
        double[] effects = new double[alpha.length];
        if (linear == null) {
            Arrays.setAll(effects, i -> scale * alpha[i] * kernel[i]);
            return new At(effects, new double[effects.length]);
        }
        double[] absorbed = linear.absorbed(i -> kernel[i]);
        double[] offsetByOthers = matrix.times(absorbed);
        for (int i = 0; i < effects.length; i++) {
            effects[i] = scale * alpha[i] * (kernel[i] - offsetByOthers[i]) / linear.freedom(i, selfResponse[i]);
        }
        return new At(effects, absorbed);
    }

    /**
     * Each row's main scores by machines that did not see it, in the label's units and by output: approximate
     * leave-one-out where one factorisation gives it, and otherwise cross-validation.
     */
    public static double[][] scoresWithout(Plan plan, LocalMachine machine, Rows rows, Runnable checkCancelled) {
        Objective objective = plan.objective();
        // A model of format 1 gives the scores that it was released with.
        int solved = plan.formatVersion() == 1 ? 0 : MAX_SOLVED;
        double[][] scores = objective.loss().smooth() && objective.mainOutputs() == 1
                ? new double[][] {
                    new RowEffects(plan, machine, rows, 0, checkCancelled).leaveOneOut(rows, solved, checkCancelled)
                }
                : crossValidated(plan, machine, rows, checkCancelled);
        LabelScale labelScale = machine.plan().labelScale();
        for (int output = 0; output < scores.length; output++) {
            for (int i = 0; i < rows.size(); i++) {
                scores[output][i] =
                        rows.offset(i, output) + labelScale.centre() + labelScale.scale() * scores[output][i];
            }
        }
        return scores;
    }

    /** A fold leaves out several copies of a merged row at once, so one copy gets only a share of the change. */
    private static double[][] crossValidated(Plan plan, LocalMachine machine, Rows rows, Runnable checkCancelled) {
        double[][] scores = RegionTuner.heldOutScores(plan, rows, machine.plan(), checkCancelled);
        LabelScale labelScale = machine.plan().labelScale();
        double[] values = new double[ComposedPredictor.valueCount(plan)];
        for (int i = 0; i < rows.size(); i++) {
            if (rows.copies[i] > 1) {
                machine.evaluate(rows.values, i * rows.width, values);
                for (int output = 0; output < scores.length; output++) {
                    double fitted = labelScale.scaled(values[output]);
                    scores[output][i] = fitted + (scores[output][i] - fitted) / rows.copies[i];
                }
            }
        }
        return scores;
    }

    // Leaves out one copy of a merged row: without them all, the most common rows would seem the worst fitted.
    private double[] leaveOneOut(Rows rows, int solved, Runnable checkCancelled) {
        double[] without = toFirstOrder(rows.copies);
        double[] moves = IntStream.range(0, without.length)
                .mapToDouble(i -> -Math.abs(without[i] - scores[i]))
                .toArray();
        Stopping stopping = new Stopping(SOLVED_TOLERANCE, Double.POSITIVE_INFINITY, MAX_PASSES, true, checkCancelled);
        for (int i : Arrays.stream(Stats.order(moves))
                .filter(i -> moves[i] < -LINEAR_REACH)
                .limit(solved)
                .toArray()) {
            double[] weight = rows.weight.clone();
            weight[i] -= weight[i] / rows.copies[i];
            if (Stats.sum(weight) > 0) {
                without[i] = problem.withWeightAtSameCost(weight)
                        .solve(matrix, Solution.at(matrix, alpha), stopping)
                        .scores()[i];
            }
        }
        return without;
    }

    private double[] toFirstOrder(long[] copies) {
        Linearisation response = Objects.requireNonNull(linear);
        return IntStream.range(0, alpha.length)
                .mapToDouble(i -> {
                    double own = selfResponse[i] / copies[i];
                    return scores[i] - alpha[i] * own / response.freedom(i, own);
                })
                .toArray();
    }
}
