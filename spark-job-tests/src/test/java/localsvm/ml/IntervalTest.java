package localsvm.ml;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** Intervals cover their share of new labels, where the noise is large and where it is small. */
class IntervalTest extends EstimatorSuite {
    private static double width(Row row) {
        return number(row, "upper") - number(row, "lower");
    }

    private static double coverage(List<Row> rows, Predicate<Row> among) {
        return share(
                rows.stream().filter(among).toList(),
                row -> number(row, "lower") <= number(row, "label") && number(row, "label") <= number(row, "upper"));
    }

    private static double secondFeature(Row row) {
        return row.<Vector>getAs("features").apply(1);
    }

    private List<Row> scored(int rows, BiFunction<Integer, Random, Row> row) {
        return new LocalSvmRegressor()
                .setIntervalLevel(0.9)
                .fit(frame(rows, 1, row))
                .transform(frame(10_000, 2, row))
                .collectAsList();
    }

    @Test
    void theyFollowTheNoiseWithNoGlobalMachine() {
        List<Row> scored = regressor()
                .setIntervalLevel(0.9)
                .setRegionSize(300)
                .fit(wave(1_200, 1))
                .transform(wave(2_000, 2))
                .collectAsList();

        assertThat(coverage(scored, row -> true)).isBetween(0.87, 0.93);
        double noisy =
                mean(scored.stream().filter(row -> firstFeature(row) > 0.5).toList(), IntervalTest::width);
        double quiet =
                mean(scored.stream().filter(row -> firstFeature(row) < -0.5).toList(), IntervalTest::width);
        assertThat(noisy / quiet).isBetween(4.0, 6.0);
    }

    @Test
    void theyFollowAColumnThatMovesOnlyTheNoise() {
        List<Row> scored = scored(6_000, (i, random) -> {
            double[] x = random.doubles(6, -2, 2).toArray();
            return row(x[0] + x[2] * x[3] + Math.exp(x[1]) * random.nextGaussian(), x);
        });

        assertThat(coverage(scored, row -> secondFeature(row) > 1.5)).isBetween(0.85, 0.95);
        assertThat(coverage(scored, row -> secondFeature(row) < -1.5)).isBetween(0.85, 0.95);
    }

    @Test
    void theyWidenForASmallSegmentWithMuchNoise() {
        List<Row> scored = scored(8_000, (i, random) -> {
            double[] x = random.doubles(6, -2, 2).toArray();
            x[1] = i % 40 == 0 ? 1 : 0;
            return row(x[0] + (1 + 19 * x[1]) * random.nextGaussian(), x);
        });

        assertThat(coverage(scored, row -> secondFeature(row) == 1)).isBetween(0.8, 0.97);
    }

    @Test
    void aSkewedLabelFallsBelowThemAsOftenAsAbove() {
        List<Row> scored = scored(6_000, (i, random) -> {
            double[] x = random.doubles(4, -1, 1).toArray();
            return row(Math.exp(x[0] + x[1] + 0.6 * random.nextGaussian()), x);
        });

        assertThat(share(scored, row -> number(row, "label") < number(row, "lower")))
                .isBetween(0.03, 0.07);
        assertThat(share(scored, row -> number(row, "label") > number(row, "upper")))
                .isBetween(0.03, 0.07);
        assertThat(coverage(scored, row -> firstFeature(row) + secondFeature(row) > 1.2))
                .isBetween(0.85, 0.95);
    }

    @Test
    void aLabelThatIsMostlyZeroDoesNotBlowThemUp() {
        BiFunction<Integer, Random, Row> claim = (i, random) -> {
            double[] x = random.doubles(3, -2, 2).toArray();
            return row(random.nextDouble() * (1 + Math.exp(2.5 - x[0])) < 1 ? random.nextDouble(50, 150) : 0, x);
        };

        List<Row> scored = new LocalSvmRegressor()
                .setIntervalLevel(0.98)
                .fit(frame(8_000, 1, claim))
                .transform(frame(5_000, 2, claim))
                .collectAsList();

        assertThat(coverage(scored, row -> true)).isBetween(0.965, 0.995);
        assertThat(scored).allSatisfy(row -> assertThat(number(row, "upper")).isLessThan(300));
    }

    @Test
    void wildLabelsDoNotBendThem() {
        List<Row> scored = scored(4_000, (i, random) -> {
            double[] x = random.doubles(4, -2, 2).toArray();
            return row(i % 100 == 0 ? 1e12 : x[0] + random.nextGaussian(), x);
        });

        // The central 90 of the 99 in 100 that are normal span 3.4.
        assertThat(scored).allSatisfy(row -> assertThat(width(row)).isBetween(2.7, 4.2));
    }
}
