package localsvm.core.global;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A scaled number in which the prediction never falls, or never rises. It reaches the prediction only through the
 * global machine. Its curve is shared out among its pairs, which alone need not be monotone. After the plan's corrections, each
 * of its terms is replaced by its isotonic regression. That moves no further than its input does, so the bounds hold.
 *
 * @param sign 1 for increasing, and −1 for decreasing
 * @param mass the share of the rows at each of the curve's knots
 */
public record MonotoneRule(int coordinate, int sign, double[] mass) implements Serializable {
    private static final double MIN_MASS = 1e-9;

    public boolean appliesTo(Term term) {
        return axisIn(term) >= 0;
    }

    private int axisIn(Term term) {
        return IntStream.range(0, term.axes().length)
                .filter(a -> term.axes()[a].coordinate() == coordinate)
                .findFirst()
                .orElse(-1);
    }

    /** The nodes of each line along the rule's axis, for every cell and for a point in none. */
    private int[][] lines(Term term, int nodes) {
        int stride = axisIn(term) == 0 ? 1 : term.axes()[0].knots().length;
        int[][] lines = new int[nodes / mass.length][mass.length];
        for (int line = 0; line < lines.length; line++) {
            int first = line / stride * stride * mass.length + line % stride;
            Arrays.setAll(lines[line], knot -> first + knot * stride);
        }
        return lines;
    }

    /** Moves the curve into the pairs, in proportion to their size in the kernel. The sum stays the same. */
    void shareCurve(List<Term> terms, double[][] values) {
        int[] own = IntStream.range(0, values.length)
                .filter(t -> appliesTo(terms.get(t)))
                .toArray();
        int[] pairs = Arrays.stream(own)
                .filter(t -> terms.get(t).coordinates().length > 1)
                .toArray();
        double total = Arrays.stream(pairs)
                .mapToDouble(t -> Math.sqrt(terms.get(t).squaredSup()))
                .sum();
        for (int curve : own) {
            if (pairs.length > 0 && terms.get(curve).coordinates().length == 1) {
                for (int t : pairs) {
                    double share = Math.sqrt(terms.get(t).squaredSup()) / total;
                    for (int[] line : lines(terms.get(t), values[t].length)) {
                        for (int knot = 0; knot < line.length; knot++) {
                            values[t][line[knot]] += share * values[curve][knot];
                        }
                    }
                }
                Arrays.fill(values[curve], 0);
            }
        }
    }

    /** With the same weights on every line it keeps the order between lines, so a rule that was imposed across them still holds. */
    public void impose(Term term, double[] nodes) {
        if (appliesTo(term)) {
            imposeOnLines(term, nodes, line -> mass);
        }
    }

    /** The isotonic regression of one term's values, in place, under a weight for each node. */
    public void impose(Term term, double[] nodes, double[] weight) {
        imposeOnLines(term, nodes, line -> along(line, weight));
    }

    private void imposeOnLines(Term term, double[] nodes, Function<int[], double[]> weights) {
        for (int[] line : lines(term, nodes.length)) {
            double[] curve = along(line, nodes);
            poolViolators(curve, weights.apply(line));
            for (int knot = 0; knot < line.length; knot++) {
                nodes[line[knot]] = curve[knot];
            }
        }
    }

    private static double[] along(int[] line, double[] byNode) {
        double[] byKnot = new double[line.length];
        Arrays.setAll(byKnot, knot -> byNode[line[knot]]);
        return byKnot;
    }

    private void poolViolators(double[] values, double[] byKnot) {
        double[] mean = new double[mass.length];
        double[] weight = new double[mass.length];
        int[] first = new int[mass.length];
        int pools = 0;
        for (int knot = 0; knot < mass.length; knot++) {
            mean[pools] = values[knot];
            weight[pools] = Math.max(MIN_MASS, byKnot[knot]);
            first[pools++] = knot;
            for (int last = pools - 1; last > 0 && sign * (mean[last] - mean[last - 1]) < 0; last--) {
                pools = last;
                weight[last - 1] += weight[last];
                mean[last - 1] += (mean[last] - mean[last - 1]) * weight[last] / weight[last - 1];
            }
        }
        for (int pool = 0; pool < pools; pool++) {
            Arrays.fill(values, first[pool], mass.length, mean[pool]);
        }
    }
}
