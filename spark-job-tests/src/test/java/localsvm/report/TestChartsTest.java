package localsvm.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.TaskType;
import localsvm.report.ReportData.TestPart;
import localsvm.report.ReportData.TestRow;
import org.junit.jupiter.api.Test;

/** The numbers behind the charts of test data. */
class TestChartsTest {
    private static final List<String> CLASSES = List.of("no", "yes");
    private static final List<TestRow> ROWS =
            List.of(binary(1, 0.95), binary(1, 0.65), binary(0, 0.65), binary(0, 0.65), binary(0, 0.15));

    private static TestRow binary(int label, double probability) {
        return TestRow.classified(label, probability > 0.5 ? 1 : 0, new double[] {1 - probability, probability});
    }

    @Test
    void confusionCountsLabelsByPredictions() {
        assertThat(ConfusionMatrix.of(CLASSES, ROWS).counts()).isDeepEqualTo(new double[][] {{1, 2}, {0, 2}});
    }

    @Test
    void confusionPoolsRareClassesAndLosesNoRow() {
        ReportData data = Reports.classification(50, "c");

        ConfusionMatrix matrix = ConfusionMatrix.of(data.classes(), data.test().sample());

        assertThat(matrix.names()).hasSize(ConfusionMatrix.MAX_CLASSES + 1).endsWith("(20 more)");
        assertThat(Arrays.stream(matrix.counts())
                        .flatMapToDouble(Arrays::stream)
                        .sum())
                .isEqualTo(data.test().sample().size());
    }

    @Test
    void aWeightOfThreeCountsAsTheRowThreeTimes() {
        List<TestRow> weighted = with(ROWS, binary(0, 0.97).weighing(3, 1));
        List<TestRow> repeated = with(ROWS, binary(0, 0.97), binary(0, 0.97), binary(0, 0.97));
        List<TestRow> covered = List.of(TestRow.regressed(1, 1, 0.0, 2.0));
        TestRow missed = TestRow.regressed(9, 2, 0.0, 6.0).weighing(3, 1);

        assertThat(ConfusionMatrix.of(CLASSES, weighted).counts())
                .isDeepEqualTo(ConfusionMatrix.of(CLASSES, repeated).counts());
        assertThat(RocCurve.of(CLASSES, weighted).get(0).area())
                .isEqualTo(RocCurve.of(CLASSES, repeated).get(0).area());
        assertThat(CalibrationCurve.of(weighted).error())
                .isCloseTo(CalibrationCurve.of(repeated).error(), within(1e-12));
        assertThat(IntervalCoverage.of(with(covered, missed)).orElseThrow().all())
                .isEqualTo(new IntervalCoverage.Group(1, 2, 2, 0.25, 5));
        assertThat(Totals.of(with(covered, missed), false).lorenz().get(12))
                .containsExactly(new double[] {0.24, 0.96 / 28}, within(1e-12));
    }

    @Test
    void rowsThatTieGiveTheSameChartsInAnyOrder() {
        // Two rating cells, whose rows with claims come last.
        List<TestRow> rows = IntStream.range(0, 1_000)
                .mapToObj(i -> {
                    double rate = i % 2 == 0 ? 0.1 : 0.3;
                    double years = i % 4 < 2 ? 0.7 : 1.3;
                    return TestRow.regressed(
                                    i >= 1_000 * (1 - rate) ? 1 : 0,
                                    Math.exp(Math.log(rate) + Math.log(years)),
                                    null,
                                    null)
                            .weighing(1, years);
                })
                .toList();
        List<TestRow> intervals = IntStream.range(0, 100)
                .mapToObj(i -> TestRow.regressed(i < 80 ? 0 : 9, i % 2, -1.0, 2.0))
                .toList();

        List<double[]> deciles = Totals.of(rows, false).deciles();

        assertThat(deciles).hasSize(10);
        for (int tenth = 0; tenth < 10; tenth++) {
            double rate = tenth < 5 ? 0.1 : 0.3;
            assertThat(deciles.get(tenth)).containsExactly(new double[] {rate, rate}, within(1e-9));
        }
        assertThat(IntervalCoverage.of(intervals).orElseThrow().groups())
                .extracting(IntervalCoverage.Group::covered)
                .containsExactly(0.8, 0.8);
    }

    private static List<TestRow> with(List<TestRow> rows, TestRow... more) {
        return Stream.concat(rows.stream(), Stream.of(more)).toList();
    }

    @Test
    void rocCountsATieAsHalf() {
        RocCurve curve = RocCurve.of(CLASSES, ROWS).get(0);

        // Of the six pairs of a positive and a negative row, four are in order and two are tied.
        assertThat(curve.area()).isCloseTo(5.0 / 6, within(1e-12));
        assertThat(curve.points().toArray(double[][]::new)).isDeepEqualTo(new double[][] {
            {0, 0}, {0, 0.5}, {2.0 / 3, 1}, {1, 1}
        });
    }

    @Test
    void rocNeedsBothClasses() {
        assertThat(RocCurve.of(CLASSES, ROWS.subList(0, 2))).isEmpty();
    }

    @Test
    void calibrationWeighsEachBinByItsRows() {
        CalibrationCurve curve = CalibrationCurve.of(ROWS);

        assertThat(curve.bins()).extracting(CalibrationCurve.Bin::rows).containsExactly(1, 3, 1);
        assertThat(curve.error()).isCloseTo((0.15 + 3 * (0.65 - 1.0 / 3) + 0.05) / 5, within(1e-12));
    }

    @Test
    void calibrationOfManyClassesFollowsThePredictedOne() {
        TestRow certain = TestRow.classified(2, 2, new double[] {0, 0, 1});

        assertThat(CalibrationCurve.of(List.of(certain)).bins()).containsExactly(new CalibrationCurve.Bin(1, 1, 1));
    }

    @Test
    void coverageShowsWhereIntervalsMiss() {
        List<TestRow> rows = IntStream.range(0, 100)
                .mapToObj(i -> TestRow.regressed(i < 10 ? 500 : 100 - i, 99 - i, 98.0 - i, 100.0 - i))
                .toList();

        IntervalCoverage coverage = IntervalCoverage.of(rows).orElseThrow();

        assertThat(coverage.all()).isEqualTo(new IntervalCoverage.Group(0, 99, 100, 0.9, 2));
        assertThat(coverage.groups()).hasSize(10).endsWith(new IntervalCoverage.Group(90, 99, 10, 0, 2));
        assertThat(IntervalCoverage.of(List.of(TestRow.regressed(1, 1, null, null))))
                .isEmpty();
    }

    @Test
    void refusesAnOversizedSampleAndAnUnknownClass() {
        List<TestRow> tooMany = Collections.nCopies(ReportData.MAX_SAMPLE_ROWS + 1, binary(1, 0.5));
        TestPart unknown = new TestPart(1, List.of(), List.of(binary(2, 0.5)), List.of(), null, List.of());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> new TestPart(tooMany.size(), List.of(), tooMany, List.of(), null, List.of()))
                .withMessageContaining("at most 20000");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ReportData(
                        TaskType.CLASSIFICATION,
                        "hinge",
                        1,
                        CLASSES,
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        "",
                        List.of(),
                        unknown,
                        ColumnReport.NONE))
                .withMessageContaining("2 classes");
    }
}
