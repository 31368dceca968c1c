package localsvm.cli;

import java.util.List;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.SparkConf;

/** Quiets Spark's built-in logging, which a plain spark-submit uses. A user's own log4j2 file is left as it is. */
final class QuietLogs {
    /** These print the stack trace of every failed task, whose failure the command reports once. */
    private static final List<String> TASK_LOGGERS =
            List.of("org.apache.spark.executor.Executor", "org.apache.spark.scheduler.TaskSetManager");

    private QuietLogs() {}

    static void unlessConfigured() {
        // Spark loads its built-in configuration when it first logs.
        new SparkConf().log();
        String source = String.valueOf(LoggerContext.getContext(false)
                .getConfiguration()
                .getConfigurationSource()
                .getLocation());
        if (source.endsWith("log4j2-defaults.properties")) {
            Configurator.setRootLevel(Level.ERROR);
            TASK_LOGGERS.forEach(name -> Configurator.setLevel(name, Level.FATAL));
        }
    }
}
