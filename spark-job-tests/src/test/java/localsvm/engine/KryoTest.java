package localsvm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.engine.diagnose.Drift;
import localsvm.engine.diagnose.Explanation;
import localsvm.engine.diagnose.Influence;
import localsvm.engine.diagnose.Outliers;
import localsvm.engine.rows.Examples;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.serializer.KryoSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class KryoTest extends EngineSuite {
    @Override
    public SparkConf conf() {
        return super.conf().set("spark.serializer", KryoSerializer.class.getName());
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
    }
}
