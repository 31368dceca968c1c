package localsvm.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import org.apache.commons.math3.special.Erf;
import org.junit.jupiter.api.Test;

/** Coverage of new groups, where the residuals are standard normal and so the true coverage is known. */
class ConformalTest {
    private static final int GROUP_ROWS = 20;

    private static LabelledScores residuals(int groups, double correlation, Random random) {
        int n = groups * GROUP_ROWS;
        double[] effects = IntStream.range(0, groups)
                .mapToDouble(g -> random.nextGaussian())
                .toArray();
        LabelledScores rows = new LabelledScores(new long[n], new double[n], new double[n], new double[n][]);
        Arrays.setAll(rows.hash(), i -> Holdout.inBucket(random.nextLong(), i / GROUP_ROWS));
        Arrays.setAll(
                rows.label(),
                i -> Math.sqrt(correlation) * effects[i / GROUP_ROWS]
                        + Math.sqrt(1 - correlation) * random.nextGaussian());
        Arrays.fill(rows.weight(), 1);
        Arrays.fill(rows.scores(), new double[] {0, 1});
        return rows;
    }

    private static double mean(double correlation, ToDoubleFunction<Conformal> value) {
        Random random = new Random(1);
        return IntStream.range(0, 500)
                .mapToObj(trial -> Conformal.of(residuals(5, correlation, random), residuals(45, correlation, random)))
                .mapToDouble(value)
                .average()
                .orElseThrow();
    }

    private static double inside(Conformal conformal) {
        return Erf.erf(conformal.intervalFactor(0, 0.9) / Math.sqrt(2));
    }

    private static double below(Conformal conformal, double level) {
        return Erf.erfc(-conformal.quantileShift(0, level) / Math.sqrt(2)) / 2;
    }

    @Test
    void fiveGroupsGiveTheLevelOnAverageWhereTheirRowsWouldFallShort() {
        assertThat(mean(0.8, each -> inside(Conformal.ofIndependent(each.rows()))))
                .isLessThan(0.87);
        assertThat(mean(0.8, ConformalTest::inside)).isCloseTo(0.9, within(0.015));
        assertThat(mean(0.8, each -> below(each, 0.9))).isCloseTo(0.9, within(0.025));
        assertThat(mean(0.8, each -> below(each, 0.1))).isCloseTo(0.1, within(0.025));
    }

    @Test
    void groupsThatShareNothingWidenNothing() {
        assertThat(mean(0, ConformalTest::inside)).isCloseTo(0.9, within(0.005));
    }

    @Test
    void unevenWeightsAreNoGroups() {
        Random random = new Random(2);
        LabelledScores byFold = residuals(200, 0, random);
        Arrays.setAll(byFold.hash(), i -> random.nextLong());
        Arrays.setAll(byFold.weight(), i -> Math.exp(2.5 * random.nextGaussian()));

        assertThat(Conformal.of(residuals(20, 0, random), byFold).groups()).isGreaterThan(100);
    }

    @Test
    void aWildLabelAmongFewGroupsSetsNoWidth() {
        Random random = new Random(3);
        LabelledScores rows = residuals(3, 0.8, random);
        rows.label()[0] = 1_000;

        assertThat(Conformal.of(rows, residuals(27, 0.8, random)).intervalFactor(0, 0.95))
                .isLessThan(5);
    }

    @Test
    void oneHeavyGroupAmongLightOnesCountsAsAboutOne() {
        Random random = new Random(4);
        LabelledScores rows = residuals(10, 1, random);
        Arrays.fill(rows.weight(), 0, GROUP_ROWS, 100);

        assertThat(Conformal.of(rows, residuals(10, 1, random)).groups()).isLessThan(1.5);
    }

    @Test
    void groupsOfEqualRowsCountAsOneRowEach() {
        assertThat(mean(1, Conformal::groups)).isCloseTo(5.0 * GROUP_ROWS / (GROUP_ROWS - 1), within(0.01));
    }
}
