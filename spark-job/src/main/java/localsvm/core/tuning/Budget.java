package localsvm.core.tuning;

import java.util.Arrays;
import java.util.Locale;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;

/**
 * The robustness budget S. Since ‖f‖ ≤ ℓ/(2λ), a row of weight v moves a region's prediction by at most
 * s·ℓ·v / (λ(n + v)), so the budget is a floor on λ.
 */
public final class Budget {
    /** The solver's own error may use this share of the budget. */
    private static final double SOLVER_SHARE = 0.01;

    private Budget() {}

    /** The smallest λ that keeps the budget; 0 if there is no budget. */
    public static double minLambda(Plan plan, double lipschitz, double labelScale, double weight) {
        double added = plan.addedRowWeight();
        return plan.settings()
                .find(Catalog.MAX_SHIFT)
                .map(shift -> labelScale * lipschitz * added / (shift * (weight + added)))
                .orElse(0.0);
    }

    /** The largest duality gap G at which the solver's error, s·√(G/λ), is within its share. */
    static double maxGap(Plan plan, double labelScale, double lambda) {
        return plan.settings()
                .find(Catalog.MAX_SHIFT)
                .map(shift -> lambda * Math.pow(SOLVER_SHARE * shift / labelScale, 2))
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** Those of the user's λ values that keep the budget. */
    static double[] keeping(double[] lambdas, double minLambda) {
        double[] kept =
                Arrays.stream(lambdas).filter(lambda -> lambda >= minLambda).toArray();
        if (kept.length == 0 && lambdas.length > 0) {
            throw new BadInputException(Message.of(
                    String.format(Locale.ROOT, "A lambda of %.3g breaks ", lambdas[lambdas.length - 1]),
                    Catalog.MAX_SHIFT.option(),
                    String.format(
                            Locale.ROOT,
                            ": a region needs at least %.3g. Raise lambda or the budget, or leave lambda to tuning.",
                            minLambda)));
        }
        return kept;
    }
}
