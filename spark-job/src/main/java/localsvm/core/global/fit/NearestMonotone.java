package localsvm.core.global.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.Grouping;
import localsvm.core.global.MonotoneRule;
import localsvm.core.global.Term;
import localsvm.core.linalg.Vectors;

/**
 * Finds the sum of monotone terms that is nearest to a free fit, over the rows and under the loss's curvature. A term's own
 * isotonic regression heeds neither where the rows lie nor what the other terms could make up, and so moves the fit much further.
 */
public final class NearestMonotone {
    private static final int SWEEPS = 20;
    private static final int DYKSTRA_ROUNDS = 3;

    /** In typical rows, how hard a node is drawn to where it starts. It settles the nodes that no row reaches. */
    private static final double ANCHOR_ROWS = 0.3;

    private final AdditiveKernel kernel;
    private final Design rows;
    private final double[][] start;
    private final double[][] values;
    private final double[] curvature;
    private final double anchor;

    /** By row, the curvature times how far the free fit lies above the present one. */
    private final double[] pull;

    /** By term and rule, what its last projection took off. */
    private final double[][][] removed;

    private NearestMonotone(AdditiveKernel kernel, double[] coefficients, Target target, Design rows) {
        this.kernel = kernel;
        this.rows = rows;
        start = kernel.scoringValues(coefficients);
        values = start.clone();
        removed = new double[start.length][][];
        Arrays.setAll(removed, t -> new double[rulesIn(kernel.terms().get(t)).size()][start[t].length]);
        double[] free = rows.scores(kernel, kernel.values(coefficients));
        curvature = new double[rows.size];
        Arrays.setAll(curvature, i -> rows.weight[i] * curvature(target, rows.label[i], free[i]));
        anchor = Math.max(Float.MIN_NORMAL, ANCHOR_ROWS * Stats.sum(curvature) / rows.size);
        pull = Vectors.plus(free, -1, rows.scores(kernel, start));
        Arrays.setAll(pull, i -> curvature[i] * pull[i]);
    }

    /** The {@link AdditiveKernel#corrections} that lead there, for a kernel that has none yet. */
    public static List<float[]> corrections(AdditiveKernel kernel, double[] coefficients, Target target, Design rows) {
        NearestMonotone search = new NearestMonotone(kernel, coefficients, target, rows);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            IntStream.range(0, search.values.length).filter(search::movable).forEach(search::step);
        }
        double[][] shared = kernel.sharedValues(coefficients);
        return IntStream.range(0, shared.length)
                .mapToObj(t -> search.movable(t)
                        ? Stats.narrowed(Vectors.plus(search.values[t], -1, shared[t]))
                        : new float[0])
                .toList();
    }

    private double curvature(Target target, double label, double g) {
        double slope = target.slope(label, kernel.centre(), kernel.scale(), g);
        return target.stepCurvature(label, kernel.centre(), kernel.scale(), g, slope);
    }

    /** Free terms of categories are large, and have few rows to a node. */
    private boolean movable(int t) {
        Term term = kernel.terms().get(t);
        return term.cells() instanceof Grouping.Whole || !rulesIn(term).isEmpty();
    }

    private List<MonotoneRule> rulesIn(Term term) {
        return kernel.rules().stream().filter(rule -> rule.appliesTo(term)).toList();
    }

    /** A row's shares in its nodes sum to 1, so their curvatures as a diagonal lie above the Hessian, and no step overshoots. */
    private void step(int t) {
        Term term = kernel.terms().get(t);
        double[] before = values[t];
        double[] weight = new double[before.length];
        Arrays.fill(weight, anchor);
        rows.addByNode(term, curvature, weight);
        double[] force = new double[before.length];
        Arrays.setAll(force, node -> anchor * (start[t][node] - before[node]));
        rows.addByNode(term, pull, force);
        double[] free = new double[before.length];
        Arrays.setAll(free, node -> before[node] + force[node] / weight[node]);
        values[t] = projected(term, free, weight, removed[t]);

        double[] change = new double[rows.size];
        rows.addScores(term, Vectors.plus(values[t], -1, before), change);
        Arrays.setAll(pull, i -> pull[i] - curvature[i] * change[i]);
    }

    /** A surface with a rule along each axis takes Dykstra's alternating projections, which go on from the last sweep's. */
    private double[] projected(Term term, double[] free, double[] weight, double[][] byRule) {
        List<MonotoneRule> rules = rulesIn(term);
        double[] nodes = free.clone();
        Arrays.stream(byRule).forEach(taken -> Vectors.add(-1, taken, nodes));
        for (int round = 0; round < (rules.size() > 1 ? DYKSTRA_ROUNDS : 1); round++) {
            for (int r = 0; r < byRule.length; r++) {
                Vectors.add(1, byRule[r], nodes);
                double[] restored = nodes.clone();
                rules.get(r).impose(term, nodes, weight);
                byRule[r] = Vectors.plus(restored, -1, nodes);
            }
        }
        return nodes;
    }
}
