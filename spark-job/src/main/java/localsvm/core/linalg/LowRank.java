package localsvm.core.linalg;

import java.util.Arrays;
import java.util.concurrent.ForkJoinTask;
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

    /** A loop over part of a row starts at a multiple of this, to stay on whole vectors. */
    private static final int ALIGN = 16;

    /**
     * Nyström's approximation of ridge · I + G, from the product GΩ with any Ω. It is never above that matrix, since
     * LLᵀ = GΩ (ΩᵀGΩ)⁻¹ ΩᵀG is G seen through a projection.
     */
    public static LowRank below(double[][] test, double[][] product, double ridge) {
        ForkJoinTask<double[][]> squares =
                ForkJoinTask.adapt(() -> squares(product)).fork();
        double[][] map = map(symmetricCross(test, product), squares.join(), ridge);
        double[][] directions = new double[product.length][map.length];
        IntStream.range(0, product.length).parallel().forEach(i -> addTimesTriangle(product[i], map, directions[i]));
        return new LowRank(directions, ridge);
    }

    /** The upper triangular M for which W = GΩM, from the upper triangle of ΩᵀGΩ and from (GΩ)ᵀGΩ. */
    private static double[][] map(double[][] core, double[][] squares, double ridge) {
        double largest = IntStream.range(0, core.length)
                .mapToDouble(k -> core[k][k])
                .max()
                .orElseThrow();
        double[][] map = shifted(new double[core.length][core.length], 1);
        whiten(map, core, JITTER * (largest + ridge));
        whiten(map, cross(map, cross(squares, map)), ridge);
        return map;
    }

    private static void addTimesTriangle(double[] row, double[][] triangle, double[] sum) {
        int k = 0;
        for (; k + 4 <= row.length; k += 4) {
            Cholesky.subtractFour(
                    triangle, k, -row[k], -row[k + 1], -row[k + 2], -row[k + 3], sum, k / ALIGN * ALIGN, sum.length);
        }
        for (; k < row.length; k++) {
            Vectors.add(row[k], triangle[k], sum);
        }
    }

    /** Multiplies a tall matrix by U⁻¹, where UᵀU = square + shift · I. */
    private static void whiten(double[][] tall, double[][] square, double shift) {
        Cholesky factor = new Cholesky(shifted(square, shift), shift);
        for (int from = 0; from < tall.length; from += BATCH) {
            factor.forward(Arrays.copyOfRange(tall, from, Math.min(tall.length, from + BATCH)));
        }
    }

    private static double[][] transposed(double[][] square) {
        double[][] turned = new double[square.length][square.length];
        for (int k = 0; k < square.length; k++) {
            for (int j = 0; j < square.length; j++) {
                turned[j][k] = square[k][j];
            }
        }
        return turned;
    }

    private static double[][] shifted(double[][] square, double shift) {
        double[][] copy = Arrays.stream(square).map(double[]::clone).toArray(double[][]::new);
        for (int k = 0; k < copy.length; k++) {
            copy[k][k] += shift;
        }
        return copy;
    }

    /** leftᵀ · right. */
    private static double[][] cross(double[][] left, double[][] right) {
        return cross(left, right, false);
    }

    /** The same where it is known to be symmetric, from its upper triangle. */
    private static double[][] symmetricCross(double[][] left, double[][] right) {
        double[][] product = cross(left, right, true);
        for (int k = 0; k < product.length; k++) {
            for (int j = 0; j < k; j++) {
                product[k][j] = product[j][k];
            }
        }
        return product;
    }

    private static double[][] squares(double[][] tall) {
        return symmetricCross(tall, tall);
    }

    private static double[][] cross(double[][] left, double[][] right, boolean upperOnly) {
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
                            upperOnly ? k / ALIGN * ALIGN : 0,
                            product[k].length);
                }
                for (; row < end; row++) {
                    Vectors.add(left[row][k], right[row], product[k]);
                }
            }
        }
        return product;
    }

    /** Compares other matrices with this one. */
    public Comparison comparison() {
        return new Comparison(this, squares(directions));
    }

    /** A planned matrix, with VᵀV for its directions V. */
    public record Comparison(LowRank planned, double[][] squares) {
        /**
         * A μ² near the least for which the matrix that {@link #below} gives from GV is at least the planned one over μ²;
         * infinite if that is very large. Its own directions are never formed.
         */
        public double ratio(double[][] product, double ridge) {
            double[][] core = cross(product, planned.directions);
            double[][] own = LowRank.squares(product);
            double[][] map = map(transposed(core), own, ridge);
            return leastRatio(squares, cross(map, cross(own, map)), cross(core, map)) * planned.ridge / ridge;
        }
    }

    private static double leastRatio(double[][] theirs, double[][] ours, double[][] mixed) {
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
        return proven;
    }

    /**
     * Whether I − WWᵀ ≤ m (I − VVᵀ), for our W and their V. By Schur's complement and Woodbury's identity, that is whether
     * (m − 1)/m · I − VᵀV + VᵀW ((m − 1) I + WᵀW)⁻¹ WᵀV is positive definite.
     */
    private static boolean covers(double ratio, double[][] theirs, double[][] ours, double[][] mixed) {
        double[][] whitened = shifted(mixed, 0);
        whiten(whitened, ours, ratio - 1);
        double[][] rest = shifted(squares(transposed(whitened)), (ratio - 1) / ratio);
        for (int k = 0; k < rest.length; k++) {
            Vectors.add(-1, theirs[k], rest[k]);
        }
        return new Cholesky(rest, 1e-12).positiveDefinite();
    }
}
