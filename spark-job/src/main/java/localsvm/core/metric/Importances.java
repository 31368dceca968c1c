package localsvm.core.metric;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.features.FeatureMap;
import localsvm.core.features.Metric;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.GlobalMachine;
import localsvm.core.global.Term;
import localsvm.core.linalg.Vectors;

/**
 * Each feature's share of the prediction's variance. The global machine's terms give theirs directly. That of the local
 * machines is shared out by each feature's spread under the learned scales.
 */
public final class Importances {
    private Importances() {}

    /**
     * The importances under a plan.
     *
     * @param raw a sample of the training rows
     * @param localScales the regions' typical scale for each coordinate
     * @return one share per feature, summing to 1 unless all features are constant
     */
    public static double[] of(FeatureMap map, Rows raw, double[] localScales, double localVariance) {
        Rows mapped = map.apply(raw);
        double[] variances = normalised(squaredSpreads(map, map.scaler().apply(raw), mapped, localScales));
        GlobalLevel global = map.global();
        if (global != null) {
            variances = Vectors.plus(ofTerms(global, mapped), localVariance, variances);
        }
        double[] shares = normalised(variances);
        double[] byFeature = new double[raw.width];
        for (int j = 0; j < byFeature.length; j++) {
            byFeature[map.scaler().source()[j]] = shares[j];
        }
        return byFeature;
    }

    /** By scaled coordinate, its part of the squared distance between rows. */
    private static double[] squaredSpreads(FeatureMap map, Rows scaled, Rows mapped, double[] localScales) {
        Metric metric = map.metric();
        Space space = map.space();
        double[] squares = new double[scaled.width];
        for (int j = 0; j < space.width(); j++) {
            double spread;
            if (j >= space.numeric()) {
                int c = j - space.numeric();
                spread = localScales[j]
                        * Math.sqrt(space.mismatch()[c] / 2 * diversity(mapped.column(j), space.levels()[c]));
            } else if (j < map.axes() && metric != null) {
                spread = gain(metric, j, localScales) * spread(warped(metric, j, scaled.column(j)));
            } else {
                spread = localScales[j] * spread(mapped.column(j));
            }
            squares[map.scaledCoordinate(j)] += spread * spread;
        }
        if (map.global() != null) {
            map.global().rules().forEach(rule -> squares[rule.coordinate()] = 0);
        }
        return squares;
    }

    /** The variance of what the local machines add to any global machine, from some training rows' held-out scores. */
    public static double localVariance(FeatureMap map, Rows raw, double[][] scores) {
        if (map.global() == null || raw.size() == 0) {
            return 0;
        }
        Rows mapped = map.crossFitted(raw);
        return IntStream.range(0, mapped.offsets)
                .mapToDouble(output -> spread(IntStream.range(0, mapped.size())
                        .mapToDouble(i -> scores[i][output] - mapped.offset(i, output))
                        .toArray()))
                .map(spread -> spread * spread)
                .sum();
    }

    /** By scaled coordinate, the variance of its terms, with half of each pair. */
    private static double[] ofTerms(GlobalLevel global, Rows mapped) {
        GlobalMachine machine = global.machine();
        double[] variances = new double[mapped.scaledWidth];
        for (int output = 0; output < machine.outputs(); output++) {
            List<Term> terms = machine.kernels().get(output).terms();
            double[][] parts = new double[variances.length][mapped.size()];
            for (int t = 0; t < terms.size(); t++) {
                double[] values = machine.effects(output, t, mapped.scaled, mapped.scaledWidth);
                int[] coordinates = terms.get(t).coordinates();
                for (int coordinate : coordinates) {
                    Vectors.add(global.share() / coordinates.length, values, parts[coordinate]);
                }
            }
            Arrays.setAll(variances, j -> variances[j] + Math.pow(spread(parts[j]), 2));
        }
        return variances;
    }

    /** How far a unit step of a warped feature moves the point. */
    private static double gain(Metric metric, int j, double[] localScales) {
        int column = Arrays.binarySearch(metric.mixed(), j);
        if (column < 0) {
            return localScales[j];
        }
        return Math.sqrt(IntStream.range(0, metric.mixed().length)
                .mapToDouble(a -> Math.pow(metric.mixing()[a][column] * localScales[metric.mixed()[a]], 2))
                .sum());
    }

    private static double[] warped(Metric metric, int j, double[] values) {
        return Arrays.stream(values).map(metric.warps()[j]::at).toArray();
    }

    private static double spread(double[] values) {
        double[] sorted = Stats.sorted(values);
        double low = Stats.quantileOfSorted(sorted, 0.005);
        double high = Stats.quantileOfSorted(sorted, 0.995);
        return Stats.standardDeviation(
                Arrays.stream(sorted).map(x -> Stats.clamp(x, low, high)).toArray());
    }

    /** The chance that two rows differ in category. */
    private static double diversity(double[] categories, int levels) {
        double[] share = new double[levels + 1];
        Arrays.stream(categories).forEach(category -> share[(int) category] += 1.0 / categories.length);
        return Math.max(0, 1 - Arrays.stream(share).map(p -> p * p).sum());
    }

    private static double[] normalised(double[] values) {
        double total = Stats.sum(values);
        return Arrays.stream(values).map(value -> total > 0 ? value / total : 0).toArray();
    }
}
