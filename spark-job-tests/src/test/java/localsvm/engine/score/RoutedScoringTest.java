package localsvm.engine.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import localsvm.core.data.TaskType;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.engine.EngineSuite;
import localsvm.engine.Points;
import localsvm.engine.fit.Trainer;
import localsvm.engine.rows.Blocks;
import localsvm.engine.store.FittedModel;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoutedScoringTest extends EngineSuite {
    @TempDir
    Path folder;

    private List<Row> scored(FittedModel model, Dataset<Row> frame) {
        return Scoring.withScores(model, frame, "features").collectAsList();
    }

    /** Compares whole rows, so their order and their other columns count too. */
    private void assertRoutedEqualsBroadcast(Points points, Settings settings, TaskType task, int rows)
            throws IOException {
        Trainer trainer = trainer(points.examples(spark(), 800, 2));
        Dataset<Row> frame = points.examples(spark(), rows, 3)
                .frame()
                .where("spark_partition_id() != 1")
                .withColumn("nested", functions.expr("struct(array(label), map('k', string(label)), null)"));
        FittedModel broadcast = trainer.fit(settings, task);
        List<Row> expected = scored(broadcast, frame);

        forbidBroadcast();
        FittedModel routed = trainer.fit(settings, task);
        save(routed, folder.toString());
        FittedModel loaded = load(folder.toString());

        assertThat(List.of(broadcast, routed, loaded))
                .map(FittedModel::distributed)
                .containsExactly(false, true, true);
        assertThat(expected).hasSize(2 * rows / 3);
        assertThat(scored(routed, frame)).isEqualTo(expected);
        assertThat(scored(loaded, frame)).isEqualTo(expected);
    }

    @Test
    void aRegressionWithALearnedMetricAndIntervals() throws IOException {
        Settings settings = CHEAP.with(Catalog.METRIC, "global")
                .with(Catalog.EFFORT, 0.1)
                .with(Catalog.INTERVAL, 0.9)
                .with(Catalog.QUANTILES, new double[] {0.25});
        assertRoutedEqualsBroadcast(Points.WAVE, settings, TaskType.REGRESSION, 900);
    }

    @Test
    void aClassifierOfThreeClasses() throws IOException {
        assertRoutedEqualsBroadcast(Points.CLASSES, CHEAP, TaskType.CLASSIFICATION, 900);
    }

    @Test
    void aPartitionOfSeveralBlocksKeepsItsOrder() {
        forbidBroadcast();
        int rows = Blocks.rowsPerBlock(2) + 100;
        List<Double> labels = Scoring.scored(fitWave(300, CHEAP), spark(), Points.WAVE.rows(spark(), rows, 1), 0)
                .map(pair -> pair._1().getDouble(1))
                .collect();
        assertThat(labels)
                .isEqualTo(Points.WAVE
                        .rows(spark(), rows, 1)
                        .map(row -> row.getDouble(1))
                        .collect());
    }

    @Test
    void metricsOverManyPartitionsMatchThoseOverOne() {
        FittedModel model = trainer(Points.CLASSES.examples(spark(), 400, 2)).fit(CHEAP, TaskType.CLASSIFICATION);
        Map<String, Double> one = Scoring.evaluate(model, Points.CLASSES.examples(spark(), 900, 1))
                .values();
        Map<String, Double> many = Scoring.evaluate(model, Points.CLASSES.examples(spark(), 900, 40))
                .values();
        assertThat(many.get("errorRate")).isEqualTo(one.get("errorRate"));
        assertThat(many.get("logLoss")).isCloseTo(one.get("logLoss"), within(1e-12));
    }
}
