package localsvm.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import localsvm.cli.CommandSuite;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Runs the tutorial's commands, and compares what they print with the page. Numbers may differ. With
 * {@code -Dlocalsvm.rewriteTutorial=true} it writes the output into the page instead.
 */
@Tag("slow")
class TutorialTest extends CommandSuite {
    private static final Path DOCS = Path.of("../docs");
    private static final String LAUNCHER = "scripts/localsvm ";

    /** A command with its continuation lines, and then its output up to the next command or the end of the block. */
    private static final Pattern STEP = Pattern.compile("(?m)^\\$ ((?:.*\\\\\n)*.*)\n((?:(?!\\$ |```).*\n)*)");

    /** A comma between digits is taken in, whether it parts thousands or cells. */
    private static final Pattern NUMBER = Pattern.compile("-?\\d([\\d.]|,-?(?=\\d)|[eE][-+]?(?=\\d))*");

    @Test
    void theCommandsPrintWhatThePageShows() throws IOException, InterruptedException {
        Files.createSymbolicLink(folder.resolve("docs"), DOCS.toRealPath());
        Path page = DOCS.resolve("tutorial.md");
        String shown = Files.readString(page);

        StringBuilder actual = new StringBuilder();
        int from = 0;
        for (Matcher step = STEP.matcher(shown); step.find(); from = step.end()) {
            actual.append(shown.substring(from, step.start(2)));
            actual.append(execute(step.group(1).replace("\\\n", " ")));
        }
        actual.append(shown.substring(from));

        assertThat(folder.resolve("target/tutorial/report.html")).isNotEmptyFile();
        if (Boolean.getBoolean("localsvm.rewriteTutorial")) {
            Files.writeString(page, actual);
        } else {
            assertThat(withoutNumbers(actual.toString()))
                    .as("%s; -Dlocalsvm.rewriteTutorial=true rewrites its output", page)
                    .containsExactlyElementsOf(withoutNumbers(shown));
        }
    }

    /** localsvm runs in this JVM, with its paths moved to the test's folder. Bash runs everything else. */
    private String execute(String command) throws IOException, InterruptedException {
        if (!command.startsWith(LAUNCHER)) {
            return bash(command, "");
        }
        String[] pipe = command.substring(LAUNCHER.length()).split(" \\| ", 2);
        String printed =
                run(pipe[0].replaceAll(" (?=docs/|target/)", " @")).out().replace(folder + "/", "");
        return pipe.length == 1 ? printed : bash(pipe[1], printed);
    }

    private String bash(String command, String input) throws IOException, InterruptedException {
        Process process = new ProcessBuilder("bash", "-c", command)
                .directory(folder.toFile())
                .redirectInput(Files.writeString(folder.resolve("stdin"), input).toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(command).isZero();
        return printed;
    }

    /** Spaces go too, since the width of a column follows its numbers. */
    private static List<String> withoutNumbers(String text) {
        return NUMBER.matcher(text)
                .replaceAll("#")
                .lines()
                .map(line -> line.strip().replaceAll(" +", " "))
                .toList();
    }
}
