package localsvm.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Data that breaks other SVM tools, through the estimators. */
class AwkwardFramesTest extends EstimatorSuite {
    private void refused(Runnable fit, String... words) {
        assertThatThrownBy(fit::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(words);
    }

    @Test
    void pureRegionsAndRareOrWeightlessClassesKeepTheirProbabilities() {
        Dataset<Row> data = frame(
                120,
                1,
                (i, random) -> RowFactory.create(
                        Vectors.dense(new double[] {i}),
                        i == 5 ? 1.0 : i == 9 ? 3.0 : i < 60 ? 0.0 : 2.0,
                        i == 9 ? 0.0 : 1.0));
        LocalSvmClassificationModel model =
                classifier().setWeightCol("weight").setNumRegions(6).fit(data);

        assertThat(model.evaluate(data).get("errorRate")).isLessThan(0.04);
        assertThat(model.transform(data).collectAsList()).allSatisfy(row -> {
            Vector probability = row.getAs("probability");
            assertThat(Arrays.stream(probability.toArray())).hasSize(4).allMatch(p -> p >= 0 && p <= 1);
            assertThat(number(row, "prediction")).isEqualTo(probability.argmax());
        });
    }

    @Test
    void tooLittleDataIsSaidToBeSo() {
        Dataset<Row> constant = frame(30, 1, (i, random) -> row(1, random.nextDouble()));

        refused(() -> classifier().fit(frame(List.of())), "no rows");
        refused(() -> classifier().fit(frame(List.of(row(1, 0.5)))), "one row");
        refused(() -> classifier().fit(constant), "one class");
        assertThat(predictions(new LocalSvmRegressor().fit(constant), constant))
                .containsOnly(new double[] {1}, within(1e-9));
    }

    @Test
    void identicalRowsWithDifferentLabelsAreNotAveraged() {
        Dataset<Row> data = frame(500, 1, (i, random) -> row(i % 5 == 0 ? 100 : 0, 1, 2));
        LocalSvmRegressionModel model =
                regressor().setLoss("pinball").setRegionSize(10).fit(data);

        assertThat(model.predict(Vectors.dense(1, 2))).isCloseTo(0, within(1.0));
        assertThat(model.regions().first().<Long>getAs("rows")).isEqualTo(500);
    }

    @ParameterizedTest
    @ValueSource(strings = {"robust", "standard", "minmax", "none"})
    void constantMostlyZeroAndHugeFeaturesDoNoHarm(String scaling) {
        Dataset<Row> data = frame(
                120, 1, (i, random) -> row(i < 60 ? 0 : 1, 3, i % 15 == 0 ? random.nextDouble() : 0, 1e12 + i / 60.0));

        assertThat(new LocalSvmClassifier()
                        .setScaling(scaling)
                        .setEffort(0.1)
                        .fit(data)
                        .evaluate(data)
                        .get("errorRate"))
                .isLessThan(0.04);
    }

    @Test
    void aRegionThatDoesNotConvergeSaysSo() {
        LocalSvmClassificationModel model = classifier()
                .setKernel("polynomial")
                .setLoss("hinge")
                .setRegParam(1e-12)
                .setMaxIter(5)
                .fit(coins(100, 1));

        assertThat(model.regions().first().<Boolean>getAs("converged")).isFalse();
    }

    @Test
    void oneHugeValueSpoilsNoOtherRow() {
        Dataset<Row> clean = wave(200, 1);
        Dataset<Row> test = wave(200, 2);
        LocalSvmRegressor estimator = new LocalSvmRegressor().setEffort(0.2).setNumRegions(2);
        double error =
                Objects.requireNonNull(estimator.fit(clean).evaluate(test).get("mae"));

        assertThat(estimator
                        .fit(clean.union(frame(List.of(row(0, 1e300, 0)))))
                        .evaluate(test)
                        .get("mae"))
                .isLessThan(1.15 * error);
    }

    static Stream<Arguments> badRows() {
        Vector good = Vectors.dense(0, 0);
        return Stream.of(
                Arguments.of("features", row(0, Double.NaN, 0)),
                Arguments.of("features", row(0, 0, Double.NEGATIVE_INFINITY)),
                Arguments.of("features", RowFactory.create(null, 0.0, 1.0)),
                Arguments.of("label", row(Double.NaN, 0, 0)),
                Arguments.of("label", row(Double.POSITIVE_INFINITY, 0, 0)),
                Arguments.of("label", RowFactory.create(good, null, 1.0)),
                Arguments.of("weight", RowFactory.create(good, 0.0, Double.NaN)),
                Arguments.of("weight", RowFactory.create(good, 0.0, -1.0)),
                Arguments.of("weight", RowFactory.create(good, 0.0, null)));
    }

    @ParameterizedTest
    @MethodSource("badRows")
    void aBadValueIsNamedAndCounted(String column, Row bad) {
        Dataset<Row> data = frame(List.of(bad, row(0, 1, 2), row(1, 2, 1), bad));

        refused(() -> classifier().setWeightCol("weight").fit(data), "'" + column + "' has 2 rows");
        refused(() -> regressor().setWeightCol("weight").fit(data), "'" + column + "' has 2 rows");
    }

    @Test
    void aWeightIsARepeatedRow() {
        List<Row> rows = wave(90, 1).collectAsList();
        List<Row> weighted = new ArrayList<>();
        List<Row> repeated = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            weighted.add(RowFactory.create(rows.get(i).get(0), rows.get(i).get(1), (double) (i % 3)));
            repeated.addAll(Collections.nCopies(i % 3, rows.get(i)));
        }
        LocalSvmRegressionModel plan = regressor()
                .setWeightCol("weight")
                .setNumRegions(2)
                .setTol(1e-10)
                .fit(frame(rows));

        assertThat(predictions(plan.refit(frame(weighted)), frame(rows)))
                .containsExactly(predictions(plan.refit(frame(repeated)), frame(rows)), within(1e-4))
                .isNotEqualTo(predictions(plan, frame(rows)));
    }

    @Test
    void sparseEqualsDense() {
        Dataset<Row> dense =
                frame(100, 1, (i, random) -> row(i % 2, i % 2 * random.nextDouble(), 0, i % 3 * random.nextGaussian()));
        Dataset<Row> sparse = frame(dense.collectAsList().stream()
                .map(row -> RowFactory.create(row.<Vector>getAs(0).toSparse(), row.get(1), 1.0))
                .toList());

        assertThat(predictions(regressor().fit(sparse), sparse))
                .containsExactly(predictions(regressor().fit(dense), dense));
    }

    @Test
    void whatWouldNotFitInMemoryIsRefused() {
        Row wide = RowFactory.create(Vectors.sparse(1 << 30, new int[] {7}, new double[] {1}), 0.0, 1.0);

        refused(() -> regressor().fit(frame(List.of(wide, wide))), "20,000", "PCA");
        refused(() -> regressor().setNumRegions(1).fit(frame(60_000, 1, (i, random) -> row(i, i))), "MB", "regionSize");
    }
}
