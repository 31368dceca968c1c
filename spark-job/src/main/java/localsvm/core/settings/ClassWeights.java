package localsvm.core.settings;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.Stats;

/** Reads the class weights setting. */
public final class ClassWeights {
    private ClassWeights() {}

    /**
     * The factor on each class's rows.
     *
     * @param totals the total row weight of each class
     */
    public static double[] of(Settings settings, List<String> classes, double[] totals) {
        double[] weights = new double[totals.length];
        Arrays.fill(weights, 1);
        Optional<String> given = settings.find(Catalog.CLASS_WEIGHTS);
        if (given.equals(Optional.of("balanced"))) {
            double perClass = Stats.sum(totals)
                    / Arrays.stream(totals).filter(total -> total > 0).count();
            // Rounding hides the order in which the totals were summed.
            Arrays.setAll(weights, k -> totals[k] > 0 ? (float) (perClass / totals[k]) : 1);
        } else if (given.isPresent()) {
            ValueType.items(given.get()).forEach(pair -> set(weights, pair, classes));
        }
        return weights;
    }

    private static void set(double[] weights, String pair, List<String> classes) {
        int sign = pair.lastIndexOf('=');
        int k = sign < 0 ? -1 : classes.indexOf(pair.substring(0, sign).strip());
        double weight;
        try {
            weight = ValueType.NUMBER.parse().apply(pair.substring(sign + 1));
        } catch (IllegalArgumentException e) {
            weight = -1;
        }
        if (k < 0 || weight < 0 || weight > 1e12) {
            throw new BadInputException(Message.of(
                    Catalog.CLASS_WEIGHTS.label(),
                    " has '" + pair
                            + "'. Give balanced, or CLASS=WEIGHT with a weight from 0 to 1e12 and a class among "
                            + String.join(", ", classes.subList(0, Math.min(20, classes.size()))) + "."));
        }
        weights[k] = weight;
    }
}
