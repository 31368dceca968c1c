package localsvm.core.solver;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.kernel.LandmarkMatrix;
import localsvm.core.kernel.Scratch;
import localsvm.core.loss.Loss;
import localsvm.core.simd.Simd;

/**
 * Solves the dual of {@link DualSolver} for a kernel with explicit features. It keeps Σ αᵢφ(xᵢ), so an update costs one
 * row of features, and it takes the rows in a seeded random order (Hsieh and others, 2008).
 */
final class LandmarkSolver {
    private final LandmarkMatrix matrix;
    private final Problem problem;
    private final double totalWeight;
    private final double[] cost;
    private final double[] dual;
    private final double[] diagonal;
    private final int[] order;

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
        for (int i : order) {
            double y = problem.label()[i];
            cost[i] = problem.weight()[i] / (2 * problem.lambda() * totalWeight);
            dual[i] = Stats.clamp(
                    start[i] / cost[i], problem.loss().lower(y), problem.loss().upper(y));
        }
    }

    static Solution solve(LandmarkMatrix matrix, Problem problem, Solution start, Stopping stopping) {
        return new LandmarkSolver(matrix, problem, start.alpha()).run(stopping);
    }

    private Solution run(Stopping stopping) {
        double goal = Math.min(stopping.cap(), stopping.tolerance());
        double[] weights = matrix.weights(alpha());
        SplittableRandom random = new SplittableRandom(order.length);
        int passes = 0;
        while (true) {
            // A check costs half a pass, so they are spaced out.
            for (int left = 2 + passes / 4; left > 0 && passes < stopping.maxPasses(); left--, passes++) {
                stopping.checkCancelled().run();
                pass(weights, random);
            }
            double[] scores = matrix.scores(weights);
            double gap = problem.gap(dual, scores, totalWeight);
            if (gap <= goal || passes >= stopping.maxPasses()) {
                return new Solution(alpha(), scores, gap, gap <= goal, passes);
            }
        }
    }

    private void pass(double[] weights, SplittableRandom random) {
        Loss loss = problem.loss();
        float[][] rows = matrix.rows();
        Scratch scratch = Scratch.get();
        for (int k = 0; k < order.length; k++) {
            int other = k + random.nextInt(order.length - k);
            int i = order[other];
            order[other] = order[k];
            order[k] = i;
            double y = problem.label()[i];
            double residual = problem.residual(i, scratch.dot(rows[i], weights));
            double next = loss.step(y, dual[i], loss.restingResidual(y, dual[i]), residual, cost[i] * diagonal[i]);
            if (next != dual[i]) {
                Simd.LOOPS.addScaled(rows[i], cost[i] * (next - dual[i]), weights, weights.length);
                dual[i] = next;
            }
        }
    }

    private double[] alpha() {
        double[] alpha = new double[dual.length];
        Arrays.setAll(alpha, i -> cost[i] * dual[i]);
        return alpha;
    }
}
