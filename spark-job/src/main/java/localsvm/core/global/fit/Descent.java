package localsvm.core.global.fit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.Term;
import org.jspecify.annotations.Nullable;

/**
 * One fit's L-BFGS, preconditioned by each term's own Hessian. It asks for one pass over the rows at a time, so that many
 * fits can share a pass. The objective is 2λ-strongly convex, so it lies at most ‖gradient‖²/(4λ) above its minimum.
 */
final class Descent {
    /** The steps after which the preconditioner is made anew. */
    private static final Set<Integer> REFRESHES = Set.of(0, 3, 10, 30, 90);

    /** The numbers that the remembered steps may take up. */
    private static final double MEMORY = 1 << 22;

    private static final int MAX_STEPS_KEPT = 15;

    /** A step is too long if the slope along it has turned, and is steeper than this share of what it was. */
    private static final double OVERSHOOT = 0.4;

    /** The expected gain of a further step must be under this share of the tolerance too. */
    private static final double GAIN_SHARE = Double.parseDouble(System.getProperty("gs", "0.02"));

    private record Step(double[] move, double[] turn, double product) {}

    private final int output;
    private final int fit;
    private final AdditiveKernel kernel;
    private final double @Nullable [] around;
    private final double @Nullable [] push;
    private final double tolerance;
    private final Deque<Step> steps = new ArrayDeque<>();
    private final List<BlockHessian> blocks = new ArrayList<>();

    private double[] point;
    private double[] gradient = {};
    private double[] direction;
    private double length;
    private int taken;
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
            double tolerance) {
        this.output = output;
        this.fit = fit;
        this.kernel = kernel;
        this.around = around;
        this.push = push;
        this.tolerance = tolerance;
        point = start;
        direction = new double[start.length];
    }

    Pass next() {
        return new Pass(output, fit, Vectors.plus(point, length, direction), around, REFRESHES.contains(taken));
    }

    /** Takes the sums of the pass that {@link #next} asked for. */
    void accept(Pass pass, double[] sums) {
        // In units of the summed loss, in which the penalty's Hessian is this ridge.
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
        if (pass.withProducts()) {
            precondition(sums, ridge);
        }
        point = pass.coefficients();
        gradient = there;
        taken++;
        direction = direction();
        length = 1;
        gap = Vectors.dot(gradient, gradient) / (2 * ridge * sums[0]);
        double gain = -Vectors.dot(gradient, direction) / (2 * sums[0]);
        converged = gap <= tolerance && gain <= GAIN_SHARE * tolerance;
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

    private void precondition(double[] sums, double ridge) {
        blocks.clear();
        int from = 1 + point.length;
        for (Term term : kernel.terms()) {
            int to = from + BlockHessian.productCount(term);
            blocks.add(new BlockHessian(term, Arrays.copyOfRange(sums, from, to), ridge));
            from = to;
        }
    }

    private double[] solved(double[] vector) {
        double[] solved = vector.clone();
        int from = 0;
        for (int t = 0; t < blocks.size(); t++) {
            blocks.get(t).solveInPlace(solved, from);
            from += kernel.terms().get(t).size();
        }
        return solved;
    }

    private double[] direction() {
        List<Step> kept = List.copyOf(steps);
        double[] rest = Vectors.plus(new double[point.length], -1, gradient);
        double[] shares = new double[kept.size()];
        for (int k = 0; k < shares.length; k++) {
            shares[k] = Vectors.dot(kept.get(k).move(), rest) / kept.get(k).product();
            Vectors.add(-shares[k], kept.get(k).turn(), rest);
        }
        // Each term alone would explain all that it shares with the others, so the first step is short.
        double size = kept.isEmpty()
                ? 1 / Math.sqrt(blocks.size())
                : kept.get(0).product() / Vectors.dot(kept.get(0).turn(), solved(kept.get(0).turn()));
        double[] result = Vectors.plus(new double[point.length], size, solved(rest));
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

    boolean converged() {
        return converged;
    }

    double gap() {
        return gap;
    }

    double[] point() {
        return point;
    }
}
