package localsvm.core.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import localsvm.core.Fit;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelType;
import localsvm.core.kernel.LandmarkMatrix;
import localsvm.core.loss.Loss;
import localsvm.core.model.Classification;
import localsvm.core.model.Objective;
import localsvm.core.settings.Settings;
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

    @Test
    void atALowCostOnePassComesNearTheExactScores() {
        Solution quick = solve(1e-3, new Stopping(3e-4, Double.POSITIVE_INFINITY, 30, false, Fit.NEVER_CANCELLED));
        double[] exact = solve(1e-3, Stopping.certified(1e-14, 100)).scores();

        assertThat(quick.passes()).isEqualTo(1);
        assertThat(Fit.largestDifference(quick.scores(), exact))
                .isLessThan(0.05 * Arrays.stream(exact).map(Math::abs).max().orElseThrow());
    }
}
