package localsvm.cli;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import localsvm.engine.Stages;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** Prints how far each long stage of ours has come. Spark calls it from one thread. */
final class StageProgress extends SparkListener {
    private static final long INTERVAL = TimeUnit.SECONDS.toNanos(3);

    private static final class Running {
        private final String name;
        private final int tasks;
        private int done;
        private long lastShown = System.nanoTime();

        Running(String name, int tasks) {
            this.name = name;
            this.tasks = tasks;
        }
    }

    private final Consumer<String> show;
    private final Map<Integer, Running> stages = new HashMap<>();

    StageProgress(Consumer<String> show) {
        this.show = show;
    }

    @Override
    public void onStageSubmitted(SparkListenerStageSubmitted event) {
        String name = event.stageInfo().name();
        if (name.startsWith(Stages.PREFIX)) {
            stages.put(
                    event.stageInfo().stageId(),
                    new Running(
                            name.substring(Stages.PREFIX.length()),
                            event.stageInfo().numTasks()));
        }
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd event) {
        Running stage = stages.get(event.stageId());
        if (stage != null
                && event.taskInfo().successful()
                && ++stage.done < stage.tasks
                && System.nanoTime() - stage.lastShown > INTERVAL) {
            stage.lastShown = System.nanoTime();
            show.accept("  " + stage.name + ": " + 100L * stage.done / stage.tasks + "%");
        }
    }

    @Override
    public void onStageCompleted(SparkListenerStageCompleted event) {
        stages.remove(event.stageInfo().stageId());
    }
}
