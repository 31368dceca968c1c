package localsvm.engine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import localsvm.engine.EngineSuite;
import localsvm.engine.Points;
import localsvm.engine.diagnose.Outliers;
import localsvm.ml.LocalSvmModel;
import localsvm.ml.LocalSvmRegressor;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a model used to be lost: overwritten under a reader, or saved by two jobs at once. */
class LostModelTest extends EngineSuite {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPipelineCanBeSavedOverItself(boolean large) throws IOException {
        if (large) {
            forbidBroadcast();
        }
        String path = folder.resolve("pipeline").toString();
        Dataset<Row> rows = Points.WAVE.examples(spark(), 200, 2).frame();
        PipelineModel fitted = new Pipeline()
                .setStages(new PipelineStage[] {
                    new LocalSvmRegressor()
                            .setMetric("none")
                            .setGamma(1)
                            .setRegParam(0.01)
                            .setNumRegions(2)
                })
                .fit(rows);
        fitted.save(path);
        PipelineModel.load(path).write().overwrite().save(path);
        PipelineModel again = PipelineModel.load(path);
        assertThat(again.transform(rows).collectAsList())
                .isEqualTo(fitted.transform(rows).collectAsList());
        assertThat(((LocalSvmModel) again.stages()[0]).outliers(3).count()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoadedModelOutlivesItsFolder(boolean large) throws IOException {
        if (large) {
            forbidBroadcast();
        }
        String path = folder.resolve("model").toString();
        FittedModel old = fitWave(150, CHEAP);
        List<String> expected = scores(old);
        save(old, path);
        FittedModel loaded = load(path);
        save(fitWave(200, CHEAP), path);
        assertThat(scores(loaded)).isEqualTo(expected);
        assertThat(Outliers.find(loaded, spark(), 2)).isEqualTo(Outliers.find(old, spark(), 2));
        if (large) {
            loseExecutors();
            assertThatThrownBy(() -> scores(loaded))
                    .hasStackTraceContaining("overwritten or deleted after it was loaded");
        }
    }

    @Test
    void ofTwoWritersOneWinsWhole() {
        List<FittedModel> models = List.of(fitWave(50, CHEAP), fitWave(60, CHEAP));
        List<List<String>> expected = models.stream().map(this::scores).toList();
        int refusals = 0;
        for (int round = 0; round < 40; round++) {
            // Every other round starts with no model there.
            String path = folder.resolve("model" + round / 2).toString();
            CyclicBarrier start = new CyclicBarrier(2);
            List<String> outcomes = models.stream()
                    .map(model -> CompletableFuture.supplyAsync(
                            () -> {
                                try {
                                    start.await();
                                    save(model, path);
                                    return "saved";
                                } catch (Exception e) {
                                    return e.getMessage();
                                }
                            },
                            work -> new Thread(work).start()))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
            assertThat(outcomes)
                    .allMatch(outcome -> outcome.equals("saved") || outcome.startsWith("Another job saved"));
            assertThat(outcomes.get(expected.indexOf(scores(load(path))))).isEqualTo("saved");
            refusals += outcomes.equals(List.of("saved", "saved")) ? 0 : 1;
        }
        assertThat(refusals).isPositive();
        assertThat(folder.toFile().list()).hasSize(20);
    }
}
