package localsvm.core.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.features.FeatureMap;
import localsvm.core.global.GlobalMachine;
import localsvm.core.global.Term;

/** What the sizes of the global machine's terms suggest for a local kernel. */
final class TermSizes {
    /** Of an effect's variance. It is low, since a column that does little alone may matter beside others. */
    private static final double POWER = 0.125;

    /** No column counts as having less than this share of the mean variance. */
    private static final double FLOOR = 0.001;

    private static final int LARGEST = 12;

    private record Effect(Term term, double variance) {}

    private final FeatureMap map;
    private final int scaledWidth;
    private final List<Effect> effects = new ArrayList<>();

    /** From rows that a map with a global machine has mapped. */
    TermSizes(FeatureMap map, Rows mapped) {
        this.map = map;
        scaledWidth = mapped.scaledWidth;
        GlobalMachine machine = Objects.requireNonNull(map.global()).machine();
        for (int output = 0; output < machine.outputs(); output++) {
            List<Term> terms = machine.kernels().get(output).terms();
            for (int t = 0; t < terms.size(); t++) {
                double deviation = Stats.standardDeviation(machine.effects(output, t, mapped.scaled, scaledWidth));
                effects.add(new Effect(terms.get(t), deviation * deviation));
            }
        }
    }

    /** One scale per coordinate, which follows its column's effect. */
    double[] scales() {
        double[] variances = new double[scaledWidth];
        for (Effect effect : effects) {
            for (int column : effect.term().coordinates()) {
                variances[column] += effect.variance();
            }
        }
        double mean = Stats.sum(variances) / variances.length + Double.MIN_NORMAL;
        return IntStream.range(0, map.space().width())
                .mapToDouble(j -> Math.pow(variances[map.scaledCoordinate(j)] / mean + FLOOR, POWER))
                .toArray();
    }

    /** The coordinates of the largest terms that read a number. */
    List<List<Integer>> largest() {
        // A category's own coordinate comes after that of its effect, and so replaces it here.
        Map<Integer, Integer> local = new HashMap<>();
        IntStream.range(0, map.space().width()).forEach(j -> local.put(map.scaledCoordinate(j), j));
        return effects.stream()
                .filter(effect -> effect.term().axes().length > 0)
                .sorted(Comparator.comparingDouble(effect -> -effect.variance()))
                .map(effect -> Arrays.stream(effect.term().coordinates())
                        .sorted()
                        .mapToObj(local::get)
                        .toList())
                .distinct()
                .limit(LARGEST)
                .toList();
    }
}
