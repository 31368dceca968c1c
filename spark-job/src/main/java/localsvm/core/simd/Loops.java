package localsvm.core.simd;

/**
 * The hot loops. Every length is a multiple of {@link #TILE}, so no loop has a tail. Sums run in a fixed order and use
 * only fma, add, multiply and sqrt, so results do not depend on the twin, the vector width or the JIT.
 */
public interface Loops {
    /** Points are stored in tiles of this many: tile by tile, then coordinate by coordinate, then point by point. */
    int TILE = 64;

    /** A matrix product writes this many columns at a time. */
    int STRIP = 32;

    /** The global machine's loops take this many fits at a time, whose numbers lie side by side. */
    int FITS = 8;

    /** A dot product keeps this many partial sums. */
    int PARTIAL_SUMS = 32;

    /** The bits of a pick that hold its index, which limits a region to 131,072 rows. */
    int INDEX_MASK = (1 << 17) - 1;

    static int padded(int length) {
        return (length + TILE - 1) / TILE * TILE;
    }

    /**
     * out[i] = base + Σ (point i − query)² over the first {@code numeric} coordinates, plus {@code mismatch[c]} for each
     * later coordinate c in which they differ.
     */
    void squaredDistances(float[] tiles, int numeric, float[] mismatch, float[] query, float base, float[] out, int n);

    /** out[i] = base + ⟨point i, query⟩ over the numeric coordinates, less {@code mismatch[c]} / 2 as above. */
    void innerProducts(float[] tiles, int numeric, float[] mismatch, float[] query, float base, float[] out, int n);

    /** values[i] = exp(−rate · values[i]). */
    void decay(float[] values, float rate, int n);

    /** values[i] = √values[i]. */
    void root(float[] values, int n);

    /** values[i] = exp(−rate · √values[i]). */
    default void decayOfRoot(float[] values, float rate, int n) {
        root(values, n);
        decay(values, rate, n);
    }

    /** y += a · x. */
    void addScaled(float[] x, float a, float[] y, int n);

    /** y += a · x, in double. */
    void addScaled(float[] x, double a, double[] y, int n);

    /** ⟨x, y⟩ in double. {@code partial} is scratch space for {@link #PARTIAL_SUMS} numbers. */
    double dot(float[] x, double[] y, double[] partial, int n);

    /** ⟨x, y⟩ in float, likewise. */
    float dot(float[] x, float[] y, float[] partial, int n);

    /**
     * out[i][j] = Σ left[i][k] · right[k][j] over k < depth, for the first so many rows i and for {@code start ≤ j < end},
     * which are multiples of {@link #STRIP}.
     */
    void multiply(float[][] left, int rows, float[][] right, int depth, float[][] out, int start, int end);

    /** out = Σ factors[k] · rows[k] over k &lt; count. */
    void combine(float[][] rows, float[] factors, int count, float[] out, int n);

    /** byRow[i] += left[i] · byNode[node[i]] + right[i] · byNode[node[i] + 1], for any n, where each entry is {@link #FITS} numbers. */
    void interpolate(int[] node, double[] left, double[] right, double[] byNode, double[] byRow, int n);

    /** The transpose of that: adds shares of each row's entry to its two nodes. */
    void distribute(int[] node, double[] left, double[] right, double[] byNode, double[] byRow, int n);

    /**
     * y += a · x, and then finds the i with the largest weight[i] · max(low[i] − y[i], y[i] − high[i]). Returns that
     * float's bits with i in place of the {@link #INDEX_MASK} bits, or 0 if none is positive. One integer maximum then
     * finds both, whatever the order of the lanes.
     */
    int addScaledAndPick(float[] x, float a, float[] y, float[] low, float[] high, float[] weight, int n);
}
