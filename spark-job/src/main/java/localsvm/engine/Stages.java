package localsvm.engine;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import localsvm.core.data.BadInputException;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Runs Spark work under our own name in Spark's UI, and brings a user's fault out of the failure that wraps it. */
public final class Stages {
    public static final String PREFIX = "localsvm: ";

    private static final List<String> NAME_KEYS = List.of("spark.job.description", "callSite.short");

    private Stages() {}

    /** Names the jobs that {@code work} runs, and the stages of the RDDs that it defines. */
    public static <T> T named(SparkSession spark, String name, Supplier<T> work) {
        SparkContext context = spark.sparkContext();
        List<@Nullable String> before =
                NAME_KEYS.stream().map(context::getLocalProperty).toList();
        NAME_KEYS.forEach(key -> context.setLocalProperty(key, PREFIX + name));
        try {
            return work.get();
        } catch (Exception e) {
            // Scala throws the checked SparkException without declaring it, and this passes it on the same way.
            Optional<BadInputException> fault = BadInputException.causing(e);
            if (fault.isPresent()) {
                throw fault.get();
            }
            throw e;
        } finally {
            for (int k = 0; k < NAME_KEYS.size(); k++) {
                context.setLocalProperty(NAME_KEYS.get(k), before.get(k));
            }
        }
    }

    /** Ends the running task if its job was cancelled. */
    public static void checkCancelled() {
        TaskContext task = TaskContext.get();
        if (task != null && task.isInterrupted()) {
            throw new TaskKilledException("cancelled");
        }
    }
}
