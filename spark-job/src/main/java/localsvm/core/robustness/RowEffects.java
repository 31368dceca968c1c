package localsvm.core.robustness;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.kernel.KernelMatrix;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.LabelScale;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.Objective;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.solver.Problem;
import localsvm.core.tuning.RegionTuner;
import org.jspecify.annotations.Nullable;

/**
 * What each training row of a region does to one output: f less f without the row, in the label's units. For a smooth
 * loss the other rows' response is taken to first order. For any other it is the row's own term, α·k(xᵢ, x).
 */
public final class RowEffects {
    private final KernelMatrix matrix;
    private final double scale;
    private final double[] alpha;
    private final double[] scores;
    private final @Nullable Linearisation linear;
    private final double[] selfResponse;

    public RowEffects(Plan plan, LocalMachine machine, Rows rows, int output, Runnable checkCancelled) {
        Objective objective = plan.objective();
        RegionPlan region = machine.plan();
        matrix = new KernelMatrix(plan.space(), rows, region.scales(), region.kernel());
        scale = region.labelScale().scale();
        alpha = machine.alpha(output, rows.size());
        scores = matrix.times(alpha);
        Problem problem = new Problem(
                objective.loss(),
                objective.labels(rows, output, region.labelScale()),
                rows.weight,
                region.lambdas()[output]);
        linear = objective.loss().smooth() ? new Linearisation(matrix, problem, scores) : null;
        selfResponse = linear == null ? new double[0] : linear.selfResponse(checkCancelled);
    }

    /** Each row's effect on the prediction at a point. */
    public double[] at(double[] point) {
        float[] kernel = matrix.against(point);
        double[] effects = new double[alpha.length];
        if (linear == null) {
            Arrays.setAll(effects, i -> scale * alpha[i] * kernel[i]);
            return effects;
        }
        double[] offsetByOthers = matrix.times(linear.absorbed(i -> kernel[i]));
        for (int i = 0; i < effects.length; i++) {
            effects[i] = scale * alpha[i] * (kernel[i] - offsetByOthers[i]) / linear.freedom(i, selfResponse[i]);
        }
        return effects;
    }

    /**
     * Each row's main scores by machines that did not see it, in the label's units and by output: approximate
     * leave-one-out where one factorisation gives it, and otherwise cross-validation.
     */
    public static double[][] scoresWithout(Plan plan, LocalMachine machine, Rows rows, Runnable checkCancelled) {
        Objective objective = plan.objective();
        double[][] scores = objective.loss().smooth() && objective.mainOutputs() == 1
                ? new double[][] {new RowEffects(plan, machine, rows, 0, checkCancelled).leaveOneOut(rows.copies)}
                : crossValidated(plan, machine, rows, checkCancelled);
        LabelScale labelScale = machine.plan().labelScale();
        for (double[] output : scores) {
            Arrays.setAll(output, i -> rows.offset[i] + labelScale.centre() + labelScale.scale() * output[i]);
        }
        return scores;
    }

    /** A fold leaves out several copies of a merged row at once, so one copy gets only a share of the change. */
    private static double[][] crossValidated(Plan plan, LocalMachine machine, Rows rows, Runnable checkCancelled) {
        double[][] scores = new RegionTuner(plan, rows, checkCancelled).heldOutScores(machine.plan());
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
    private double[] leaveOneOut(long[] copies) {
        Linearisation response = Objects.requireNonNull(linear);
        return IntStream.range(0, alpha.length)
                .mapToDouble(i -> {
                    double own = selfResponse[i] / copies[i];
                    return scores[i] - alpha[i] * own / response.freedom(i, own);
                })
                .toArray();
    }
}
