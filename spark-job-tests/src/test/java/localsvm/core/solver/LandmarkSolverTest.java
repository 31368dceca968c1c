package localsvm.core.solver;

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
import localsvm.core.kernel.LandmarkMatrix;
import localsvm.core.linalg.Vectors;
import localsvm.core.loss.Loss;
import localsvm.core.model.Classification;
import localsvm.core.model.Objective;
import localsvm.core.model.Regression;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LandmarkSolverTest {
    private static final Space SPACE = Space.euclidean(3);
    private static final int LANDMARKS = 20;

    private final Loss loss =
            Objective.of(Settings.DEFAULTS, new Classification(2)).loss();
    private final Random random = new Random(1);
    private final Rows rows = Fit.labelled(
            Fit.uniformPoints(random, 501, SPACE.width()), x -> Math.signum(x[0] * x[1] + random.nextGaussian()));
    private final double[] weight =
            random.ints(rows.size(), 0, 3).asDoubleStream().toArray();
    private final LandmarkMatrix matrix = new LandmarkMatrix(
            SPACE, rows, rows.head(LANDMARKS).values, SPACE.unitScales(), Kernel.radial(KernelType.GAUSSIAN, 1));

    private Solution solve(double cost, Stopping stopping) {
        return new Problem(loss, rows.label, weight, 1 / (2 * cost * Stats.sum(weight)))
                .solve(matrix, Solution.zero(matrix), stopping);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-3, 1, 150})
    void eachCoefficientIsItsCostTimesTheSlopeAtItsScore(double cost) {
        Solution solution = solve(cost, Stopping.certified(1e-12, 20_000));
        double[] scores = matrix.times(solution.alpha());

        assertThat(solution.converged()).isTrue();
        for (int i = 0; i < rows.size(); i++) {
            assertThat(solution.alpha()[i] / cost)
                    .isCloseTo(weight[i] * loss.negativeGradient(rows.label[i], scores[i]), within(1e-4));
        }
    }

    @Property(tries = 30, seed = "1")
    void aHighCostTakesPassesInProportionToItsRoot(
            @ForAll long seed,
            @ForAll @IntRange(min = 2, max = 5) int digits,
            @ForAll boolean gaussian,
            @ForAll("smoothLosses") String name) {
        Random own = new Random(seed);
        boolean classes = name.equals("classes");
        Loss smooth = classes
                ? loss
                : Objective.of(Settings.DEFAULTS.with(Catalog.LOSS, name), new Regression())
                        .loss();
        double[] labels = Arrays.stream(rows.label)
                .map(label -> classes ? label : label + 3 * own.nextGaussian())
                .toArray();
        double cost = Math.pow(10, digits);
        matrix.use(
                SPACE.unitScales(),
                Kernel.radial(gaussian ? KernelType.GAUSSIAN : KernelType.LAPLACIAN, own.nextDouble(0.02, 2)));

        Solution solution = new Problem(smooth, labels, weight, 1 / (2 * cost * Stats.sum(weight)))
                .solve(matrix, Solution.zero(matrix), Stopping.certified(1e-4, 100_000));

        assertThat(solution.converged()).isTrue();
        assertThat(solution.passes()).isLessThan(40 * Math.sqrt(2 * cost * smooth.maxCurvature()));
        // At the minimum, the objective's gradient in the weights is 0. With the gap G, its square is at most 2 · (sup
        // L″ + 2λ) · G.
        double[] scores = matrix.times(solution.alpha());
        double[] gradient = matrix.weights(IntStream.range(0, rows.size())
                .mapToDouble(
                        i -> (solution.alpha()[i] / cost - weight[i] * smooth.negativeGradient(labels[i], scores[i]))
                                / Stats.sum(weight))
                .toArray());
        assertThat(Vectors.dot(gradient, gradient)).isLessThan(2.1 * smooth.maxCurvature() * solution.gap());
    }

    @Provide
    Arbitrary<String> smoothLosses() {
        return Arbitraries.of("classes", "logistic", "least-squares", "huber");
    }

    @Test
    void atALowCostOnePassComesNearTheExactScores() {
        Solution quick = solve(1e-3, new Stopping(3e-4, Double.POSITIVE_INFINITY, 30, false, Fit.NEVER_CANCELLED));
        double[] exact = solve(1e-3, Stopping.certified(1e-14, 100)).scores();

        assertThat(quick.passes()).isEqualTo(1);
        assertThat(Fit.largestDifference(quick.scores(), exact))
                .isLessThan(0.05 * Arrays.stream(exact).map(Math::abs).max().orElseThrow());
    }
}
