package localsvm.core.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.global.CrossFitting;
import localsvm.core.kernel.Centroids;
import localsvm.core.kernel.LandmarkMatrix;
import localsvm.core.kernel.Points;
import localsvm.core.solver.Solution;

/** Landmarks for a compact model: they start as means of rows, lie on a coarse grid so that a coordinate takes a byte, and never equal a row. */
final class CompactLandmarks {
    private static final int GRID_STEPS = 255;
    /** However far its extremes lie, the middle of a coordinate keeps this many steps. */
    private static final int CENTRAL_STEPS = 48;

    private static final int ROWS_PER_CLUSTER = 16;
    /** A neighbour whose coefficient has the other sign counts as this many times as far, in squared distance. */
    private static final double OTHER_SIDE = 2;

    /** The most that one row of a pair counts in their mean. */
    private static final double MAX_SHARE = 0.75;

    /** The cost per row, times the share of a row's kernel function that the landmarks miss. */
    private static final double MAX_COST_OF_MISSED = 128;

    private static final double NO_LEVEL = -1;

    private CompactLandmarks() {}

    /** For a large region: the centres of clusters. */
    static double[] ofClusters(Space space, double[] scales, Rows rows, int count) {
        return disguised(
                space, rows, Centroids.ofClusters(space, scales, rows.head(ROWS_PER_CLUSTER * count), count, 2));
    }

    /** For a region with too few rows to tune on. */
    static double[] ofPairs(Space space, Rows rows) {
        return disguised(space, rows, pairMeans(space, space.unitScales(), rows, new double[1][rows.size()]));
    }

    /** In place of the exact machine of a trial: means of pairs, moved to where they serve it best. No validation label has a say. */
    static double[] replacing(Space space, Rows rows, CrossValidation exact, Trial trial) {
        Candidate chosen = trial.candidate();
        double[][] alpha = Solution.alphas(exact.withoutValidationRows(trial));
        double[] moved = new LandmarkDescent(space, rows, chosen.scales(), chosen.kernel())
                .from(
                        pairMeans(space, chosen.scales(), rows, alpha),
                        alpha,
                        (matrix, near) -> exact.on(matrix).alphaOnLandmarks(trial, near));
        return disguised(space, rows, moved);
    }

    /**
     * A classifier's trial, at a cost that the saved landmarks can bear. Above it their scores differ in size from the exact machine's,
     * so the folds, on which probabilities are calibrated, are solved again.
     */
    static Trial withinReach(RegionData saved, CrossValidation exact, Trial chosen) {
        Candidate tuned = chosen.candidate();
        saved.matrix.use(tuned.scales(), tuned.kernel());
        double floor = minLambda((LandmarkMatrix) saved.matrix);
        if (tuned.lambda() >= floor) {
            return chosen;
        }
        boolean given = saved.plan.settings().lambdas(saved.rows.totalWeight()).length > 0;
        return onFolds(saved, exact, chosen, given ? tuned : tuned.withLambda(floor));
    }

    /** A candidate solved on every fold, on landmarks that follow an exact trial. */
    static Trial onFolds(RegionData data, CrossValidation exact, Trial chosen, Candidate candidate) {
        Trial trial = new Trial(candidate, List.of(), new double[0]);
        for (int fold = 0; fold < Folds.COUNT; fold++) {
            trial = exact.on(onOwnPairs(data, chosen, fold)).extend(trial, fold + 1, null);
        }
        return trial;
    }

    /** A held-out row that had made a landmark would get a larger score than a new row does. These are never saved, so may equal rows. */
    private static LandmarkMatrix onOwnPairs(RegionData data, Trial trial, int fold) {
        Space space = data.plan.space();
        Candidate tuned = trial.candidate();
        double[] weight = data.folds.training(fold);
        int[] fitted =
                IntStream.range(0, weight.length).filter(i -> weight[i] > 0).toArray();
        double[][] alpha = Arrays.stream(Solution.alphas(trial.solutions().get(fold)))
                .map(output -> Arrays.stream(fitted).mapToDouble(i -> output[i]).toArray())
                .toArray(double[][]::new);
        double[] means = pairMeans(space, tuned.scales(), data.rows.select(fitted), alpha);
        return new LandmarkMatrix(space, data.rows, means, tuned.scales(), tuned.kernel());
    }

    /**
     * An exact machine fits a stray label with that row's own kernel function. Landmarks miss part of it, and at a high cost per row
     * they would bend the whole machine to make up for that.
     */
    private static double minLambda(LandmarkMatrix matrix) {
        double missed = 1 - Stats.sum(matrix.diagonal()) / matrix.size();
        return missed / (2 * MAX_COST_OF_MISSED * matrix.size());
    }

