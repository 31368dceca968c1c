package localsvm.core.global;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import localsvm.core.linalg.Vectors;
import localsvm.core.simd.Simd;
import org.jspecify.annotations.Nullable;

/**
 * Mallows' weights for the global machine. The plan fixes a matrix H₀ near the summed objective's Hessian, by
 * H₀⁻¹ = (I − WWᵀ) / ridge. A point's spread is s(x) = √(Φᵀ H₀⁻¹ Φ), and a row there counts min(1, limit / s(x)) times, so no
 * added row can push harder than the limit.
 */
public final class LeverageCap implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Of ‖Φ‖². It is added to every squared spread, and is far above the rounding error of a projection in float. */
    private static final double ROUNDING = 1e-5;

    private final List<Term> terms;
    private final float[][] directions;
    private final double ridge;
    private final double limit;
    private transient volatile @Nullable Projection projection;

    /** @param directions W, one row per coefficient */
    public LeverageCap(List<Term> terms, float[][] directions, double ridge, double limit) {
        this.terms = terms;
        this.directions = directions;
        this.ridge = ridge;
        this.limit = limit;
    }

    public float[][] directions() {
        return directions;
    }

    /** About what it adds to a saved model. */
    public long bytes() {
        return (long) Float.BYTES * directions.length * directions[0].length;
    }

    public double ridge() {
        return ridge;
    }

    public double limit() {
        return limit;
    }

    public LeverageCap withLimit(double newLimit) {
        LeverageCap cap = new LeverageCap(terms, directions, ridge, newLimit);
        cap.projection = projection;
        return cap;
    }

    public synchronized Projection projection() {
        Projection known = projection;
        if (known == null) {
            known = new Projection(terms, directions);
            projection = known;
        }
        return known;
    }

    /** s at the point where a reader of {@link #projection} stands. */
    public double spread(Projection.Reader point) {
        return Math.sqrt(Math.max(0, (1 + ROUNDING) * point.squaredFeatures() - point.squaredProjection()) / ridge);
    }

    /** s at each of some scaled points. */
    public double[] spreads(float[] scaled, int width) {
        Projection.Reader reader = projection().reader();
        double[] spreads = new double[width == 0 ? 0 : scaled.length / width];
        Arrays.setAll(spreads, i -> spread(reader.at(scaled, i * width)));
        return spreads;
    }

    public double weight(double spread) {
        return spread <= limit ? 1 : limit / spread;
    }

    /** √(vᵀ H₀⁻¹ v). */
    public double inverseNorm(double[] vector) {
        double[] projected = new double[directions[0].length];
        for (int k = 0; k < vector.length; k++) {
            Simd.LOOPS.addScaled(directions[k], vector[k], projected, projected.length);
        }
        return Math.sqrt(Math.max(0, Vectors.dot(vector, vector) - Vectors.dot(projected, projected)) / ridge);
    }
}
