package localsvm.core.solver;

import java.util.Arrays;
import localsvm.core.data.Stats;
import localsvm.core.kernel.KernelMatrix;
import localsvm.core.loss.Loss;
import localsvm.core.simd.Loops;
import localsvm.core.simd.Simd;

/**
 * Solves a {@link Problem} through its dual. With Cᵢ = weightᵢ / (2λn) and αᵢ = Cᵢuᵢ, it maximises
 *
 * <pre>Σ Cᵢ (uᵢ · targetᵢ − ψ(uᵢ)) − αᵀKα / 2   over   lowerᵢ ≤ uᵢ ≤ upperᵢ</pre>
 *
 * one coordinate at a time. There is no offset term, so there is no equality constraint.
 *
 * <p>Each update takes the row with the largest estimated gain, which the pass over the kernel row finds as it
 * goes. Between two checks of the gap, the change in the scores is kept in float, beside the scores in double. So the
 * hot loop runs at float width, and still reaches double accuracy.
 */
public final class DualSolver {
    /** A pass over a small region counts as this many updates, since they are cheap. */
    private static final int MIN_PASS = 1_000;

    private final KernelMatrix matrix;
    private final Problem problem;
    private final Loss loss;
    private final double[] label;
    private final double[] weight;
    private final double totalWeight;
    private final int n;
    private final double[] cost;
    private final double[] dual;
    private final double[] resting;
    private double[] scores;
    // Row i is at its optimum while change[i] lies in [low[i], high[i]]; √gain ≈ gainScale[i] · the distance outside.
    private final float[] change;
    private final float[] low;
    private final float[] high;
    private final float[] gainScale;
    private long updates;

    private DualSolver(KernelMatrix matrix, Problem problem, Solution start) {
        this.matrix = matrix;
        this.problem = problem;
        loss = problem.loss();
        label = problem.label();
        weight = problem.weight();
        totalWeight = Stats.sum(weight);
        n = matrix.size();
        cost = new double[n];
        dual = new double[n];
        resting = new double[n];
        scores = start.scores().clone();
        change = new float[matrix.padded()];
        low = new float[matrix.padded()];
        high = new float[matrix.padded()];
        gainScale = new float[matrix.padded()];
        for (int i = 0; i < n; i++) {
            admit(i, start.alpha()[i]);
        }
    }

    /** Solves from a start whose scores belong to this matrix; it need not be feasible. */
    public static Solution solve(KernelMatrix matrix, Problem problem, Solution start, Stopping stopping) {
        return new DualSolver(matrix, problem, start).run(stopping);
    }

    /** Moves a starting coefficient into this problem's box. */
    private void admit(int i, double alpha) {
        double kept = 0;
        if (weight[i] > 0) {
            cost[i] = weight[i] / (2 * problem.lambda() * totalWeight);
            double wanted = alpha / cost[i];
            dual[i] = Stats.clamp(wanted, loss.lower(label[i]), loss.upper(label[i]));
            resting[i] = loss.restingResidual(label[i], dual[i]);
            kept = dual[i] == wanted ? alpha : cost[i] * dual[i];
        }
        if (kept != alpha) {
            Simd.LOOPS.addScaled(matrix.row(i), (float) (kept - alpha), change, change.length);
        }
    }

    private Solution run(Stopping stopping) {
        long pass = Math.max(n, MIN_PASS);
        long budget = pass * stopping.maxPasses();
        boolean exact = false;
        boolean stalled = false;
        long burst = n / 2 + 16L;
        while (true) {
            stopping.checkCancelled().run();
            absorbChange();
            double gap = problem.gap(dual, scores, totalWeight);
            double goal = problem.goal(stopping, gap, dual, scores, totalWeight);
            if (gap <= goal || updates >= budget || stalled) {
                if (exact || !stopping.certified()) {
                    return new Solution(alpha(), scores, gap, gap <= goal, updates / (double) Math.max(1, n));
                }
                scores = matrix.times(alpha());
                exact = true;
                continue;
            }
            long before = updates;
            updateGreedily(Math.min(budget, updates + burst));
            // Checks cost as much as many updates, so a long solve spaces them out.
            burst = Math.min(4 * pass, Math.max(burst, updates / 4));
            stalled = updates == before;
            exact = false;
        }
    }

    private void absorbChange() {
        for (int i = 0; i < n; i++) {
            scores[i] += change[i];
        }
        Arrays.fill(change, 0);
    }

    private void describe(int i, double residual) {
        double y = label[i];
        double u = dual[i];
        double centre = problem.residual(i, scores[i]) - resting[i];
        double zone = loss.deadZone();
        low[i] = u >= loss.upper(y) ? -Float.MAX_VALUE : (float) (centre - (u >= 0 ? zone : -zone));
        high[i] = u <= loss.lower(y) ? Float.MAX_VALUE : (float) (centre + (u <= 0 ? zone : -zone));
        double curvature = matrix.diagonal(i) + loss.stiffness(y, u, resting[i], residual) / cost[i];
        gainScale[i] = (float) (1 / Math.sqrt(curvature + 1e-30));
    }

    private void updateGreedily(long until) {
        for (int i = 0; i < n; i++) {
            if (weight[i] > 0) {
                describe(i, problem.residual(i, scores[i]));
            }
        }
        int pick = addAndPick(gainScale, 0);
        // Far below the starting gain, the float changes are mostly rounding error.
        int floor = Float.floatToRawIntBits(
                Math.max(Float.intBitsToFloat(pick & ~Loops.INDEX_MASK) * 1e-4f, Float.MIN_NORMAL));
        while (updates < until && pick > floor) {
            pick = update(pick & Loops.INDEX_MASK);
        }
    }

    /** Takes the best step in one coordinate, and picks the next. */
    private int update(int i) {
        double y = label[i];
        double residual = problem.residual(i, scores[i]) - change[i];
        double next = loss.step(y, dual[i], resting[i], residual, cost[i] * matrix.diagonal(i));
        double step = cost[i] * (next - dual[i]);
        updates++;
        dual[i] = next;
        resting[i] = loss.restingResidual(y, next);
        describe(i, resting[i]);
        if (step == 0) {
            gainScale[i] = 0;
        }
        return addAndPick(matrix.row(i), (float) step);
    }

    private int addAndPick(float[] row, float step) {
        return Simd.LOOPS.addScaledAndPick(row, step, change, low, high, gainScale, change.length);
    }

    private double[] alpha() {
        double[] alpha = new double[n];
        for (int i = 0; i < n; i++) {
            alpha[i] = cost[i] * dual[i];
        }
        return alpha;
    }
}
