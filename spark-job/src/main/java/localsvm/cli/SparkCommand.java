package localsvm.cli;

import java.io.IOException;
import localsvm.engine.WarmUp;
import localsvm.output.SmallFile;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What every command shares: its common flags, its Spark session and the way it reports. */
@Command(sortOptions = false, abbreviateSynopsis = true, requiredOptionMarker = '*', footer = "%n* required")
abstract class SparkCommand {
    private static final int LAST = 2_000;

    @Option(names = "--json", order = LAST, description = "Prints the result as one JSON object.")
    boolean json;

    @Option(
            names = "--metrics",
            order = LAST + 1,
            paramLabel = "FILE",
            description = "Also writes that JSON to a file, for a scheduler.")
    @Nullable
    String metrics;

    @Option(names = "--overwrite", order = LAST + 2, description = "Replaces a model or an output that exists.")
    boolean overwrite;

    @Option(
            names = "--config",
            order = LAST + 3,
            paramLabel = "FILE",
            description = "Reads flags from a properties file, such as region-size=500. Flags win.")
    @Nullable
    String config;

    @Option(
            names = "--master",
            order = LAST + 4,
            paramLabel = "URL",
            description = "Where Spark runs. Default: local[*].")
    @Nullable
    String master;

    @Option(
            names = {"-h", "--help"},
            order = LAST + 5,
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    /** Refuses bad flags before Spark starts. */
    void check() {}

    /** Starts any work that can go on while Spark starts. */
    void prepareJvm() {
        WarmUp.ofVectorLoops();
    }

    abstract Result run(Job job) throws IOException;

    final int execute(Console console) throws IOException {
        check();
        prepareJvm();
        SparkSession spark = console.spark(master);
        SmallFile metricsFile =
                metrics == null ? null : SmallFile.at(spark, metrics).checkFree(overwrite);
        Result result;
        try (Job job = new Job(spark, console)) {
            result = run(job);
        }
        if (metricsFile != null) {
            metricsFile.write(result.json() + "\n");
        }
        console.out().println(json ? result.json() : result.text());
        result.crossed().forEach(message -> console.step("threshold crossed: " + message));
        return result.crossed().isEmpty() ? 0 : Main.THRESHOLD_CROSSED;
    }
}
