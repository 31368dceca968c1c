package localsvm.core.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import localsvm.core.Fit;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelType;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.junit.jupiter.api.Test;

/** Against least squares on landmarks, which has a closed form. */
class CompactLandmarksTest {
    private static final double LAMBDA = 1e-3;
    private static final double JITTER = 1e-3;

    private record Ridge(Space space, double[] scales, Kernel kernel, Rows rows) {
        double squaredDistance(double[] x, int i, double[] z, int k) {
            double sum = 0;
            for (int j = 0; j < rows.width; j++) {
                double gap = x[i * rows.width + j] - z[k * rows.width + j];
                double unscaled =
                        j < space.numeric() ? gap * gap : gap == 0 ? 0 : space.mismatch()[j - space.numeric()];
                sum += scales[j] * scales[j] * unscaled;
            }
            return sum;
        }

        RealMatrix between(double[] x, double[] z) {
            double power = kernel.type() == KernelType.GAUSSIAN ? 1 : 0.5;
            double[][] values = new double[x.length / rows.width][z.length / rows.width];
            for (int i = 0; i < values.length; i++) {
                for (int k = 0; k < values[i].length; k++) {
                    values[i][k] = Math.exp(-kernel.gamma() * Math.pow(squaredDistance(x, i, z, k), power));
                }
            }
            return MatrixUtils.createRealMatrix(values);
        }

        Solved on(double[] landmarks) {
            RealMatrix design = between(rows.values, landmarks);
            RealMatrix penalty = between(landmarks, landmarks)
                    .add(MatrixUtils.createRealIdentityMatrix(design.getColumnDimension())
                            .scalarMultiply(JITTER))
                    .scalarMultiply(LAMBDA * rows.size());
            RealVector labels = new ArrayRealVector(rows.label);
            RealVector beta = new LUDecomposition(
                            design.transpose().multiply(design).add(penalty))
                    .getSolver()
                    .solve(design.preMultiply(labels));
            RealVector residuals = labels.subtract(design.operate(beta));
            return new Solved(
                    residuals.mapDivide(LAMBDA * rows.size()),
                    beta,
                    (residuals.dotProduct(residuals) + beta.dotProduct(penalty.operate(beta))) / rows.size());
        }

        double[] descend(double[] start) {
            double[][] gram = new double[rows.size()][];
            return new LandmarkDescent(space, rows, scales, kernel).from(start, new double[0][], (matrix, near) -> {
                Arrays.setAll(gram, i -> Stats.widened(matrix.rows()[i]));
                RealMatrix features = MatrixUtils.createRealMatrix(gram);
                RealMatrix ridge =
                        MatrixUtils.createRealIdentityMatrix(rows.size()).scalarMultiply(LAMBDA * rows.size());
                return new double[][] {
                    new LUDecomposition(features.multiply(features.transpose()).add(ridge))
                            .getSolver()
                            .solve(new ArrayRealVector(rows.label))
                            .toArray()
                };
            });
        }
    }

    private record Solved(RealVector alpha, RealVector beta, double objective) {}

    /** Two numbers, and a category of three. */
    private static double[][] mixedPoints(Random random, int count) {
        double[][] points = Fit.uniformPoints(random, count, 3);
        Arrays.stream(points).forEach(x -> x[2] = random.nextInt(3));
        return points;
    }

    private static double[] flat(double[][] points) {
        return Arrays.stream(points).flatMapToDouble(Arrays::stream).toArray();
    }

    @Property(tries = 20, seed = "1")
    void theGradientIsTheObjectivesFiniteDifference(@ForAll long seed, @ForAll boolean gaussian) {
        Random random = new Random(seed);
        Ridge ridge = new Ridge(
                new Space(2, new int[] {3}, new double[] {2}),
                new double[] {0.7, 2, 0.4},
                Kernel.radial(gaussian ? KernelType.GAUSSIAN : KernelType.LAPLACIAN, 0.8),
                Fit.labelled(mixedPoints(random, 90), x -> Math.sin(3 * x[0]) + x[1] * x[2]));
        double[] landmarks = flat(mixedPoints(random, 35));
        Solved solved = ridge.on(landmarks);

        double[][] downhill = new LandmarkGradient(ridge.space, ridge.rows, ridge.scales, ridge.kernel)
                .downhill(landmarks, new double[][] {solved.alpha.toArray()}, new double[][] {solved.beta.toArray()});

        double step = 1e-6;
        for (int k : new int[] {0, 17, 34}) {
            for (int j = 0; j < 2; j++) {
                double[] ahead = landmarks.clone();
                double[] behind = landmarks.clone();
                ahead[3 * k + j] += step / ridge.scales[j];
                behind[3 * k + j] -= step / ridge.scales[j];
                double fall = (ridge.on(behind).objective - ridge.on(ahead).objective) / (2 * step);
                assertThat(2 * LAMBDA * downhill[k][j]).isCloseTo(fall, within(1e-6 + 1e-3 * Math.abs(fall)));
            }
        }
    }

    @Test
    void numbersMoveMostOfTheWayToTheExactObjectiveAndStayOffTheRows() {
        Random random = new Random(1);
        Space space = Space.euclidean(5);
        Rows rows = Fit.labelled(Fit.uniformPoints(random, 200, 5), x -> Math.sin(3 * x[0] * x[1]) + x[2] * x[2]);
        Ridge ridge = new Ridge(space, space.unitScales(), Kernel.radial(KernelType.LAPLACIAN, 0.4), rows);
        double[] start = CompactLandmarks.ofPairs(space, rows);
        double exact = ridge.on(rows.values).objective;

        double[] moved = ridge.descend(start);

        assertThat(ridge.on(moved).objective - exact).isBetween(0.0, 0.5 * (ridge.on(start).objective - exact));
        for (int i = 0; i < rows.size(); i++) {
            int row = i;
            double toNeighbour = IntStream.range(0, rows.size())
                    .filter(other -> other != row)
                    .mapToDouble(other -> ridge.squaredDistance(rows.values, row, rows.values, other))
                    .min()
                    .orElseThrow();
            assertThat(IntStream.range(0, moved.length / rows.width)
                            .mapToDouble(
                                    k -> Math.sqrt(ridge.squaredDistance(rows.values, row, moved, k) / toNeighbour)))
                    .allMatch(share -> share > 0.2499);
        }
    }

    @Test
    void everyCategoryStillCountsWhereThereAreNoNumbers() {
        Random random = new Random(2);
        Space space = new Space(0, new int[] {4, 4, 4, 4}, new double[] {1, 1, 1, 1});
        double[][] points = new double[300][];
        Arrays.setAll(points, i -> random.ints(4, 0, 4).asDoubleStream().toArray());

        for (int signal = 0; signal < 4; signal++) {
            int category = signal;
            Rows rows = Fit.labelled(points, x -> x[category] == 1 ? 1 : 0).merged();
            double[] landmarks = CompactLandmarks.ofPairs(space, rows);
            Ridge ridge = new Ridge(space, space.unitScales(), Kernel.radial(KernelType.GAUSSIAN, 0.3), rows);

            // A machine that cannot see the category is left with the label's variance, 3/16.
            assertThat(ridge.on(landmarks).objective).isLessThan(0.03);
            assertThat(IntStream.range(0, landmarks.length / 4)
                            .mapToObj(k -> Arrays.copyOfRange(landmarks, 4 * k, 4 * k + 4)))
                    .doesNotContain(points);
        }
    }
}
