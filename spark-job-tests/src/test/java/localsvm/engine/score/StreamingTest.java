package localsvm.engine.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import localsvm.core.data.BadInputException;
import localsvm.engine.EngineSuite;
import localsvm.engine.Points;
import localsvm.engine.store.FittedModel;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamingTest extends EngineSuite {
    @TempDir
    Path folder;

    private Dataset<Row> stream() {
        return spark().readStream()
                .schema(Points.SCHEMA)
                .option("maxFilesPerTrigger", 1)
                .parquet(folder.resolve("in").toString());
    }

    private Dataset<Row> writeTwoFiles() {
        Dataset<Row> rows = Points.WAVE.examples(spark(), 60, 2).frame();
        rows.write().parquet(folder.resolve("in").toString());
        return rows;
    }

    @Test
    void aStreamGetsTheScoresOfABatch() throws TimeoutException {
        FittedModel model = fitWave(400, CHEAP);
        Dataset<Row> rows = writeTwoFiles();
        StreamingQuery query = Scoring.withScores(model, stream(), "features")
                .writeStream()
                .format("memory")
                .queryName("scored")
                .option("checkpointLocation", folder.resolve("progress").toString())
                .start();
        try {
            query.processAllAvailable();
        } finally {
            query.stop();
        }
        assertThat(spark().table("scored").count()).isEqualTo(60);
        assertDataFrameDataEquals(Scoring.withScores(model, rows, "features"), spark().table("scored"));
    }

    @Test
    void aDistributedModelSaysHowToScoreAStream() {
        forbidBroadcast();
        FittedModel model = fitWave(400, CHEAP);
        writeTwoFiles();
        assertThatThrownBy(() -> Scoring.withScores(model, stream(), "features"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("foreachBatch");
    }
}
