package localsvm.core.robustness;

import java.util.Arrays;
import java.util.List;
import localsvm.core.data.Rows;
import localsvm.core.kernel.KernelMatrix;
import localsvm.core.kernel.Scratch;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.Objective;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.solver.DualSolver;
import localsvm.core.solver.Problem;
import localsvm.core.solver.Solution;
import localsvm.core.solver.Stopping;

/**
 * The influence function and the sensitivity curve of one region, for some added rows z, in the label's units.
 *
 * <pre>IF(z) = S⁻¹(−2λf − L′(y, f(x))Φ(x)),  S = 2λ·id + E[L″⟨Φ, ·⟩Φ]      SC(z) = (n + 1)(f with z − f)</pre>
 */
public final class RegionInfluence {
    /** The curve multiplies a difference of two fits by n + 1, so both are solved far past the model's own tolerance. */
    private static final double TOLERANCE = 1e-13;

    private static final int MAX_PASSES = 5_000;

    private final KernelMatrix matrix;
    /** Coefficients over the region's rows and the added ones, by added row and then by output. */
    private final double[][][] influence;

    private final double[][][] sensitivity;
    private final boolean smooth;

    /** @param added mapped rows, all in the region */
    public RegionInfluence(Plan plan, LocalMachine machine, Rows rows, Rows added, Runnable checkCancelled) {
        Objective objective = plan.objective();
        RegionPlan region = machine.plan();
        Rows all = Rows.concat(rows.width, List.of(rows, added));
        matrix = new KernelMatrix(plan.space(), all, region.scales(), region.kernel());
        smooth = objective.loss().smooth();
        influence = new double[added.size()][objective.mainOutputs()][];
        sensitivity = new double[added.size()][objective.mainOutputs()][];
        Stopping stopping = new Stopping(TOLERANCE, Double.POSITIVE_INFINITY, MAX_PASSES, true, checkCancelled);
        double scale = region.labelScale().scale();
        for (int output = 0; output < objective.mainOutputs(); output++) {
            Problem base = new Problem(
                    objective.loss(),
                    objective.labels(all, output, region.labelScale()),
                    Arrays.copyOf(rows.weight, all.size()),
                    region.lambdas()[output]);
            Solution fit =
                    DualSolver.solve(matrix, base, Solution.at(matrix, machine.alpha(output, all.size())), stopping);
            Linearisation linear = smooth ? new Linearisation(matrix, base, fit.scores()) : null;
            for (int z = 0; z < added.size(); z++) {
                int row = rows.size() + z;
                sensitivity[z][output] = padded(curve(base, fit, row, stopping), scale * (rows.totalWeight() + 1));
                if (linear != null) {
                    influence[z][output] = padded(function(base, fit, row, linear), scale / (2 * base.lambda()));
                }
            }
        }
    }

    private double[] curve(Problem base, Solution fit, int row, Stopping stopping) {
        double[] weight = base.weight().clone();
        weight[row] = 1;
        double[] with = DualSolver.solve(
                        matrix, new Problem(base.loss(), base.label(), weight, base.lambda()), fit, stopping)
                .alpha();
        Arrays.setAll(with, i -> with[i] - fit.alpha()[i]);
        return with;
    }

    private double[] function(Problem base, Solution fit, int row, Linearisation linear) {
        double[] push = Arrays.stream(fit.alpha())
                .map(alpha -> -2 * base.lambda() * alpha)
                .toArray();
        push[row] = base.loss().negativeGradient(base.label()[row], fit.scores()[row]);
        double[] values = matrix.times(push);
        double[] absorbed = linear.absorbed(i -> values[i]);
        Arrays.setAll(push, i -> push[i] - absorbed[i]);
        return push;
    }

    private double[] padded(double[] coefficients, double factor) {
        return Arrays.copyOf(Arrays.stream(coefficients).map(c -> c * factor).toArray(), matrix.padded());
    }

    /** Both curves at one point. */
    public At at(double[] point) {
        return new At(matrix.against(point));
    }

    public final class At {
        private final float[] kernel;

        private At(float[] kernel) {
            this.kernel = kernel;
        }

        /** NaN where the loss is not smooth. */
        public double influence(int z, int output) {
            return smooth ? Scratch.get().dot(kernel, influence[z][output]) : Double.NaN;
        }

        public double sensitivity(int z, int output) {
            return Scratch.get().dot(kernel, sensitivity[z][output]);
        }
    }
}
