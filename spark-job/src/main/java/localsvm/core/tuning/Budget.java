package localsvm.core.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.loss.Loss;
import localsvm.core.model.GlobalShift;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;

/**
 * The robustness budget S. Since ‖f‖ ≤ ℓ/(2λ), a row of weight v moves a region's prediction by at most
 * s·ℓ·v / (λ(n + v)), so the budget is a floor on λ. A global machine gets a share of it, by a floor on its own λ.
 */
public final class Budget {
    /** The solver's own error may use this share of the budget. */
    private static final double SOLVER_SHARE = 0.01;

    /** The global machine's own move may use this share. The local machines' response to it comes out of the rest. */
    private static final double GLOBAL_SHARE = 0.25;

    /** Under a certificate, it may be this share of one row's own effect, or this much in log odds. */
    private static final double CERTIFICATE_SHARE = 0.1;

    private static final double CERTIFICATE_ERROR = 0.005;

    private Budget() {}

    /** The smallest λ that keeps the budget; 0 if there is no budget, and infinite if the global machine uses it all. */
    public static double minLambda(Plan plan, Loss loss, double labelScale, double weight) {
        if (!plan.settings().has(Catalog.MAX_SHIFT)) {
            return 0;
        }
        double added = plan.addedRowWeight();
        double moved = plan.solvedGlobal()
                .map(global -> GlobalShift.worstPerShare(
                                global, plan.objective().loss().lipschitz())
                        * added
                        / (global.machine().weight() + added))
                .orElse(0.0);
        double left = plan.settings().get(Catalog.MAX_SHIFT) - moved;
        double own = labelScale * loss.lipschitz() * added / (weight + added);
        if (moved == 0 || left <= 0) {
            return own / Math.max(0, left);
        }
        // own / λ + response / √λ = left.
        // The certificate knows a quantile's λ only to within a factor of 4, so its floor allows for that.
        double response =
                GlobalShift.response(loss, labelScale, moved) * (Double.isFinite(loss.maxCurvature()) ? 1 : 2);
        return Math.pow((response + Math.sqrt(response * response + 4 * own * left)) / (2 * left), 2);
    }

    /** The kernel, with a λ at which one added row keeps within the global machine's share of a budget. */
    static AdditiveKernel keeping(AdditiveKernel kernel, double budget, double lipschitz, double addedShare) {
        double excess = GlobalShift.worstPerShare(kernel, lipschitz) * addedShare / (GLOBAL_SHARE * budget);
        return kernel.withLambda(kernel.lambda() * Math.max(1, excess));
    }

    /** The gap at which the global machine's error is a small part of the solvers' share, whatever follows from it. */
    static double maxGap(Settings settings, List<AdditiveKernel> kernels) {
        return settings.find(Catalog.MAX_SHIFT)
                .map(shift -> kernels.stream()
                        .mapToDouble(kernel -> kernel.lambda()
                                * Math.pow(SOLVER_SHARE * SOLVER_SHARE * shift / (kernel.scale() * kernel.sup()), 2))
                        .min()
                        .orElseThrow())
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** The largest duality gap G at which the solver's error, s·√(G/λ), is within its share of a budget or a certificate. */
    static double maxGap(Plan plan, double labelScale, double lambda, double weight) {
        double budget = plan.settings()
                .find(Catalog.MAX_SHIFT)
                .map(shift -> SOLVER_SHARE * shift)
                .orElse(Double.POSITIVE_INFINITY);
        double certificate = plan.leverageCap().isPresent()
                ? Math.max(CERTIFICATE_ERROR, CERTIFICATE_SHARE / (2 * lambda * weight))
                : Double.POSITIVE_INFINITY;
        return lambda * Math.pow(Math.min(budget, certificate) / labelScale, 2);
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
