package localsvm.core.solver;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.kernel.LandmarkMatrix;
import localsvm.core.kernel.Scratch;
import localsvm.core.simd.Simd;

/**
 * Solves the dual of {@link DualSolver} for a kernel with explicit features. It keeps Σ αᵢφ(xᵢ), so an update costs one
 * row of features, and it takes the rows in a seeded random order (Hsieh and others, 2008).
 */
final class LandmarkSolver {
    /** Up to this cost per row, and down to this gap, sums in float are accurate enough, and twice as fast. */
    private static final double MAX_FLOAT_COST = 200;

    private static final double MIN_FLOAT_GAP = 1e-5;
    private static final int MAX_FLOAT_PASSES = 60;

    /** Up to this cost per row, a step changes the other rows' scores so little that one pass is usually enough. */
    private static final double MAX_ONE_PASS_COST = 0.02;

    /**
     * Plain passes often need far fewer than the condition number, and accelerated ones about ten times its root. So the plain ones go
     * first, for this many times the root; under a loss with a kink, that is for ever.
     */
    private static final double PLAIN_PASSES_PER_ROOT = 4;

    /** Rows are taken in runs of this many, so that the processor can fetch ahead. */
    private static final int RUN = 8;

    private final LandmarkMatrix matrix;
    private final Problem problem;
    private final double totalWeight;
    private final double[] cost;
    private final double largestCost;
    private final double[] dual;
    private final double[] diagonal;
    private final int[] order;
    private final int[] runs;
    private final SplittableRandom random;
    private int passes;

    private LandmarkSolver(LandmarkMatrix matrix, Problem problem, double[] start) {
        this.matrix = matrix;
        this.problem = problem;
        totalWeight = Stats.sum(problem.weight());
        cost = new double[matrix.size()];
        dual = new double[matrix.size()];
        diagonal = matrix.diagonal();
        order = IntStream.range(0, matrix.size())
                .filter(i -> problem.weight()[i] > 0)
                .toArray();
        runs = Stats.range((order.length + RUN - 1) / RUN);
        random = new SplittableRandom(order.length);
        for (int i : order) {
            double y = problem.label()[i];
            cost[i] = problem.weight()[i] / (2 * problem.lambda() * totalWeight);
            dual[i] = Stats.clamp(
                    start[i] / cost[i], problem.loss().lower(y), problem.loss().upper(y));
        }
        largestCost = cost.length == 0 ? 0 : cost[Stats.argMax(cost)];
    }

    static Solution solve(LandmarkMatrix matrix, Problem problem, Solution start, Stopping stopping) {
        return new LandmarkSolver(matrix, problem, start.alpha()).run(stopping);
    }

    /** Σ αᵢφ(xᵢ), in float or in double. */
    private interface Weights {
        double score(float[] row);

        void add(float[] row, double alpha);
    }

    private record Narrow(float[] sum, Scratch scratch) implements Weights {
        @Override
        public double score(float[] row) {
            return scratch.dot(row, sum);
        }

        @Override
        public void add(float[] row, double alpha) {
            Simd.LOOPS.addScaled(row, (float) alpha, sum, sum.length);
        }
    }

    private record Wide(double[] sum, Scratch scratch) implements Weights {
        @Override
        public double score(float[] row) {
            return scratch.dot(row, sum);
        }

        @Override
        public void add(float[] row, double alpha) {
            Simd.LOOPS.addScaled(row, alpha, sum, sum.length);
        }
    }

