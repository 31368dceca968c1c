package localsvm.core.global.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.global.Axis;
import localsvm.core.global.Grouping;
import localsvm.core.global.Term;

/**
 * A term before its size is known. Its features come in groups, such as straight, smooth and rough, and each group gets
 * its own prior standard deviation.
 *
 * @param features each feature's values at the nodes
 */
record Shape(Grouping cells, Axis[] axes, double[][] features, int[] group) {
    /** The frequencies of a surface that count as smooth add up to at most this. */
    private static final int SMOOTH_FREQUENCIES = 3;

    static Shape table(Grouping cells) {
        return new Shape(cells, new Axis[0], new double[][] {{1}}, new int[1]);
    }

    /** One curve for each cell. */
    static Shape curves(Grouping cells, Marginal number) {
        double[][] waves = number.waves();
        double[][] features =
                Stream.concat(Arrays.stream(waves), number.spikes().stream()).toArray(double[][]::new);
        int[] group = IntStream.range(0, features.length)
                .map(k -> k < waves.length ? Math.min(k, 1) : 2)
                .toArray();
        return new Shape(cells, new Axis[] {number.axis()}, features, group);
    }

    /** Products of centred features, which leave each number's own effect to its curve. */
    static Shape surface(Marginal first, Marginal second) {
        List<double[]> features = new ArrayList<>();
        IntStream.Builder group = IntStream.builder();
        List<double[]> along = List.of(first.waves());
        List<double[]> across = List.of(second.waves());
        for (int a = 0; a < along.size(); a++) {
            for (int b = 0; b < across.size(); b++) {
                if (a + b < Math.max(along.size(), across.size()) + 1) {
                    features.add(product(along.get(a), across.get(b)));
                    group.add(a + b == 0 ? 0 : a + b <= SMOOTH_FREQUENCIES ? 1 : 2);
                }
            }
        }
        List<List<double[]>> ofSpikes = List.of(
                products(first.spikes(), second.spikes()),
                products(first.spikes(), across),
                products(along, second.spikes()));
        for (int k = 0; k < ofSpikes.size(); k++) {
            for (double[] feature : ofSpikes.get(k)) {
                features.add(feature);
                group.add(3 + k);
            }
        }
        return new Shape(
                new Grouping.Whole(),
                new Axis[] {first.axis(), second.axis()},
                features.toArray(double[][]::new),
                group.build().toArray());
    }

    private static List<double[]> products(List<double[]> along, List<double[]> across) {
        return along.stream()
                .flatMap(left -> across.stream().map(right -> product(left, right)))
                .toList();
    }

    private static double[] product(double[] left, double[] right) {
        return IntStream.range(0, left.length * right.length)
                .mapToDouble(node -> left[node % left.length] * right[node / left.length])
                .toArray();
    }

    int groups() {
        return Arrays.stream(group).max().orElseThrow() + 1;
    }

    /** The features of the groups that have any size. */
    int[] kept(double[] deviation) {
        return IntStream.range(0, group.length)
                .filter(k -> deviation[group[k]] > 0)
                .toArray();
    }

    Term sized(double[] deviation) {
        int[] kept = kept(deviation);
        double[][] basis = new double[features[0].length][kept.length];
        for (int k = 0; k < kept.length; k++) {
            for (int node = 0; node < basis.length; node++) {
                basis[node][k] = deviation[group[kept[k]]] * features[kept[k]][node];
            }
        }
        return new Term(cells, axes, basis);
    }
}
