package localsvm.engine.diagnose;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.linalg.Vectors;
import localsvm.core.model.Readout;
import localsvm.core.model.TestMetrics;
import localsvm.core.settings.Catalog;
import localsvm.engine.Stages;
import localsvm.engine.rows.Examples;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import localsvm.report.ReportData;
import localsvm.report.ReportData.TestRow;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Gathers what the report shows of labelled test rows. */
final class TestResults {
    private static final int MAX_SAMPLE_SCORES = 2_000_000;
    private static final int RANGES = 1_000;

    private TestResults() {}

    static ReportData.TestPart of(FittedModel model, Examples test) {
        TestMetrics metrics = Scoring.evaluate(model, test);
        SparkSession spark = test.spark();
        int classes = model.head().plan().classes();
        int limit = Math.min(ReportData.MAX_SAMPLE_ROWS, MAX_SAMPLE_SCORES / Math.max(1, classes));
        double share = Math.min(1, 0.97 * limit / metrics.rows());
        JavaRDD<Row> rows = test.rows().filter(row -> row.getDouble(Examples.WEIGHT) > 0);
        List<TestRow> sample = Stages.named(
                spark,
                "score a sample of the test rows",
                () -> Transport.collect(scored(model, spark, rows.sample(false, share, 0))));
        // A few large amounts carry much of a total, so a sample would misstate it.
        List<TestRow> summed = classes > 0 || share == 1
                ? List.of()
                : Stages.named(
                                spark,
                                "sum the test rows by prediction",
                                () -> Transport.aggregate(
                                        scored(model, spark, rows), Ranges.of(sample), Ranges::add, Ranges::merge))
                        .rows();
        return new ReportData.TestPart(
                metrics.rows(),
                metrics.values().entrySet().stream()
                        .filter(entry -> !entry.getValue().isNaN())
                        .map(entry -> new ReportData.Metric(entry.getKey(), entry.getValue()))
                        .toList(),
                sample.stream().limit(limit).toList(),
                summed,
                model.head().settings().find(Catalog.INTERVAL).orElse(null),
                BudgetCurve.of(model, test, metrics));
    }

    private static JavaRDD<TestRow> scored(FittedModel model, SparkSession spark, JavaRDD<Row> rows) {
        Readout readout = model.head().readout();
        return Scoring.scored(model, spark, rows, Examples.FEATURES)
                .map(pair -> testRow(readout, pair._1(), Scoring.overExposure(pair._1(), pair._2())));
    }

    private static TestRow testRow(Readout readout, Row row, double[] scores) {
        double label = row.getDouble(Examples.LABEL);
        TestRow scored = readout.classes() > 0
                ? TestRow.classified((int) label, (int) readout.prediction(scores), readout.probabilities(scores))
                : TestRow.regressed(
                        label,
                        readout.prediction(scores),
                        readout.intervals() ? readout.lower(scores) : null,
                        readout.intervals() ? readout.upper(scores) : null);
        return scored.weighing(row.getDouble(Examples.WEIGHT), row.getDouble(Examples.EXPOSURE));
    }

    /** Rows' sums at each of some predicted rates, and between them. */
    private record Ranges(double[] cuts, double[][] sums) implements Serializable {
        static Ranges of(List<TestRow> sample) {
            double[] rates = sample.stream().mapToDouble(TestRow::rate).sorted().toArray();
            double[] cuts = IntStream.of(Stats.thin(Stats.range(rates.length), RANGES))
                    .mapToDouble(i -> rates[i])
                    .distinct()
                    .toArray();
            return new Ranges(cuts, new double[2 * cuts.length + 1][3]);
        }

        void add(TestRow row) {
            int found = Arrays.binarySearch(cuts, row.rate());
            Vectors.add(1, row.sums(), sums[found >= 0 ? 2 * found + 1 : 2 * (-found - 1)]);
        }

        Ranges merge(Ranges other) {
            for (int k = 0; k < sums.length; k++) {
                Vectors.add(1, other.sums[k], sums[k]);
            }
            return this;
        }

        List<TestRow> rows() {
            return Arrays.stream(sums)
                    .filter(sum -> sum[0] > 0)
                    .map(sum -> TestRow.regressed(sum[2], sum[1], null, null).weighing(1, sum[0]))
                    .toList();
        }
    }
}