    /** A gap that is promised always comes from sums in double. */
    private Solution run(Stopping stopping) {
        if (largestCost <= MAX_FLOAT_COST) {
            Solution rough =
                    descend(narrow(), MIN_FLOAT_GAP, Math.min(MAX_FLOAT_PASSES, stopping.maxPasses()), stopping);
            if (!stopping.certified() && (rough.gap() <= stopping.leastGoal() || passes >= stopping.maxPasses())) {
                return rough;
            }
        }
        double condition = largestCost * problem.loss().maxCurvature();
        double plainPasses = Math.max(MAX_FLOAT_PASSES, PLAIN_PASSES_PER_ROOT * Math.sqrt(condition));
        Solution plain = descend(wide(), 0, (int) Math.min(plainPasses, stopping.maxPasses()), stopping);
        return plain.converged() || passes >= stopping.maxPasses() ? plain : accelerate(plain, condition, stopping);
    }

    private Solution descend(Weights weights, double minGoal, int maxPasses, Stopping stopping) {
        // A check costs half a pass, so they are spaced out.
        int first = largestCost <= MAX_ONE_PASS_COST ? 1 : 2;
        for (int due = passes == 0 ? first : 0; ; due = 2 + passes / 4) {
            for (; due > 0 && passes < maxPasses; due--) {
                pass(weights, 1, stopping);
            }
            Solution solution = checked(weights, minGoal, stopping);
            if (solution.converged() || passes >= maxPasses) {
                return solution;
            }
        }
    }

    /** The gap does not fall steadily under momentum, so the best solution so far is kept. */
    private Solution accelerate(Solution start, double condition, Stopping stopping) {
        Wide pulled = wide();
        MovingAnchor anchor = new MovingAnchor(condition, pulled.sum());
        Solution best = start;
        while (!best.converged() && passes < stopping.maxPasses()) {
            for (int due = passes / 8; due > 0 && passes < stopping.maxPasses(); due--) {
                pass(pulled, anchor.share(), stopping);
                anchor.move();
            }
            Solution next = checked(wide(), 0, stopping);
            best = next.converged() || next.gap() < best.gap() ? next : best;
        }
        return best;
    }

    private Narrow narrow() {
        return withDual(new Narrow(new float[matrix.features().padded()], Scratch.get()));
    }

    private Wide wide() {
        return withDual(new Wide(new double[matrix.features().padded()], Scratch.get()));
    }

    private <W extends Weights> W withDual(W weights) {
        float[][] rows = matrix.rows();
        for (int i : order) {
            if (dual[i] != 0) {
                weights.add(rows[i], cost[i] * dual[i]);
            }
        }
        return weights;
    }

    private Solution checked(Weights weights, double minGoal, Stopping stopping) {
        float[][] rows = matrix.rows();
        double[] scores = new double[matrix.padded()];
        for (int i = 0; i < rows.length; i++) {
            scores[i] = weights.score(rows[i]);
        }
        double gap = problem.gap(dual, scores, totalWeight);
        double goal = Math.max(minGoal, problem.goal(stopping, gap, dual, scores, totalWeight));
        return new Solution(alpha(), scores, gap, gap <= goal, passes);
    }

    private void pass(Weights weights, double share, Stopping stopping) {
        stopping.checkCancelled().run();
        passes++;
        float[][] rows = matrix.rows();
        for (int k = 0; k < runs.length; k++) {
            int other = k + random.nextInt(runs.length - k);
            int run = runs[other];
            runs[other] = runs[k];
            runs[k] = run;
            for (int at = run * RUN; at < Math.min(order.length, (run + 1) * RUN); at++) {
                update(order[at], rows[order[at]], weights, share * cost[order[at]]);
            }
        }
    }

    private void update(int i, float[] row, Weights weights, double rowCost) {
        double residual = problem.residual(i, weights.score(row));
        // The true resting residual would cost as much as the step, and the two meet as the solve converges.
        double next = problem.loss().step(problem.label()[i], dual[i], residual, residual, rowCost * diagonal[i]);
        if (next != dual[i]) {
            weights.add(row, rowCost * (next - dual[i]));
            dual[i] = next;
        }
    }

    private double[] alpha() {
        double[] alpha = new double[dual.length];
        Arrays.setAll(alpha, i -> cost[i] * dual[i]);
        return alpha;
    }
}
