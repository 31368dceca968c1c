package localsvm.core.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;

class LowRankTest {
    private static final int SIZE = 22;

    private static double[][] gaussian(Random random, int rows, int columns) {
        return Stream.generate(() -> DoubleStream.generate(random::nextGaussian)
                        .limit(columns)
                        .toArray())
                .limit(rows)
                .toArray(double[][]::new);
    }

    private static RealMatrix inverse(LowRank matrix) {
        RealMatrix directions = MatrixUtils.createRealMatrix(matrix.directions());
        return MatrixUtils.createRealIdentityMatrix(SIZE)
                .subtract(directions.multiply(directions.transpose()))
                .scalarMultiply(1 / matrix.ridge());
    }

    /** The least μ² for which left ≤ μ² · right. */
    private static double ratio(RealMatrix left, RealMatrix right) {
        RealMatrix whiten = MatrixUtils.inverse(new CholeskyDecomposition(right, 1e-6, 1e-14).getL());
        RealMatrix relative = whiten.multiply(left).multiply(whiten.transpose());
        return new SingularValueDecomposition(relative).getNorm();
    }

    private static LowRank sketch(RealMatrix gram, double[][] test, double ridge) {
        return LowRank.below(
                test, gram.multiply(MatrixUtils.createRealMatrix(test)).getData(), ridge);
    }

    private static RealMatrix gram(Random random) {
        RealMatrix rows = MatrixUtils.createRealMatrix(gaussian(random, 40, SIZE));
        return rows.transpose().multiply(rows);
    }

    @Property(tries = 30, seed = "1")
    void aSketchIsNeverAboveItsMatrixAndAFullOneEqualsIt(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = SIZE - 1) int columns) {
        Random random = new Random(seed);
        RealMatrix gram = gram(random);
        RealMatrix exact = MatrixUtils.inverse(
                gram.add(MatrixUtils.createRealIdentityMatrix(SIZE).scalarMultiply(3)));

        assertThat(ratio(exact, inverse(sketch(gram, gaussian(random, SIZE, columns), 3))))
                .isLessThan(1 + 1e-9);
        assertThat(ratio(
                        inverse(sketch(
                                gram, MatrixUtils.createRealIdentityMatrix(SIZE).getData(), 3)),
                        exact))
                .isCloseTo(1, within(1e-3));
    }

    @Property(tries = 30, seed = "2")
    void theRatioIsJustAboveTheLargestGeneralisedEigenvalue(@ForAll long seed) {
        Random random = new Random(seed);
        LowRank theirs = sketch(gram(random), gaussian(random, SIZE, 21), 3);
        RealMatrix gram = gram(random);
        LowRank ours = sketch(gram, theirs.directions(), 2);
        double[][] product =
                gram.multiply(MatrixUtils.createRealMatrix(theirs.directions())).getData();
        double exact = ratio(inverse(ours), inverse(theirs));

        assertThat(theirs.comparison().ratio(product, 2)).isBetween(exact, 1.1 * exact);
    }
}
