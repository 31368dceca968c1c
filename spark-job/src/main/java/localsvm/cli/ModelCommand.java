package localsvm.cli;

import picocli.CommandLine.Option;

/** A command that works from a saved model. */
abstract class ModelCommand extends SparkCommand {
    @Option(names = "--model", required = true, paramLabel = "FOLDER", description = "The saved model.")
    String model = "";
}
