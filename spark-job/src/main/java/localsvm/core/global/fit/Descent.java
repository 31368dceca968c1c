package localsvm.core.global.fit;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.linalg.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * One fit's L-BFGS, preconditioned. It asks for one pass over the rows at a time, so that many
 * fits can share a pass. The objective is 2λ-strongly convex, so it lies at most ‖gradient‖²/(4λ) above its minimum.
 */
final class Descent {

    /** The numbers that the remembered steps may take up. */
    private static final double MEMORY = 1 << 22;

    private static final int MAX_STEPS_KEPT = 15;

    /** A step is too long if the slope along it has turned, and is steeper than this share of what it was. */
    private static final double OVERSHOOT = 0.4;

    /** The gain that a step promises is only an estimate, so it is held to this share of the tolerance. */
    private static final double GAIN_SHARE = 0.05;

    /** A descent ends once two steps in a row promise little against the tolerance, and the gap is within its limit. */
    record Goal(double tolerance, double maxGap) {
        static Goal of(double tolerance) {
            return new Goal(tolerance, Double.POSITIVE_INFINITY);
        }
    }

    private record Step(double[] move, double[] turn, double product) {}

    private final int output;
    private final int fit;
    private final AdditiveKernel kernel;
    private final double @Nullable [] around;
    private final double @Nullable [] push;
    private final Goal goal;
    private final Deque<Step> steps = new ArrayDeque<>();

    private double[] point;
    private double[] gradient = {};
    private double[] direction;
    private double length;
    private int taken;
    private int smallGains;
    private double weight;
    private double gap = Double.POSITIVE_INFINITY;
    private boolean converged;

    /**
     * @param around as in {@link Pass}
     * @param push a fixed sum by coefficient, which is added to the rows' own
     */
    Descent(
            int output,
            int fit,
            AdditiveKernel kernel,
            double[] start,
            double @Nullable [] around,
            double @Nullable [] push,
            Goal goal) {
        this.output = output;
        this.fit = fit;
        this.kernel = kernel;
        this.around = around;
        this.push = push;
        this.goal = goal;
        point = start;
        direction = new double[start.length];
    }

    int output() {
        return output;
    }

    Pass next(Pass.Curvature wanted) {
        return new Pass(output, fit, Vectors.plus(point, length, direction), around, wanted);
    }

    /** Takes the sums of the pass that {@link #next} asked for. */
    void accept(
            Pass pass,
            double[] sums,
            Preconditioner inverse) { // In units of the summed loss, in which the penalty's Hessian is this ridge.
        weight = sums[0];
        double ridge = 2 * kernel.lambda() * sums[0];
        double[] there = new double[point.length];
        Arrays.setAll(there, k -> ridge * pass.coefficients()[k] - sums[1 + k] - (push == null ? 0 : push[k]));
        if (taken > 0) {
            double before = Vectors.dot(gradient, direction);
            double after = Vectors.dot(there, direction);
            if (after > -OVERSHOOT * before) {
                length *= Stats.clamp(before / (before - after), 0.1, 0.8);
                return;
            }
            remember(Vectors.plus(pass.coefficients(), -1, point), Vectors.plus(there, -1, gradient));
        }

        point = pass.coefficients();
        gradient = there;
        taken++;
        direction = direction(inverse);
        length = 1;
        gap = Vectors.dot(gradient, gradient) / (2 * ridge * sums[0]);
        double gain = -Vectors.dot(gradient, direction) / (2 * sums[0]);
        smallGains = gain <= GAIN_SHARE * goal.tolerance() ? smallGains + 1 : 0;
        converged = gap <= goal.maxGap() && (smallGains > 1 || gap <= GAIN_SHARE * goal.tolerance());
    }

    private void remember(double[] move, double[] turn) {
        double product = Vectors.dot(move, turn);
        if (product > 0) {
            steps.addFirst(new Step(move, turn, product));
        }
        if (steps.size() > Stats.clamp(MEMORY / (2.0 * move.length), 3, MAX_STEPS_KEPT)) {
            steps.removeLast();
        }
    }

    private double[] direction(Preconditioner inverse) {
        List<Step> kept = List.copyOf(steps);
        double[] rest = Vectors.plus(new double[point.length], -1, gradient);
        double[] shares = new double[kept.size()];
        for (int k = 0; k < shares.length; k++) {
            shares[k] = Vectors.dot(kept.get(k).move(), rest) / kept.get(k).product();
            Vectors.add(-shares[k], kept.get(k).turn(), rest);
        }
        // Each term alone would explain all that it shares with the others, so the first step is short.
        double size = kept.isEmpty()
                ? 1 / Math.sqrt(inverse.parts())
                : kept.get(0).product()
                        / Vectors.dot(
                                kept.get(0).turn(), inverse.solve(kept.get(0).turn()));
        double[] result = Vectors.plus(new double[point.length], size, inverse.solve(rest));
        for (int k = shares.length - 1; k >= 0; k--) {
            Step step = kept.get(k);
            Vectors.add(shares[k] - Vectors.dot(step.turn(), result) / step.product(), step.move(), result);
        }
        return result;
    }

    /** Whether it has converged, or rounding leaves no step that helps. */
    boolean finished() {
        return converged || (taken > 0 && length < 1e-12);
    }

    GlobalSolver.Solved result() {
        return new GlobalSolver.Solved(point, weight, gap, converged);
    }
}
