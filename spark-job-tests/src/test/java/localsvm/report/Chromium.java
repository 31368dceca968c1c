package localsvm.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Opens a page in the headless Chromium on the PATH. */
final class Chromium {
    private static final Path SCREENSHOTS = Path.of("target", "screenshots").toAbsolutePath();

    private Chromium() {}

    /** Returns the page's DOM after its scripts have run, and leaves a picture in target/screenshots. */
    static String open(String html, String name, Path scratch) throws IOException, InterruptedException {
        Path page = Files.writeString(scratch.resolve("page.html"), html);
        Path dom = scratch.resolve("dom.html");
        Path log = scratch.resolve("chromium.log");
        List<String> command = new ArrayList<>(List.of(
                executable().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--hide-scrollbars",
                "--user-data-dir=" + scratch.resolve("profile"),
                "--window-size=1280,2600",
                "--screenshot=" + Files.createDirectories(SCREENSHOTS).resolve(name + ".png"),
                "--dump-dom"));
        // Chromium refuses to start its sandbox as root.
        if ("root".equals(System.getProperty("user.name"))) {
            command.add("--no-sandbox");
        }
        command.add(page.toUri().toString());
        Process process = new ProcessBuilder(command)
                .redirectOutput(dom.toFile())
                .redirectError(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES))
                    .as("Chromium ended")
                    .isTrue();
            assertThat(process.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        return Files.readString(dom);
    }

    private static Path executable() {
        Optional<Path> found = Stream.of("chromium", "chromium-browser", "google-chrome")
                .flatMap(name -> Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent() || Boolean.getBoolean("localsvm.requireBrowser"), "no Chromium on the PATH");
        return found.orElseThrow(() -> new AssertionError("There is no Chromium on the PATH."));
    }
}
