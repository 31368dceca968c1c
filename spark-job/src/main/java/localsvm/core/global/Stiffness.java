package localsvm.core.global;

import java.io.Serializable;

/**
 * How firmly the rows hold one fit of a global machine whose leverages are capped. Norms are those of the cap's H₀.
 *
 * @param ratio μ², for which ridge · I + Σ weight · ω² · L″ · ΦΦᵀ ≥ H₀ / μ²
 * @param gradient the norm of the summed objective's gradient where the solver stopped
 * @param penalty the norm of what one more unit of weight adds to the penalty's gradient
 */
public record Stiffness(double ratio, double gradient, double penalty) implements Serializable {
    /** The weaker of two in every respect, which holds for both. */
    public Stiffness weakest(Stiffness other) {
        return new Stiffness(
                Math.max(ratio, other.ratio), Math.max(gradient, other.gradient), Math.max(penalty, other.penalty));
    }

    /**
     * R: with so much weight added, the minimiser is within s(x) · R of this fit at every x. It solves
     * (1 − e^(−cR)) / c = μ² · push for the limit c, and is infinite where the push is too large for that.
     */
    public double radius(LeverageCap cap, double lipschitz, double addedWeight) {
        double strain = ratio * cap.limit() * (addedWeight * (lipschitz * cap.limit() + penalty) + gradient);
        return strain < 1 ? -Math.log1p(-strain) / cap.limit() : Double.POSITIVE_INFINITY;
    }
}
