package localsvm.engine.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import localsvm.engine.EngineSuite;
import localsvm.engine.Points;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Transport;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** A map task is lost after one shard has read it, and runs again. */
class RepeatedTaskTest extends EngineSuite {
    private static final AtomicInteger ATTEMPTS = new AtomicInteger();

    private List<Tuple2<Row, double[]>> scoredAcrossTwoAttempts(FittedModel model, boolean reordered) {
        ATTEMPTS.set(0);
        JavaRDD<Row> rows = Transport.indices(spark(), 1, 1).flatMap(partition -> {
            boolean backwards = ATTEMPTS.getAndIncrement() > 0 && reordered;
            return IntStream.range(0, 200)
                    .mapToObj(i -> Points.WAVE.at(backwards ? 199 - i : i))
                    .iterator();
        });
        JavaRDD<Tuple2<Row, double[]>> scored = Scoring.scored(model, spark(), rows, 0);
        scored.count();
        // The rows' shuffle is the last but one, and the first shard's replies are the first output of the last.
        MapOutputTrackerMaster tracker = (MapOutputTrackerMaster) SparkEnv.get().mapOutputTracker();
        int replies = spark().sparkContext().newShuffleId() - 1;
        tracker.unregisterMapOutput(
                replies - 1, 0, SparkEnv.get().blockManager().blockManagerId());
        tracker.unregisterMapOutput(replies, 0, SparkEnv.get().blockManager().blockManagerId());
        return scored.collect();
    }

    @Test
    void noRowGetsAnotherRowsScore() {
        FittedModel small = fitWave(400, CHEAP);
        forbidBroadcast();
        FittedModel routed = fitWave(400, CHEAP);
        assertThat(scoredAcrossTwoAttempts(routed, false))
                .hasSize(200)
                .allSatisfy(pair -> assertThat(pair._2())
                        .isEqualTo(small.scores(Scoring.values(pair._1().getAs(0)))));
        assertThat(ATTEMPTS).hasValue(2);
        assertThatThrownBy(() -> scoredAcrossTwoAttempts(routed, true)).hasMessageContaining("another order");
    }
}
