package localsvm.core.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import localsvm.core.Fit;
import localsvm.core.model.LabelledScores;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class HoldoutTest {
    private static Rows rehashed(Holdout holdout, int count, IntToDoubleFunction time, Random random) {
        Rows rows = Fit.labelled(Fit.uniformPoints(random, count, 2), x -> 0);
        Arrays.setAll(rows.hash, i -> holdout.rehash(rows.hash[i], Hashing.combine(0, i / 6), time.applyAsDouble(i)));
        return rows;
    }

    @Property(tries = 20, seed = "1")
    void aGroupStaysInOneFoldAndOnOneSideOfValidation(@ForAll long seed) {
        Holdout grouped = Holdout.of(true, new double[0], 0.1);
        Rows rows = rehashed(grouped, 1_200, i -> 0, new Random(seed));
        Holdout holdout = grouped.withValidation(rows, 0.1);

        for (int i = 0; i < rows.size(); i++) {
            assertThat(Holdout.fold(rows.hash[i])).isEqualTo(Holdout.fold(rows.hash[i / 6 * 6]));
            assertThat(holdout.validationShare(rows, i)).isEqualTo(holdout.validationShare(rows, i / 6 * 6));
        }
        assertThat(holdout.forPlanning(rows).size()).isBetween(1_020, 1_100);
        assertThat(rows.merged().size()).isEqualTo(rows.size());
    }

    @Property(tries = 30, seed = "2")
    void groupsDealtInTurnStayWholeAndLeaveNothingEmpty(@ForAll @IntRange(min = 8, max = 60) int groups) {
        Holdout holdout = Holdout.of(true, new double[0], 0.1);
        Rows hashed = rehashed(holdout, 6 * groups, i -> 0, new Random(groups));
        long[] dealt = holdout.withGroupsInTurn(hashed).hash;

        for (int i = 0; i < dealt.length; i++) {
            assertThat(Holdout.bucket(dealt[i])).isEqualTo(Holdout.bucket(dealt[i / 6 * 6]));
        }
        assertThat(Arrays.stream(dealt).filter(hash -> Holdout.fold(hash) == 0).count() / (double) dealt.length)
                .isBetween(0.1, 0.25);
        assertThat(Arrays.stream(dealt).filter(holdout::inTenth).count() / (double) dealt.length)
                .isBetween(0.05, 0.15);
    }

    @Test
    void rowsOfOnePeriodStillHaveAStandardError() {
        double[] values = new Random(1).doubles(400).toArray();
        double[] ones = Arrays.stream(values).map(value -> 1).toArray();
        LabelledScores latest = new LabelledScores(new long[400], values, ones, new double[400][0]);

        assertThat(latest.standardError(i -> values[i])).isCloseTo(Math.sqrt(1.0 / 12 / 400), withinPercentage(10));
    }

    @Property(tries = 10, seed = "3")
    void copiesAreDealtAsIndependentRowsWouldBe(@ForAll @IntRange(min = 2, max = 300) int copies) {
        Rows rows = Fit.labelled(Fit.uniformPoints(new Random(copies), 4_000, 2), x -> 0);
        Arrays.fill(rows.copies, copies);
        Arrays.fill(rows.weight, 2.0 * copies);
        Arrays.fill(rows.heaviest, 2);
        Holdout holdout = Holdout.NONE.byCopy().withValidation(rows, 0.1);
        double validating = 1 - holdout.firstValidation() / (double) Holdout.BUCKETS;

        for (int part = 0; part <= Holdout.FOLDS; part++) {
            int k = part;
            double[] shares = IntStream.range(0, rows.size())
                    .mapToDouble(i -> holdout.dealt(rows, i)[k])
                    .toArray();
            double chance = part == Holdout.FOLDS ? validating : (1 - validating) / Holdout.FOLDS;
            assertThat(Stats.sum(shares) / shares.length).isCloseTo(chance, withinPercentage(10));
            assertThat(Stats.standardDeviation(shares))
                    .isCloseTo(Math.sqrt(chance * (1 - chance) / copies), withinPercentage(10));
        }
        Rows planning = holdout.forPlanning(rows);
        assertThat(planning.totalWeight())
                .isCloseTo(2.0 * planning.totalCopies(), withinPercentage(1e-6))
                .isCloseTo((1 - validating) * rows.totalWeight(), withinPercentage(2));
    }

    @Property(tries = 30, seed = "2")
    void validationRowsAreTheLatestAndFoldsRunBackFromThem(@ForAll @IntRange(min = 6, max = 600) int times) {
        IntToDoubleFunction time = i -> Math.pow(Math.floor(i * times / 600.0), 2);
        Holdout holdout =
                Holdout.of(false, IntStream.range(0, 600).mapToDouble(time).toArray(), 0.1);
        Rows rows = rehashed(holdout, 600, time, new Random(times));

        assertThat(IntStream.range(0, 600)
                        .mapToDouble(i -> holdout.validationShare(rows, i))
                        .toArray())
                .isSorted()
                .startsWith(0)
                .endsWith(1);
        assertThat(Arrays.stream(rows.hash)
                        .mapToInt(hash -> -Holdout.fold(hash))
                        .toArray())
                .isSorted()
                .contains(0, -1, -2, -3, -4);
    }

    @Test
    void tooFewTimesOrGroupsAreRefused() {
        Holdout grouped = Holdout.of(true, new double[0], 0.1);

        assertThatThrownBy(() -> Holdout.of(false, new double[] {1, 2, 2, 3}, 0.1))
                .hasMessageContainingAll("timeCol", "have 3");
        assertThatThrownBy(() -> grouped.withValidation(rehashed(grouped, 18, i -> 0, new Random(1)), 0.1))
                .hasMessageContainingAll("groupCol", "about 3");
    }
}
