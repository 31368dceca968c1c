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
import localsvm.core.model.Regression;
import localsvm.core.model.Task;

/**
 * Each feature's share of what the model looks at: its spread under the learned scales, plus its part of the global
 * machine, in proportion to what that does as coordinates and as an offset.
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
    public static double[] of(FeatureMap map, Rows raw, double[] localScales, Task task) {
        Rows scaled = map.scaler().apply(raw);
        Metric metric = map.metric();
        Space space = map.space();
        double[] spread = new double[space.width()];
        for (int j = 0; j < map.axes(); j++) {
            spread[j] = metric == null
                    ? localScales[j] * spread(scaled.column(j))
                    : gain(metric, j, localScales) * spread(warped(metric, j, scaled.column(j)));
        }
        for (int c = 0; c < space.levels().length; c++) {
            int j = space.numeric() + c;
            spread[j] = localScales[j]
                    * Math.sqrt(space.mismatch()[c] / 2 * diversity(scaled.column(map.axes() + c), space.levels()[c]));
        }
        if (map.global() != null) {
            map.global().rules().forEach(rule -> spread[rule.coordinate()] = 0);
        }
        double[] shares = new double[raw.width];
        Arrays.setAll(shares, j -> spread[j < map.axes() ? j : j - map.axes() + space.numeric()]);
        if (map.global() != null) {
            addGlobal(shares, map, map.global(), map.apply(raw), localScales, task);
        }
        double[] byFeature = new double[raw.width];
        // Squared distances add up over features, so squares are what make shares.
        double[] normalised =
                normalised(Arrays.stream(shares).map(share -> share * share).toArray());
        for (int j = 0; j < byFeature.length; j++) {
            byFeature[map.scaler().source()[j]] = normalised[j];
        }
        return byFeature;
    }

    private static void addGlobal(
            double[] shares, FeatureMap map, GlobalLevel global, Rows mapped, double[] localScales, Task task) {
        GlobalMachine machine = global.machine();
        double[] parts = new double[shares.length];
        for (int output = 0; output < machine.outputs(); output++) {
            List<Term> terms = machine.kernels().get(output).terms();
            for (int t = 0; t < terms.size(); t++) {
                double[] values = machine.effects(output, t, mapped.scaled, mapped.scaledWidth);
                int[] coordinates = terms.get(t).coordinates();
                for (int coordinate : coordinates) {
                    parts[coordinate] += spread(values) / coordinates.length;
                }
            }
        }
        double asCoordinates = IntStream.range(map.axes(), map.space().numeric())
                .mapToDouble(j -> localScales[j] * spread(mapped.column(j)))
                .sum();
        double[] residual = IntStream.range(0, mapped.size())
                .mapToDouble(i -> mapped.label[i] - mapped.offset(i, 0))
                .toArray();
        double noise = task instanceof Regression ? Stats.positiveSpread(residual, Stats.median(residual)) : 1;
        double total = asCoordinates
                + spread(mapped.offset) / noise * Math.max(Double.MIN_NORMAL, Stats.sum(shares) + asCoordinates);
        double[] terms = normalised(parts);
        Arrays.setAll(shares, j -> shares[j] + total * terms[j]);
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