    /**
     * Each row, from the largest coefficient down, is paired with its nearest free
     * neighbour, if possible of the same sign. New data will repeat a frequent row, so each of those leads a pair of its own.
     *
     * @param alpha by output and row
     */
    private static double[] pairMeans(Space space, double[] scales, Rows rows, double[][] alpha) {
        double[] size = new double[rows.size()];
        Arrays.setAll(
                size,
                i -> -Arrays.stream(alpha)
                        .mapToDouble(output -> Math.abs(output[i]))
                        .sum());
        int[] side = IntStream.range(0, rows.size())
                .map(i -> alpha.length == 1
                        ? (int) Math.signum(alpha[0][i])
                        : Stats.argMax(Arrays.stream(alpha)
                                .mapToDouble(output -> output[i])
                                .toArray()))
                .toArray();
        Points points = new Points(space, scales, rows.values);
        float[] squared = new float[points.padded()];
        boolean[] taken = new boolean[rows.size()];
        List<int[]> pairs = new ArrayList<>();
        for (int i : Stats.order(size)) {
            boolean frequent = rows.copies[i] >= Holdout.FREQUENT;
            if (taken[i] && !frequent) {
                continue;
            }
            taken[i] = true;
            points.squaredDistances(rows.values, i * rows.width, squared);
            int nearest = -1;
            double least = Double.POSITIVE_INFINITY;
            for (int other = 0; other < rows.size(); other++) {
                double cost = squared[other] * (side[other] == side[i] ? 1 : OTHER_SIDE);
                if ((frequent ? other != i : !taken[other]) && cost < least) {
                    nearest = other;
                    least = cost;
                }
            }
            if (nearest >= 0) {
                taken[nearest] |= !frequent;
                pairs.add(new int[] {i, nearest});
            }
        }
        double[] means = new double[Math.max(1, pairs.size()) * rows.width];
        for (int k = 0; k < pairs.size(); k++) {
            int first = pairs.get(k)[0];
            int second = pairs.get(k)[1];
            // To first order, α k(x, ·) + β k(y, ·) is one kernel at their mean weighted by α and β.
            double share = side[first] == side[second] && size[first] < 0 && rows.copies[first] < Holdout.FREQUENT
                    ? Math.min(MAX_SHARE, size[first] / (size[first] + size[second]))
                    : MAX_SHARE;
            for (int j = 0; j < space.numeric(); j++) {
                means[k * rows.width + j] = share * rows.value(first, j) + (1 - share) * rows.value(second, j);
            }
            mixLevels(space, scales, rows.row(first), rows.row(second), share, means, k * rows.width);
        }
        return means;
    }

    /** Levels have no mean. The second row gives those that count least, up to its share of their distance. */
    private static void mixLevels(
            Space space, double[] scales, double[] first, double[] second, double share, double[] out, int at) {
        double[] squared = IntStream.range(space.numeric(), space.width())
                .mapToDouble(
                        j -> first[j] == second[j] ? 0 : space.mismatch()[j - space.numeric()] * scales[j] * scales[j])
                .toArray();
        double allowed = (1 - share) * (1 - share) * Stats.sum(squared);
        double moved = 0;
        for (int c : Stats.order(squared)) {
            int j = space.numeric() + c;
            moved += squared[c];
            out[at + j] = moved <= allowed ? second[j] : first[j];
        }
    }

    private static double[] disguised(Space space, Rows rows, double[] landmarks) {
        int width = space.width();
        double[] steps = new double[space.numeric()];
        for (int j = 0; j < steps.length; j++) {
            int coordinate = j;
            steps[j] = step(Stats.sorted(IntStream.range(0, landmarks.length / width)
                    .mapToDouble(k -> landmarks[k * width + coordinate])
                    .toArray()));
            for (int at = j; at < landmarks.length; at += width) {
                landmarks[at] = (float) (Math.rint(landmarks[at] / steps[j]) * steps[j]);
            }
        }
        Set<Long> taken = IntStream.range(0, rows.size())
                .mapToObj(i -> key(rows.values, i * width, width))
                .collect(Collectors.toSet());
        for (int at = 0; at < landmarks.length; at += width) {
            // Rows that share most of their cells can have one of themselves as their mean.
            // Each landmark starts at another coordinate, or the machine would lose a whole category.
            for (int tried = 0; tried < width && taken.contains(key(landmarks, at, width)); tried++) {
                int j = steps.length > 0 ? tried : (at / width + tried) % width;
                landmarks[at + j] = j < steps.length ? (float) (landmarks[at + j] + steps[j]) : NO_LEVEL;
            }
        }
        return landmarks;
    }

    /** A power of two. */
    private static double step(double[] sorted) {
        double range = sorted[sorted.length - 1] - sorted[0];
        double central = Stats.quantileOfSorted(sorted, 0.95) - Stats.quantileOfSorted(sorted, 0.05);
        double wanted = range == 0
                ? Math.max(1, Math.abs(sorted[0])) / GRID_STEPS
                : Math.min(range / (GRID_STEPS - 2), central > 0 ? central / CENTRAL_STEPS : range);
        return Math.scalb(1.0, Math.getExponent(wanted) + 1);
    }

    private static long key(double[] values, int at, int width) {
        return CrossFitting.key(0, Stats.narrowed(Arrays.copyOfRange(values, at, at + width)), 0, width);
    }
}
