package localsvm.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import localsvm.core.settings.Catalog;

/** Writes all that follows from the settings catalog. The build runs it before it compiles the rest. */
public final class Generate {
    private Generate() {}

    /** Takes the roots of the generated Java and of the Python package, and the file for the manual's table. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        List<MlParam> params = MlParam.all();
        write(Path.of(arguments[0], "localsvm/ml/LocalSvmParams.java"), JavaSource.getters(params));
        write(Path.of(arguments[0], "localsvm/ml/LocalSvmSetters.java"), JavaSource.setters(params));
        write(Path.of(arguments[1], "localsvm/ml/_params.py"), PythonSource.module(params));
        write(Path.of(arguments[2]), settingsTable());
    }

    private static String settingsTable() {
        return Catalog.ALL.stream()
                .map(setting -> "| `--%s` | `%s` | %s | %s |\n"
                        .formatted(
                                setting.flag(),
                                setting.name(),
                                setting.defaultText()
                                        .map(text -> "`" + text + "`")
                                        .orElse("unset"),
                                setting.help().replaceAll("<\\w+>", "`$0`").replace("|", "\\|")))
                .collect(Collectors.joining("", "| Flag | Param | Default | Meaning |\n|---|---|---|---|\n", ""));
    }

    /** An unchanged file is left alone, or Maven would compile everything again. */
    private static void write(Path file, String text) throws IOException {
        if (!Files.exists(file) || !Files.readString(file).equals(text)) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        }
    }
}
