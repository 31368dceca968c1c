package localsvm.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeSet;
import localsvm.core.data.BadInputException;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Setting;
import localsvm.output.SmallFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Turns a --config file into the flags that the command line did not give. */
final class ConfigFile {
    /** A flag for λ wins over the file's schedule, and the other way round; likewise for the regions. */
    private static final Map<String, String> RIVALS =
            Map.of("--lambda", "--lambda-schedule", "--lambda-schedule", "--lambda", "--regions", "--region-size");

    private ConfigFile() {}

    static String[] expand(String[] arguments, Console console) {
        if (Arrays.stream(arguments).noneMatch(argument -> argument.startsWith("--config"))) {
            return arguments;
        }
        // The file may hold flags that are required, so this first pass lets errors by.
        CommandLine parser = Main.parser();
        parser.getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec().parser().collectErrors(true));
        CommandLine.ParseResult given = parser.parseArgs(arguments).subcommand();
        if (given == null || !given.hasMatchedOption("--config") || given.isUsageHelpRequested()) {
            return arguments;
        }
        String path = given.matchedOptionValue("--config", "");
        Properties properties = SmallFile.at(console.spark(given.matchedOptionValue("--master", null)), path)
                .properties();
        List<String> expanded = new ArrayList<>(List.of(arguments));
        for (String key : new TreeSet<>(properties.stringPropertyNames())) {
            String flag = "--" + Catalog.named(key).map(Setting::flag).orElse(key);
            if (List.of("--master", "--config").contains(flag)
                    || parser.getSubcommands().values().stream()
                            .allMatch(command -> option(command.getCommandSpec(), flag) == null)) {
                throw new BadInputException(
                        path + " sets '" + key
                                + "', which a config file cannot set. Its keys are the flags' names, without the dashes and other than master.");
            }
            // One file may serve several commands, and each takes its own keys.
            if (option(given.commandSpec(), flag) != null
                    && !given.hasMatchedOption(flag)
                    && !given.hasMatchedOption(RIVALS.getOrDefault(flag, flag))) {
                expanded.add(flag + "=" + properties.getProperty(key).strip());
            }
        }
        return expanded.toArray(String[]::new);
    }

    private static @Nullable OptionSpec option(CommandSpec command, String flag) {
        return command.optionsMap().get(flag);
    }
}
