package localsvm.cli;

import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import localsvm.core.data.BadInputException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The entry point. Exit codes: 0 done, 2 bad arguments or data, 3 a threshold was crossed, 1 anything else. */
@Command(
        name = "localsvm",
        synopsisSubcommandLabel = "COMMAND",
        usageHelpAutoWidth = true,
        description = "Trains localized kernel machines on Apache Spark, and says how far bad data can move them.",
        footer = {
            "",
            "Example: localsvm train --input train.csv --label price --test test.csv --model model",
            "Run 'localsvm COMMAND --help' for a command's flags.",
            "Exit codes: 0 done, 2 bad arguments or data, 3 a threshold crossed, 1 any other."
        },
        subcommands = {
            TrainCommand.class,
            PredictCommand.class,
            EvaluateCommand.class,
            InspectCommand.class,
            InfluenceCommand.class,
            ExplainCommand.class,
            EffectsCommand.class,
            OutliersCommand.class,
            DriftCommand.class,
            RefitCommand.class,
            ReportCommand.class,
            CommandLine.HelpCommand.class
        })
public final class Main {
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int THRESHOLD_CROSSED = 3;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private Main() {}

    public static void main(String[] arguments) {
        PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        int code = run(arguments, out, new PrintStream(System.err, true, StandardCharsets.UTF_8));
        // YARN's cluster mode takes any call to exit for a failure.
        if (code != 0) {
            System.exit(code);
        }
    }

    /** Runs one command, in the Spark session that exists or else in one of its own. */
    static int run(String[] arguments, PrintStream out, PrintStream err) {
        try (Console console = new Console(out, err)) {
            return dispatch(arguments, console);
        } catch (Exception failure) {
            return explain(failure, err);
        }
    }

    private static int dispatch(String[] arguments, Console console) throws IOException {
        CommandLine.ParseResult parsed = parser().parseArgs(ConfigFile.expand(arguments, console));
        PrintWriter writer = new PrintWriter(console.out(), true, StandardCharsets.UTF_8);
        parsed.commandSpec().commandLine().setOut(writer);
        if (CommandLine.printHelpIfRequested(parsed)) {
            return 0;
        }
        if (!parsed.hasSubcommand()) {
            throw new BadInputException("No command was given. Give one of "
                    + String.join(", ", parsed.commandSpec().subcommands().keySet()) + ".");
        }
        return ((SparkCommand) parsed.subcommand().commandSpec().userObject()).execute(console);
    }

    static CommandLine parser() {
        CommandLine parser = new CommandLine(new Main());
        SettingFlags.addTo(
                Objects.requireNonNull(parser.getSubcommands().get("train")).getCommandSpec());
        return parser.setExpandAtFiles(false).setUsageHelpWidth(110).setUsageHelpLongOptionsMaxWidth(28);
    }

    private static int explain(Exception failure, PrintStream err) {
        Optional<BadInputException> fault = BadInputException.causing(failure);
        if (fault.isPresent()) {
            err.println("error: " + oneLine(fault.get().message().render(FlagNames.INSTANCE)));
            return BAD_INPUT;
        }
        if (failure instanceof ParameterException misuse) {
            err.println("error: " + oneLine(misuse.getMessage()) + ". See '"
                    + misuse.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
            return BAD_INPUT;
        }
        Throwable root = ExceptionUtils.getRootCause(failure);
        if (root instanceof IOException) {
            err.println("error: " + oneLine(root.toString()));
        } else {
            failure.printStackTrace(err);
        }
        return FAILED;
    }

    private static String oneLine(@Nullable String message) {
        return Console.printable(String.valueOf(message).replaceAll("\\s*\\R\\s*", " "));
    }
}
