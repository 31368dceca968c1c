package localsvm.engine;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.sql.SparkSession;

/** Records the stages' names, as Spark's UI hears them. */
public final class StageLog extends SparkListener implements AutoCloseable {
    private final SparkContext context;
    private final List<String> names = new CopyOnWriteArrayList<>();

    public StageLog(SparkSession spark) {
        context = spark.sparkContext();
        drain();
        context.addSparkListener(this);
    }

    @Override
    public void onStageSubmitted(SparkListenerStageSubmitted event) {
        names.add(event.stageInfo().name());
    }

    public List<String> names() {
        drain();
        return List.copyOf(names);
    }

    private void drain() {
        try {
            context.listenerBus().waitUntilEmpty(120_000);
        } catch (TimeoutException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() {
        context.removeSparkListener(this);
    }
}
