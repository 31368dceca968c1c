package localsvm.engine;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import localsvm.SparkSuite;
import localsvm.core.data.Message;
import localsvm.core.data.TaskType;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.engine.fit.Trainer;
import localsvm.engine.rows.Examples;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import localsvm.engine.store.ModelStore;
import localsvm.transport.Transport;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.ml.linalg.Vector;
import org.junit.jupiter.api.AfterEach;

/** Fits small models, and reads their scores in a form that compares bit for bit. */
public abstract class EngineSuite extends SparkSuite {
    /** No tuning, and small regions. */
    public static final Settings CHEAP = Settings.DEFAULTS
            .with(Catalog.METRIC, "none")
            .with(Catalog.GAMMA, 1.0)
            .with(Catalog.LAMBDA, 0.01)
            .with(Catalog.REGION_SIZE, 100);

    public static final int PAST_THE_SAMPLE = 70_000;

    /** Only a hang reaches this, however slow the machine. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    public final List<String> news = new ArrayList<>();

    @Override
    public SparkConf conf() {
        return super.conf()
                .set("spark.hadoop.fs." + FaultyFileSystem.SCHEME + ".impl", FaultyFileSystem.class.getName());
    }

    @AfterEach
    void restore() {
        spark().conf().unset(FittedModel.BROADCAST_LIMIT);
        FaultyFileSystem.heal();
    }

    public void forbidBroadcast() {
        spark().conf().set(FittedModel.BROADCAST_LIMIT, "0");
    }

    public Trainer trainer(Examples examples) {
        return new Trainer(examples, new Progress() {
            @Override
            public void step(String message) {
                news.add(message);
            }

            @Override
            public void warn(Message warning) {
                String message = warning.toString();
                news.add(message);
            }
        });
    }

    public FittedModel fit(Examples examples, Settings settings) {
        return trainer(examples).fit(settings, TaskType.REGRESSION);
    }

    public FittedModel fitWave(int rows, Settings settings) {
        return fit(Points.WAVE.examples(spark(), rows, 2), settings);
    }

    public void save(FittedModel model, String path) throws IOException {
        ModelStore.save(spark(), model, path, true, "test", Map.of());
    }

    public FittedModel load(String path) {
        return ModelStore.load(spark(), path).model();
    }

    /** The scores of fixed new rows, in their order. A double's text identifies its bits. */
    public List<String> scores(FittedModel model) {
        Points unseen = i -> Points.WAVE.at(-1 - i);
        if (!model.distributed()) {
            return IntStream.range(0, 500)
                    .mapToObj(i -> Arrays.toString(
                            model.scores(unseen.at(i).<Vector>getAs(0).toArray())))
                    .toList();
        }
        return Scoring.scored(model, spark(), unseen.rows(spark(), 500, 3), 0)
                .map(pair -> Arrays.toString(pair._2()))
                .collect();
    }

    static void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("Gave up waiting until " + what);
            }
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }

    /** Drops all that the executors hold: cached blocks and shuffle files. */
    public void loseExecutors() {
        SparkEnv env = SparkEnv.get();
        Transport.context(spark())
                .getPersistentRDDs()
                .keySet()
                .forEach(id -> env.blockManager().master().removeRdd(id, true));
        MapOutputTrackerMaster shuffles = (MapOutputTrackerMaster) env.mapOutputTracker();
        shuffles.removeOutputsOnExecutor(env.executorId());
    }
}
