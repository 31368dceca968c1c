package localsvm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import localsvm.core.data.Rows;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.engine.diagnose.ColumnDrift;
import localsvm.engine.diagnose.Drift;
import localsvm.engine.diagnose.Effects;
import localsvm.engine.diagnose.Explanation;
import localsvm.engine.diagnose.Influence;
import localsvm.engine.diagnose.Outliers;
import localsvm.engine.rows.Blocks;
import localsvm.engine.rows.Examples;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import localsvm.ml.ColumnEncoder;
import localsvm.ml.LocalSvmRegressor;
import localsvm.transport.Cached;
import localsvm.transport.Transport;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class KryoTest extends EngineSuite {
    @Override
    public SparkConf conf() {
        return super.conf()
                .set("spark.serializer", KryoSerializer.class.getName())
                .set("spark.kryo.registrationRequired", "true")
                .set("spark.task.cpus", "0.5");
    }

    @Test
    void everythingThatTravelsSurvivesKryo(@TempDir Path folder) throws IOException {
        assertThat(SparkEnv.get().serializer()).isInstanceOf(KryoSerializer.class);
        Settings settings = CHEAP.with(Catalog.INTERVAL, 0.9);
        // With this many partitions the surveys and the counts are shuffled too.
        Examples examples = Points.WAVE.examples(spark(), 800, 12);
        List<String> expected = scores(fit(examples, settings));

        forbidBroadcast();
        FittedModel routed = fit(examples, settings);
        save(routed, folder.toString());
        FittedModel loaded = load(folder.toString());

        assertThat(loaded.distributed()).isTrue();
        assertThat(scores(routed)).isEqualTo(expected);
        assertThat(scores(loaded)).isEqualTo(expected);
        assertThat(trainer(examples).refit(loaded, null).head().rows()).isEqualTo(800);
        assertThat(Scoring.evaluate(loaded, examples).rows()).isEqualTo(800);
        assertThat(Drift.of(loaded, examples).lossRatio()).isBetween(0.5, 1.5);
        assertThat(Outliers.find(loaded, spark(), 3)).hasSize(3);
        Examples two = Points.WAVE.examples(spark(), 2, 1);
        assertThat(Explanation.of(loaded, two, 3).collectAsList()).hasSize(6);
        assertThat(Influence.of(loaded, two, two).collectAsList()).hasSize(4);
        assertThat(Effects.of(loaded, two).maps()).hasSize(4);
        assertThat(ColumnDrift.of(loaded, spark(), ColumnDrift.observed(examples))
                        .rows())
                .isEqualTo(800);
    }

    @Test
    void aRawTableFitsBothLevels() {
        Dataset<Row> raw = spark().range(0, 3_000, 1, 12)
                .selectExpr(
                        "sin(id) as x",
                        "concat('c', id % 2500) as code",
                        "id * 1.5 as day",
                        "sin(id) + cos(id * id) / 9 as label");
        PipelineModel model = new Pipeline()
                .setStages(new PipelineStage[] {
                    new ColumnEncoder().setTimeCol("day"),
                    new LocalSvmRegressor().setGamma(1).setRegParam(0.01).setEffort(0.1)
                })
                .fit(raw);
        assertThat(model.transform(raw).where("abs(prediction - label) < 0.2").count())
                .isGreaterThan(2_900);
    }

    @Test
    void cachedRowsCanSpill() {
        try (Cached<Rows> cached =
                Cached.lasting(Blocks.of(Points.WAVE.examples(spark(), 50, 2).rows(), 2, 0), "test")) {
            assertThat(Transport.collect(cached.values())).map(Rows::size).containsExactly(25, 25);
        }
    }
}
