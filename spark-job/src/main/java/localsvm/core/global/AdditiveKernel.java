package localsvm.core.global;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the plan holds of one output's global machine. The machine g minimises the mean loss of (label − centre) / scale,
 * plus λ‖g‖², and its score is centre + scale · g. A classifier's scale is 1, and its centre is the prior log odds.
 *
 * @param cap a factor of at most 1 on each row's loss, where there is one
 * @param corrections under monotone rules, for each term, what the plan adds to its values before they are imposed; empty for nothing
 */
public record AdditiveKernel(
        List<Term> terms,
        double centre,
        double scale,
        double lambda,
        @Nullable LeverageCap cap,
        List<MonotoneRule> rules,
        List<float[]> corrections)
        implements Serializable {
    public AdditiveKernel(List<Term> terms, double centre, double scale, double lambda) {
        this(terms, centre, scale, lambda, null, List.of(), List.of());
    }

    public AdditiveKernel withLambda(double newLambda) {
        return new AdditiveKernel(terms, centre, scale, newLambda, cap, rules, corrections);
    }

    public AdditiveKernel withCap(@Nullable LeverageCap newCap) {
        return new AdditiveKernel(terms, centre, scale, lambda, newCap, rules, corrections);
    }

    public AdditiveKernel withRules(List<MonotoneRule> newRules) {
        return new AdditiveKernel(terms, centre, scale, lambda, cap, newRules, corrections);
    }

    public AdditiveKernel withCorrections(List<float[]> newCorrections) {
        return new AdditiveKernel(terms, centre, scale, lambda, cap, rules, newCorrections);
    }

    public boolean hasRarities() {
        return terms.stream().anyMatch(term -> term.cells() instanceof Grouping.Rarity);
    }

    /** With each rarity {@link Grouping.Rarity#withoutHashes}, and with no cap. */
    public AdditiveKernel withoutHashes(long rows) {
        return new AdditiveKernel(
                terms.stream()
                        .map(term -> term.cells() instanceof Grouping.Rarity rarity
                                ? new Term(rarity.withoutHashes(rows), term.axes(), term.basis())
                                : term)
                        .toList(),
                centre,
                scale,
                lambda,
                null,
                rules,
                corrections);
    }

    /** The number of coefficients: each term's, one after another. */
    public int size() {
        return terms.stream().mapToInt(Term::size).sum();
    }

    /** Where each term's coefficients start, and then where the last one's end. */
    public int[] starts() {
        int[] starts = new int[terms.size() + 1];
        for (int t = 0; t < terms.size(); t++) {
            starts[t + 1] = starts[t] + terms.get(t).size();
        }
        return starts;
    }

    /** ‖k‖∞, or an upper bound on it. */
    public double sup() {
        return Math.sqrt(terms.stream().mapToDouble(Term::squaredSup).sum());
    }

    /** Each term's {@link Term#values}. */
    public double[][] values(double[] coefficients) {
        double[][] values = new double[terms.size()][];
        int from = 0;
        for (int t = 0; t < values.length; t++) {
            values[t] = terms.get(t).values(coefficients, from);
            from += terms.get(t).size();
        }
        return values;
    }

    /** The same sum, with each monotone number's curve moved into its pairs. */
    public double[][] sharedValues(double[] coefficients) {
        double[][] values = values(coefficients);
        rules.forEach(rule -> rule.shareCurve(terms, values));
        return values;
    }

    /** The values that score a row, with the monotone rules imposed. */
    public double[][] scoringValues(double[] coefficients) {
        double[][] values = sharedValues(coefficients);
        for (int t = 0; t < corrections.size(); t++) {
            for (int node = 0; node < corrections.get(t).length; node++) {
                values[t][node] += corrections.get(t)[node];
            }
        }
        for (int t = 0; t < values.length; t++) {
            for (MonotoneRule rule : rules) {
                rule.impose(terms.get(t), values[t]);
            }
        }
        return values;
    }
}
