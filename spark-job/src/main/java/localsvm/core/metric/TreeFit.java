package localsvm.core.metric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.features.Curve;
import localsvm.core.features.TreeTrend;

/** Fits a {@link TreeTrend} to two classes by Newton boosting of the logistic loss, in which a wrong label's gradient is bounded. */
final class TreeFit {
    /** Regions see the trend on its own training rows, so it gets few leaves, which limits overfitting. */
    private static final int ROWS_PER_TREE = 1_000;

    private static final int MIN_TREES = 30;
    private static final int BINS = 256;
    private static final int LEAVES = 16;
    private static final double RATE = 0.4;
    /** Shrinks a leaf's value, in units of the loss's curvature. */
    private static final double PENALTY = 5;

    private final Rows rows;
    /** Bin k of a coordinate holds the values above edge k − 1, up to edge k. */
    private final double[][] edges;

    private final byte[] bins;
    private final double[] score;
    private final double[] negativeGradient;
    private final double[] curvature;

    private TreeFit(Rows rows) {
        this.rows = rows;
        edges = new double[rows.width][];
        bins = new byte[rows.values.length];
        for (int j = 0; j < rows.width; j++) {
            edges[j] = edges(rows.column(j));
            for (int i = 0; i < rows.size(); i++) {
                bins[i * rows.width + j] = (byte) Math.ceil(Curve.position(edges[j], rows.value(i, j)));
            }
        }
        score = new double[rows.size()];
        negativeGradient = new double[rows.size()];
        curvature = new double[rows.size()];
    }

    /** The trees for a classifier's scaled rows, if they are many and of two classes. */
    static Optional<TreeTrend> fit(Rows scaled) {
        int count = scaled.size() / ROWS_PER_TREE;
        if (count < MIN_TREES || Arrays.stream(scaled.label).anyMatch(y -> y > 1)) {
            return Optional.empty();
        }
        TreeFit fit = new TreeFit(scaled);
        return Optional.of(new TreeTrend(Stream.generate(fit::next).limit(count).toList()));
    }

    /** The weighted squared error of both classes' probabilities, which is how probes are judged. */
    static double error(TreeTrend trend, Rows scaled) {
        double sum = 0;
        for (int i = 0; i < scaled.size(); i++) {
            double miss = scaled.label[i] - probability(trend.at(scaled.values, i * scaled.width));
            sum += 2 * scaled.weight[i] * miss * miss;
        }
        return sum;
    }

    private static double probability(double logOdds) {
        return 1 / (1 + Math.exp(-logOdds));
    }

    private static double[] edges(double[] values) {
        double[] sorted = Stats.sorted(values);
        // Adding 0 turns −0 into 0, which distinct() would keep apart.
        return IntStream.range(0, BINS)
                .mapToDouble(k -> sorted[(int) ((sorted.length - 1L) * k / (BINS - 1))] + 0.0)
                .distinct()
                .toArray();
    }

    /** Grows one tree, always at the leaf that gains most, and adds it to the scores. */
    private TreeTrend.Tree next() {
        double meanWeight = rows.totalWeight() / rows.size();
        for (int i = 0; i < score.length; i++) {
            double p = probability(score[i]);
            negativeGradient[i] = rows.weight[i] / meanWeight * (rows.label[i] - p);
            curvature[i] = rows.weight[i] / meanWeight * p * (1 - p);
        }
        int[] all = Stats.range(rows.size());
        Branch root = new Branch(all, histogram(all));
        List<Branch> leaves = new ArrayList<>(List.of(root));
        while (leaves.size() < LEAVES) {
            Branch best = leaves.stream()
                    .max(Comparator.comparingDouble(leaf -> leaf.gain))
                    .orElseThrow();
            if (best.gain <= 0) {
                break;
            }
            leaves.remove(best);
            leaves.addAll(best.fork());
        }
        TreeTrend.Tree tree = root.tree();
        Arrays.setAll(score, i -> score[i] + tree.at(rows.values, i * rows.width));
        return tree;
    }

    /** The sums of negative gradient and of curvature, side by side, for each coordinate and bin. */
    private double[] histogram(int[] members) {
        double[] sums = new double[2 * BINS * rows.width];
        for (int i : members) {
            for (int j = 0; j < rows.width; j++) {
                int at = 2 * (j * BINS + bin(i, j));
                sums[at] += negativeGradient[i];
                sums[at + 1] += curvature[i];
            }
        }
        return sums;
    }

    private int bin(int row, int coordinate) {
        return Byte.toUnsignedInt(bins[row * rows.width + coordinate]);
    }

    /** A node of the growing tree, with its best split. */
    private final class Branch {
        private final int[] members;
        private final double[] sums;
        private final double value;
        private double gain;
        private int coordinate;
        private int lastLeftBin;
        private List<Branch> children = List.of();

        Branch(int[] members, double[] sums) {
            this.members = members;
            this.sums = sums;
            double totalPull = 0;
            double totalCurvature = 0;
            for (int k = 0; k < BINS; k++) {
                totalPull += sums[2 * k];
                totalCurvature += sums[2 * k + 1];
            }
            value = RATE * totalPull / (totalCurvature + PENALTY);
            for (int j = 0; j < rows.width; j++) {
                considerSplits(j, totalPull, totalCurvature);
            }
        }

        private void considerSplits(int j, double totalPull, double totalCurvature) {
            double whole = worth(totalPull, totalCurvature);
            double leftPull = 0;
            double leftCurvature = 0;
            for (int k = 0; k + 1 < edges[j].length; k++) {
                leftPull += sums[2 * (j * BINS + k)];
                leftCurvature += sums[2 * (j * BINS + k) + 1];
                double split =
                        worth(leftPull, leftCurvature) + worth(totalPull - leftPull, totalCurvature - leftCurvature);
                if (split - whole > gain) {
                    gain = split - whole;
                    coordinate = j;
                    lastLeftBin = k;
                }
            }
        }

        /** Twice the fall in the loss that a Newton step on one leaf brings. */
        private double worth(double gradientSum, double curvatureSum) {
            return gradientSum * gradientSum / (curvatureSum + PENALTY);
        }

        List<Branch> fork() {
            int[] left = new int[members.length];
            int[] right = new int[members.length];
            int onLeft = 0;
            for (int k = 0; k < members.length; k++) {
                // Writing to both sides spares a branch that the processor could not predict.
                left[onLeft] = members[k];
                right[k - onLeft] = members[k];
                onLeft += bin(members[k], coordinate) <= lastLeftBin ? 1 : 0;
            }
            left = Arrays.copyOf(left, onLeft);
            right = Arrays.copyOf(right, members.length - onLeft);
            boolean leftSmaller = left.length < right.length;
            double[] smaller = histogram(leftSmaller ? left : right);
            Arrays.setAll(sums, k -> sums[k] - smaller[k]);
            children = List.of(
                    new Branch(left, leftSmaller ? smaller : sums), new Branch(right, leftSmaller ? sums : smaller));
            return children;
        }

        TreeTrend.Tree tree() {
            return children.isEmpty()
                    ? new TreeTrend.Leaf(value)
                    : new TreeTrend.Ramp(
                            coordinate,
                            edges[coordinate][lastLeftBin],
                            edges[coordinate][lastLeftBin + 1],
                            children.get(0).tree(),
                            children.get(1).tree());
        }
    }
}
