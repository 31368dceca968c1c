package localsvm.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.engine.store.FittedModel;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Contributions, effects and novelty, against what they are defined to be. */
class ReasonsTest extends EstimatorSuite {
    private static final int WIDTH = 6;
    private static final Map<Integer, LocalSvmModel> MODELS = new HashMap<>();

    /** The first three features act together, the fourth adds a line, the fifth is noise and the last is constant. */
    private Dataset<Row> rows(int count, long seed, int classes) {
        return frame(count, seed, (i, random) -> {
            double[] x = random.doubles(WIDTH, -1, 1).toArray();
            x[WIDTH - 1] = 7;
            double value = x[0] * x[1] + 2 * x[0] * x[1] * x[2] + x[3] + 0.05 * random.nextGaussian();
            return row(classes == 0 ? value : value < -0.4 ? 0 : value < 0.4 ? 1 : 2, x);
        });
    }

    private LocalSvmModel model(int classes) {
        return MODELS.computeIfAbsent(
                classes,
                key -> classes == 0
                        ? new LocalSvmRegressor().setEffort(0.3).fit(rows(1_500, 1, 0))
                        : classifier()
                                .setGamma(0.5)
                                .setRegParam(1e-3)
                                .setGlobalMachine("additive")
                                .fit(rows(600, 1, classes)));
    }

    /** Over all 2⁶ coalitions and all the background rows. */
    private static double[] bruteForce(FittedModel model, double[] x, int output) {
        double[][] background = model.head().requireProfile("this test").background();
        double[] worth = IntStream.range(0, 1 << WIDTH)
                .mapToDouble(coalition -> Arrays.stream(background)
                        .mapToDouble(other -> model.scores(IntStream.range(0, WIDTH)
                                .mapToDouble(j -> (coalition >> j & 1) == 1 ? x[j] : other[j])
                                .toArray())[output])
                        .average()
                        .orElseThrow())
                .toArray();
        double[] factorial = {1, 1, 2, 6, 24, 120, 720};
        return IntStream.range(0, WIDTH)
                .mapToDouble(j -> IntStream.range(0, worth.length)
                        .filter(others -> (others >> j & 1) == 0)
                        .mapToDouble(others -> factorial[Integer.bitCount(others)]
                                * factorial[WIDTH - 1 - Integer.bitCount(others)]
                                / factorial[WIDTH]
                                * (worth[others | 1 << j] - worth[others]))
                        .sum())
                .toArray();
    }

    private static double[] contributions(Row row) {
        return IntStream.rangeClosed(1, WIDTH)
                .mapToDouble(j -> number(row, "contribution_x" + j))
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void contributionsAreShapleyValuesWithinTheirStatedError(int classes) {
        LocalSvmModel model = model(classes);
        FittedModel fitted = ModelStages.fitted(model);
        Dataset<Row> input = rows(20, 2, classes);
        List<Row> quick = model.contributions(input).collectAsList();
        List<Row> fine = model.contributions(input, 2_560, 1).collectAsList();
        int covered = 0;
        for (int i = 0; i < quick.size(); i++) {
            Row row = quick.get(i);
            double[] x = row.<Vector>getAs("features").toArray();
            int output = classes == 0 ? 0 : (int) number(row, "prediction");
            double[] exact = bruteForce(fitted, x, output);
            double[] found = contributions(row);
            assertThat(Stats.sum(found) + number(row, "contribution_base"))
                    .isCloseTo(fitted.scores(x)[output], within(1e-9));
            assertThat(found[WIDTH - 1]).isZero();
            double error = number(fine.get(i), "contributionError");
            assertThat(error).isLessThan(0.04);
            assertThat(contributions(fine.get(i))).containsExactly(exact, within(4 * error + 1e-6));
            covered += (int) IntStream.range(0, WIDTH)
                    .filter(j -> Math.abs(found[j] - exact[j]) <= 2 * number(row, "contributionError"))
                    .count();
        }
        assertThat(covered).isGreaterThan((int) (0.9 * WIDTH * quick.size()));
        assertThat(model.contributions(input).collectAsList())
                .isEqualTo(quick)
                .isNotEqualTo(model.contributions(input, 0, 5).collectAsList());
    }

    @Test
    void theyAreExactForTheGlobalMachine() {
        // So large a λ leaves the local machines nothing.
        LocalSvmModel model = regressor()
                .setGlobalMachine("additive")
                .setNumRegions(1)
                .setGamma(1)
                .setRegParam(1e12)
                .fit(rows(1_500, 1, 0));
        assertThat(ModelStages.fitted(model)
                        .head()
                        .plan()
                        .solvedGlobal()
                        .orElseThrow()
                        .machine()
                        .kernels()
                        .get(0)
                        .terms())
                .anyMatch(term -> term.coordinates().length == 2);
        for (Row row : model.contributions(rows(5, 2, 0)).collectAsList()) {
            assertThat(contributions(row))
                    .containsExactly(
                            bruteForce(
                                    ModelStages.fitted(model),
                                    row.<Vector>getAs("features").toArray(),
                                    0),
                            within(1e-6));
        }
    }

    @Test
    void anEffectIsTheMeanPredictionWithTheColumnSet() {
        LocalSvmRegressionModel model = (LocalSvmRegressionModel) model(0);
        List<Row> input = rows(100, 3, 0).collectAsList();
        List<Row> effects = model.effects(frame(input)).where("`column` = 'x4'").collectAsList();
        assertThat(effects).hasSize(20);
        assertThat(effects.stream().mapToLong(row -> row.getLong(3)).sum()).isEqualTo(100);
        for (Row effect : effects) {
            assertThat(effect.getDouble(2))
                    .isCloseTo(
                            mean(input, row -> {
                                double[] x =
                                        row.<Vector>getAs("features").toArray().clone();
                                x[3] = Double.parseDouble(effect.getString(1));
                                return model.predict(Vectors.dense(x));
                            }),
                            within(1e-9));
        }
        assertThat(model(3).effects(frame(input)).where("`column` = 'x6'").collectAsList())
                .map(row -> row.getString(4))
                .containsExactly("0", "1", "2");
    }

    @Test
    void noveltyIsCalibratedAndSeesAColumnThatPredictsNothing() {
        List<Row> fresh = model(0).novelty(rows(4_000, 4, 0)).collectAsList();
        assertThat(mean(fresh, row -> number(row, "novelty") > 0.95 ? 1 : 0)).isCloseTo(0.05, within(0.02));
        assertThat(mean(fresh, row -> number(row, "novelty"))).isCloseTo(0.5, within(0.03));
        assertThat(number(
                        model(0).novelty(frame(List.of(row(0, 0, 0, 0, 0, 5, 7))))
                                .first(),
                        "novelty"))
                .isEqualTo(1);
    }
}
