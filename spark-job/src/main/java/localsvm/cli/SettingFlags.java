package localsvm.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Setting;
import localsvm.core.settings.Settings;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The settings catalog as flags. Where two settings share a flag, one value means the first and a list the second. */
final class SettingFlags {
    private static final int AFTER_OTHER_FLAGS = 1_000;

    private SettingFlags() {}

    private static Map<String, List<Setting<?>>> byFlag() {
        return Catalog.ALL.stream()
                .collect(Collectors.groupingBy(
                        setting -> "--" + setting.flag(), LinkedHashMap::new, Collectors.toList()));
    }

    static void addTo(CommandSpec command) {
        byFlag().forEach((flag, settings) -> {
            Setting<?> first = settings.get(0);
            String help = settings.stream().map(Setting::doc).collect(Collectors.joining(" ")) + " Takes "
                    + first.allowed() + "."
                    + first.defaultText().map(text -> " Default: " + text + ".").orElse("");
            command.addOption(OptionSpec.builder(flag)
                    .type(String.class)
                    .arity(first.equals(Catalog.COMPACT) ? "0..1" : "1")
                    .fallbackValue("true")
                    .paramLabel("VALUE")
                    .description(help.replace("%", "%%"))
                    .order(AFTER_OTHER_FLAGS + Catalog.ALL.indexOf(first))
                    .build());
        });
    }

    static Settings read(CommandSpec command) {
        Settings read = Settings.DEFAULTS;
        for (Map.Entry<String, List<Setting<?>>> entry : byFlag().entrySet()) {
            String text = command.findOption(entry.getKey()).getValue();
            if (text != null) {
                read = read.withText(
                        entry.getValue()
                                .get(text.contains(",") ? entry.getValue().size() - 1 : 0),
                        text);
            }
        }
        return read;
    }
}
