package localsvm.surface;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import localsvm.cli.CommandSuite;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Setting;
import localsvm.core.settings.ValueType;
import org.junit.jupiter.api.Test;

/** Every released command, flag and named value remains. They are read from the help, as the jar shades picocli. */
class CommandSurfaceTest extends CommandSuite {
    private static final Pattern COMMAND = Pattern.compile("(?m)^  ([a-z][a-z-]*)  ");
    private static final Pattern FLAG = Pattern.compile("(?m)^[* ] (?:(-\\w), |    )(--[\\w-]+)(=?)");
    private static final Pattern CHOICES = Pattern.compile("^one (?:or more )?of (.*)");

    @Test
    void everyReleasedCommandAndFlagRemains() throws IOException {
        String help = run("--help").out();
        List<String> offered = new ArrayList<>(flags("localsvm", help));
        for (MatchResult match : COMMAND.matcher(help).results().toList()) {
            String command = match.group(1);
            offered.add(command);
            offered.addAll(flags(command, run("help " + command).out()));
        }
        for (Setting<?> setting : Catalog.ALL) {
            CHOICES.matcher(setting.allowed())
                    .results()
                    .flatMap(match -> ValueType.items(match.group(1)).stream())
                    .forEach(choice -> offered.add("train --" + setting.flag() + "=" + choice));
        }

        Released.assertStillOffered("commands.txt", offered);
    }

    /** A required flag is listed by name alone, so that it may become optional. */
    private static List<String> flags(String command, String help) {
        List<String> flags = new ArrayList<>();
        for (MatchResult match : FLAG.matcher(help).results().toList()) {
            boolean takesValue = !match.group(3).isEmpty();
            boolean optional = !match.group().startsWith("*");
            String rest = (takesValue ? " VALUE" : "") + (optional ? ": optional" : "");
            flags.add(command + " " + match.group(2) + rest);
            if (match.group(1) != null) {
                flags.add(command + " " + match.group(1) + rest);
            }
        }
        return flags;
    }
}
