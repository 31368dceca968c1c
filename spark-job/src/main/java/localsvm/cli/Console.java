package localsvm.cli;

import java.io.PrintStream;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.engine.Progress;
import localsvm.input.source.TableFormat;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** One run's streams and Spark session. Progress and warnings go to stderr, and results to stdout. */
final class Console implements Progress, AutoCloseable {
    private final PrintStream out;
    private final PrintStream err;
    private final StageProgress listener = new StageProgress(this::step);
    private @Nullable SparkSession spark;
    private boolean ownsSession;

    Console(PrintStream out, PrintStream err) {
        this.out = out;
        this.err = err;
    }

    PrintStream out() {
        return out;
    }

    @Override
    public void step(String message) {
        err.println(printable(message));
    }

    @Override
    public void warn(Message message) {
        step("warning: " + message.render(FlagNames.INSTANCE));
    }

    /** Users' text must not reach a terminal as control codes. */
    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\\n]]", " ");
    }

    SparkSession spark(@Nullable String master) {
        if (spark == null) {
            ownsSession = SparkSession.getDefaultSession().isEmpty()
                    || SparkSession.getDefaultSession().get().sparkContext().isStopped();
            spark = ownsSession
                    ? start(master)
                    : SparkSession.getDefaultSession().get();
            spark.sparkContext().addSparkListener(listener);
        }
        return spark;
    }

    private static SparkSession start(@Nullable String master) {
        SparkConf conf = new SparkConf()
                .setIfMissing("spark.master", "local[*]")
                .setIfMissing("spark.ui.showConsoleProgress", "false");
        if (master != null) {
            conf.setMaster(master);
        }
        if (conf.get("spark.app.name", Main.class.getName()).equals(Main.class.getName())) {
            conf.setAppName("localsvm");
        }
        if (conf.get("spark.master").startsWith("local")) {
            conf.setIfMissing("spark.driver.host", "127.0.0.1")
                    .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
                    .setIfMissing("spark.ui.enabled", "false");
            // Nothing crosses a network, so compressing it would only cost time.
            conf.setIfMissing("spark.broadcast.compress", "false");
            // A larger result than this is stored and then fetched over a socket, even within one JVM.
            conf.setIfMissing("spark.task.maxDirectResultSize", "100m");
        }
        TableFormat.configure(conf);
        QuietLogs.unlessConfigured();
        try {
            return SparkSession.builder().config(conf).getOrCreate();
        } catch (Exception e) {
            if (String.valueOf(e.getMessage()).contains("Could not parse Master URL")) {
                throw new BadInputException(
                        "--master cannot be '" + conf.get("spark.master")
                                + "'. Give one such as local[4], spark://host:7077 or yarn.",
                        e);
            }
            throw e;
        }
    }

    @Override
    public void close() {
        if (spark != null) {
            spark.sparkContext().removeSparkListener(listener);
            if (ownsSession) {
                spark.stop();
            }
        }
    }
}
