package localsvm.core.linalg;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A matrix H = ridge · I + LLᵀ, held as the W of few columns for which H⁻¹ = (I − WWᵀ) / ridge. Tall matrices are arrays of
 * their rows.
 */
public record LowRank(double[][] directions, double ridge) {
    /** Of the largest entry. It keeps a factorisation stable, and only lowers the approximation. */
    private static final double JITTER = 1e-6;

    private static final double LEAST_RATIO = 1.02;
    private static final double LARGEST_RATIO = 1e4;
    private static final int BISECTIONS = 8;
    private static final int BATCH = 32;

    /**
     * Nyström's approximation of ridge · I + G, from the product GΩ with any Ω. It is never above that matrix, since
     * LLᵀ = GΩ (ΩᵀGΩ)⁻¹ ΩᵀG is G seen through a projection. The product is overwritten.
     */
    public static LowRank below(double[][] test, double[][] product, double ridge) {
        double[][] core = cross(test, product);
        double largest = IntStream.range(0, core.length)
                .mapToDouble(k -> core[k][k])
                .max()
                .orElseThrow();
        whiten(product, core, JITTER * (largest + ridge));
        whiten(product, cross(product, product), ridge);
        return new LowRank(product, ridge);
    }

    /** Multiplies a tall matrix by U⁻¹, where UᵀU = square + shift · I. */
    private static void whiten(double[][] tall, double[][] square, double shift) {
        Cholesky factor = new Cholesky(shifted(square, shift), shift);
        for (int from = 0; from < tall.length; from += BATCH) {
            factor.forward(Arrays.copyOfRange(tall, from, Math.min(tall.length, from + BATCH)));
        }
    }

    private static double[][] shifted(double[][] square, double shift) {
        double[][] copy = Arrays.stream(square).map(double[]::clone).toArray(double[][]::new);
        for (int k = 0; k < copy.length; k++) {
            copy[k][k] += shift;
        }
        return copy;
    }

    /** leftᵀ · right. */
    public static double[][] cross(double[][] left, double[][] right) {
        double[][] product = new double[left[0].length][right[0].length];
        for (int from = 0; from < left.length; from += BATCH) {
            for (int k = 0; k < product.length; k++) {
                int end = Math.min(left.length, from + BATCH);
                int row = from;
                for (; row + 4 <= end; row += 4) {
                    Cholesky.subtractFour(
                            right,
                            row,
                            -left[row][k],
                            -left[row + 1][k],
                            -left[row + 2][k],
                            -left[row + 3][k],
                            product[k],
                            0,
                            product[k].length);
                }
                for (; row < end; row++) {
                    Vectors.add(left[row][k], right[row], product[k]);
                }
            }
        }
        return product;
    }

    /** A μ² near the least for which this matrix is at least the other over μ²; infinite if that is very large. */
    public double ratioTo(LowRank other) {
        double[][] theirs = cross(other.directions, other.directions);
        double[][] ours = cross(directions, directions);
        double[][] mixed = cross(other.directions, directions);
        if (!covers(LARGEST_RATIO, theirs, ours, mixed)) {
            return Double.POSITIVE_INFINITY;
        }
        // The search is on ln ln m, since most ratios are near 1.
        double low = Math.log(Math.log(LEAST_RATIO));
        double high = Math.log(Math.log(LARGEST_RATIO));
        double proven = LARGEST_RATIO;
        for (int step = 0; step < BISECTIONS; step++) {
            double middle = (low + high) / 2;
            double ratio = StrictMath.exp(StrictMath.exp(middle));
            if (covers(ratio, theirs, ours, mixed)) {
                high = middle;
                proven = ratio;
            } else {
                low = middle;
            }
        }
        return proven * other.ridge / ridge;
    }

    /**
     * Whether I − WWᵀ ≤ m (I − VVᵀ), for our W and their V. By Schur's complement and Woodbury's identity, that is whether
     * (m − 1)/m · I − VᵀV + VᵀW ((m − 1) I + WᵀW)⁻¹ WᵀV is positive definite.
     */
    private static boolean covers(double ratio, double[][] theirs, double[][] ours, double[][] mixed) {
        double[][] whitened = shifted(mixed, 0);
        whiten(whitened, ours, ratio - 1);
        double[][] turned = new double[ours.length][theirs.length];
        for (int k = 0; k < theirs.length; k++) {
            for (int j = 0; j < ours.length; j++) {
                turned[j][k] = whitened[k][j];
            }
        }
        double[][] rest = shifted(cross(turned, turned), (ratio - 1) / ratio);
        for (int k = 0; k < rest.length; k++) {
            Vectors.add(-1, theirs[k], rest[k]);
        }
        return new Cholesky(rest, 1e-12).positiveDefinite();
    }
}
