package localsvm.core.tuning;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.features.FeatureMap;
import localsvm.core.global.GlobalMachine;
import localsvm.core.global.Term;

/** Scales for a local kernel that follow each column's effect in the global machine. */
final class EffectScales {
    /** Of an effect's variance. It is low, since a column that does little alone may matter beside others. */
    private static final double POWER = 0.125;

    /** No column counts as having less than this share of the mean variance. */
    private static final double FLOOR = 0.001;

    private EffectScales() {}

    /** One scale per coordinate, from rows that a map with a global machine has mapped. */
    static double[] of(FeatureMap map, Rows mapped) {
        GlobalMachine machine = Objects.requireNonNull(map.global()).machine();
        double[] variances = new double[mapped.scaledWidth];
        for (int output = 0; output < machine.outputs(); output++) {
            List<Term> terms = machine.kernels().get(output).terms();
            for (int t = 0; t < terms.size(); t++) {
                double deviation =
                        Stats.standardDeviation(machine.effects(output, t, mapped.scaled, mapped.scaledWidth));
                for (int column : terms.get(t).coordinates()) {
                    variances[column] += deviation * deviation;
                }
            }
        }
        double mean = Stats.sum(variances) / variances.length + Double.MIN_NORMAL;
        return IntStream.range(0, map.space().width())
                .mapToDouble(j -> Math.pow(variances[map.scaledCoordinate(j)] / mean + FLOOR, POWER))
                .toArray();
    }
}
