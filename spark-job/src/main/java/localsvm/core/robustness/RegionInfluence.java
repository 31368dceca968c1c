package localsvm.core.robustness;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import localsvm.core.data.Rows;
import localsvm.core.kernel.Gram;
import localsvm.core.kernel.Scratch;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.Objective;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.solver.Problem;
import localsvm.core.solver.Solution;
import localsvm.core.solver.Stopping;
import localsvm.core.tuning.FinalFit;
import org.jspecify.annotations.Nullable;

/**
 * The influence function and the sensitivity curve of one region's prediction F, offset included, for some added rows z,
 * in the label's units. With the offsets held still, and z in the region,
 *
 * <pre>IF(z) = S⁻¹(−2λf − L′(y, f(x))Φ(x)),  S = 2λ·id + E[L″⟨Φ, ·⟩Φ]      SC(z) = (n + 1)(F with z − F)</pre>
 *
 * In general IF(z) is n times the derivative of F by the number of copies of z, and z acts through the offsets from anywhere.
 */
public final class RegionInfluence {
    /** The curve multiplies a difference of two fits by n + 1, so both are solved far past the model's own tolerance. */
    private static final double TOLERANCE = 1e-13;

    private static final int MAX_PASSES = 5_000;

    private final Gram matrix;
    private final @Nullable OffsetChanges offsets;
    private final Rows all;
    private final double weight;
    private final double scale;
    private final Stopping stopping;
    private final boolean smooth;

    /** Coefficients over the region's rows and the added ones, by added row and then by output. */
    private final double[][][] influence;

    private final double[][][] sensitivity;

    /**
     * @param added mapped as training rows
     * @param inside whether each of them is in the region
     */
    public RegionInfluence(
            Plan plan,
            LocalMachine machine,
            Rows rows,
            Rows added,
            IntPredicate inside,
            @Nullable OffsetChanges offsets,
            Runnable checkCancelled) {
        Objective objective = plan.objective();
        RegionPlan region = machine.plan();
        this.offsets = offsets;
        all = Rows.concat(rows.width, List.of(rows, added));
        matrix = FinalFit.gram(plan, region, all);
        weight = rows.totalWeight();
        scale = region.labelScale().scale();
        smooth = objective.loss().smooth();
        influence = new double[added.size()][objective.mainOutputs()][];
        sensitivity = new double[added.size()][objective.mainOutputs()][];
        stopping = new Stopping(TOLERANCE, Double.POSITIVE_INFINITY, MAX_PASSES, true, checkCancelled);
        for (int output = 0; output < objective.mainOutputs(); output++) {
            Problem stored = new Problem(
                    objective.loss(),
                    objective.labels(all, output, region.labelScale()),
                    objective.scoreOffsets(all, output),
                    Arrays.copyOf(rows.weight, all.size()),
                    region.lambdas()[output]);
            Problem base = offsets == null
                    ? stored
                    : stored.shifted(offsets.atTrainingRows(offsets.toExact(), output, all, scale));
            Solution fit = base.solve(matrix, Solution.at(matrix, machine.alpha(output, all.size())), stopping);
            Linearisation linear = smooth ? Linearisation.of(matrix, base, fit.scores()) : null;
            for (int z = 0; z < added.size(); z++) {
                int row = inside.test(z) ? rows.size() + z : -1;
                sensitivity[z][output] = padded(curve(base, fit, z, output, row), scale * (weight + 1));
                if (linear != null) {
                    influence[z][output] = padded(function(base, fit, z, output, row, linear), scale);
                }
            }
        }
    }

    private double[] curve(Problem base, Solution fit, int z, int output, int row) {
        double[] withRow = base.weight().clone();
        if (row >= 0) {
            withRow[row] = all.weight[row];
        }
        Problem moved = offsets == null
                ? base
                : base.shifted(offsets.atTrainingRows(offsets.adding().get(z), output, all, scale));
        double[] with = moved.withWeight(withRow).solve(matrix, fit, stopping).alpha();
        Arrays.setAll(with, i -> with[i] - fit.alpha()[i]);
        return with;
    }

    private double[] function(Problem base, Solution fit, int z, int output, int row, Linearisation linear) {
        double[] push = Arrays.stream(fit.alpha())
                .map(alpha -> row < 0 ? 0 : -alpha * all.weight[row])
                .toArray();
        if (row >= 0) {
            push[row] = all.weight[row]
                    * base.loss().negativeGradient(base.label()[row], base.offset()[row] + fit.scores()[row])
                    / (2 * base.lambda());
        }
        double[] values = matrix.times(push);
        double[] moved = offsets == null
                ? new double[push.length]
                : offsets.atTrainingRows(offsets.derivative().get(z), output, all, scale);
        double[] absorbed = linear.absorbed(i -> values[i] + weight * moved[i]);
        Arrays.setAll(push, i -> push[i] - absorbed[i]);
        return push;
    }

    private double[] padded(double[] coefficients, double factor) {
        return Arrays.copyOf(Arrays.stream(coefficients).map(c -> c * factor).toArray(), matrix.padded());
    }

    /** Both curves at one of some mapped rows. */
    public At at(Rows queries, int i) {
        return new At(queries, i);
    }

    public final class At {
        private final Rows queries;
        private final int i;
        private final float[] kernel;

        private At(Rows queries, int i) {
            this.queries = queries;
            this.i = i;
            kernel = matrix.against(queries.row(i));
        }

        /** NaN where the loss is not smooth. */
        public double influence(int z, int output) {
            if (!smooth) {
                return Double.NaN;
            }
            double offset =
                    offsets == null ? 0 : offsets.at(offsets.derivative().get(z), output, queries, i);
            return weight * offset + Scratch.get().dot(kernel, influence[z][output]);
        }

        public double sensitivity(int z, int output) {
            double offset = offsets == null ? 0 : offsets.at(offsets.adding().get(z), output, queries, i);
            return (weight + 1) * offset + Scratch.get().dot(kernel, sensitivity[z][output]);
        }
    }
}
