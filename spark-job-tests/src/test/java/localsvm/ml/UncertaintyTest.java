package localsvm.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import localsvm.serving.Scorer;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Probabilities and quantiles mean what they say on new rows. */
class UncertaintyTest extends EstimatorSuite {
    @Test
    void quantilesHoldTheirLevelsAndNeverCross() {
        LocalSvmRegressionModel model = regressor()
                .setQuantiles(new double[] {0.9, 0.1, 0.5, 0.51})
                .setNumRegions(2)
                .fit(wave(500, 1));
        Dataset<Row> far = frame(50, 3, (i, random) -> row(0, 30 * random.nextGaussian(), 30 * random.nextGaussian()));
        List<Row> scored = model.transform(wave(1_000, 2).union(far)).collectAsList();
        double[] levels = {0.1, 0.5, 0.51, 0.9};

        assertThat(scored)
                .allSatisfy(row -> assertThat(Arrays.stream(levels)
                                .map(level -> number(row, "quantile_" + level))
                                .toArray())
                        .isSorted());
        for (double level : levels) {
            assertThat(share(scored.subList(0, 1_000), row -> number(row, "label") <= number(row, "quantile_" + level)))
                    .isCloseTo(level, within(0.08));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "hinge"})
    void probabilitiesAreCalibrated(String loss) {
        List<Row> scored = classifier()
                .setLoss(loss)
                .setRegionSize(400)
                .fit(coins(1_200, 1))
                .transform(coins(1_000, 2))
                .collectAsList();
        ToDoubleFunction<Row> error = row -> row.<Vector>getAs("probability").apply(1) - chance(firstFeature(row));

        assertThat(mean(scored, error)).isCloseTo(0, within(0.03));
        Map<Integer, Double> errorByBin = scored.stream()
                .collect(Collectors.groupingBy(
                        row -> (int) (10 * row.<Vector>getAs("probability").apply(1)),
                        Collectors.summingDouble(error)));
        assertThat(errorByBin.values().stream().mapToDouble(Math::abs).sum() / scored.size())
                .isLessThan(0.05);
        // The hinge loss aims at the likelier class alone, so its probabilities can be right only on average.
        if (loss.equals("logistic")) {
            assertThat(mean(scored, row -> Math.abs(error.applyAsDouble(row)))).isLessThan(0.08);
        }
        assertThat(scored).allMatch(row -> row.<Vector>getAs("probability").argmax() == number(row, "prediction"));
    }

    @Test
    void thresholdsMoveThePredictionAndSurviveASave(@TempDir Path folder) throws IOException {
        Dataset<Row> data = coins(200, 1);
        classifier().fit(data).setThresholds(new double[] {0.9, 0.1}).save(folder + "/model");
        LocalSvmClassificationModel model = LocalSvmClassificationModel.load(folder + "/model");
        Scorer scorer = Scorer.load(folder.resolve("model"));

        assertThat(model.transform(data).collectAsList()).allSatisfy(row -> {
            Vector features = row.getAs("features");
            double expected = row.<Vector>getAs("probability").apply(1) > 0.1 ? 1 : 0;
            assertThat(new double[] {
                        number(row, "prediction"),
                        model.predict(features),
                        scorer.predict(features.toArray()).value()
                    })
                    .containsOnly(expected);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"balanced", "1=5"})
    void classWeightsFindMoreOfTheRareClass(String weights) {
        Dataset<Row> train = coins(1_000, 1);
        Dataset<Row> rare = coins(1_000, 2).where("label = 1");

        double plain = Arrays.stream(predictions(classifier().fit(train), rare))
                .average()
                .orElseThrow();
        assertThat(Arrays.stream(predictions(
                                classifier().setClassWeights(weights).fit(train), rare))
                        .average()
                        .orElseThrow())
                .isGreaterThan(plain + 0.1);
    }
}
