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
    private static final int DYKSTRA_ROUNDS = 30;

    /** In typical rows, how hard a node is drawn to where it starts. It settles the nodes that no row reaches. */
    private static final double ANCHOR_ROWS = 0.3;

    /** As a share of a step, so short that it breaks a rule only where a term is flat. */
    private static final double SHORT_STEP = 1e-4;

    /** Of the mean loss, whose unit is about that of a log likelihood. */
    private static final double NOTABLE_LOSS = 0.01;

    private final AdditiveKernel kernel;
    private final Design rows;
    private final double[][] start;
    private final double[][] values;
    private final double[] curvature;
    private final double anchor;

    /** By row, the curvature times how far the free fit lies above the present one. */
    private final double[] pull;

    private NearestMonotone(AdditiveKernel kernel, double[] coefficients, Target target, Design rows) {
        this.kernel = kernel;
        this.rows = rows;
        start = kernel.scoringValues(coefficients);
        values = start.clone();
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
                .mapToObj(t -> search.movable(t) ? search.correction(t, shared[t]) : new float[0])
                .toList();
    }

    /** Whether a kernel's corrections, which were made for other rows, lead notably further from this fit than none would. */
    public static boolean outdated(AdditiveKernel kernel, double[] coefficients, Target target, Design rows) {
        return new NearestMonotone(kernel, coefficients, target, rows).addedLoss()
                > new NearestMonotone(kernel.withCorrections(List.of()), coefficients, target, rows).addedLoss()
                        + NOTABLE_LOSS;
    }

    /** The mean loss above the free fit's, to second order. */
    private double addedLoss() {
        return IntStream.range(0, rows.size)
                        .filter(i -> curvature[i] > 0)
                        .mapToDouble(i -> pull[i] * pull[i] / curvature[i])
                        .sum()
                / (2 * Stats.sum(rows.weight));
    }

    /**
     * The way from the free values to those found, less the part that the isotonic regression will go by itself. So a curve that
     * simply breaks its rule gets no correction, and is free to keep the rule in a refit.
     */
    private float[] correction(int t, double[] free) {
        Term term = kernel.terms().get(t);
        List<MonotoneRule> rules = rulesIn(term);
        rules.forEach(rule -> rule.impose(term, values[t]));
        double[] way = Vectors.plus(values[t], -1, free);
        double[] back = Vectors.plus(values[t], -SHORT_STEP, way);
        // Only the first rule sees a term's values as they are.
        rules.stream().limit(1).forEach(rule -> rule.impose(term, back));
        Arrays.setAll(way, node -> (values[t][node] - back[node]) / SHORT_STEP);
        return Stats.narrowed(way);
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
        values[t] = projected(term, free, weight);

        double[] change = new double[rows.size];
        rows.addScores(term, Vectors.plus(values[t], -1, before), change);
        Arrays.setAll(pull, i -> pull[i] - curvature[i] * change[i]);
    }

    /** A surface with a rule along each axis takes Dykstra's alternating projections. */
    private double[] projected(Term term, double[] free, double[] weight) {
        List<MonotoneRule> rules = rulesIn(term);
        double[][] removed = new double[rules.size()][free.length];
        double[] nodes = free;
        for (int round = 0; round < (rules.size() > 1 ? DYKSTRA_ROUNDS : 1); round++) {
            for (int r = 0; r < removed.length; r++) {
                double[] restored = Vectors.plus(nodes, 1, removed[r]);
                nodes = restored.clone();
                rules.get(r).impose(term, nodes, weight);
                removed[r] = Vectors.plus(restored, -1, nodes);
            }
        }
        return nodes;
    }
}
