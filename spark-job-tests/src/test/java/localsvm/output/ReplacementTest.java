package localsvm.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicInteger;
import localsvm.engine.FaultyFileSystem;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a file system that, like HDFS, never renames over a file. */
class ReplacementTest {
    @TempDir
    java.nio.file.Path folder;

    private void write(String text, boolean overwrite, Runnable then) throws IOException {
        try (FaultyFileSystem system = new FaultyFileSystem()) {
            system.initialize(URI.create(FaultyFileSystem.location(folder)), new Configuration());
            Replacement.write(system, new Path(FaultyFileSystem.location(folder.resolve("out"))), overwrite, path -> {
                Files.writeString(system.pathToFile(path).toPath(), text);
                then.run();
            });
        } finally {
            FaultyFileSystem.heal();
        }
    }

    private void assertHoldsOnly(String text) {
        assertThat(folder.toFile().list()).containsExactly("out");
        assertThat(folder.resolve("out")).hasContent(text);
    }

    @Test
    void replacesOnlyWhenAsked() throws IOException {
        write("old", false, () -> {});
        assertThatThrownBy(() -> write("new", false, () -> {})).isInstanceOf(IOException.class);
        assertHoldsOnly("old");

        write("new", true, () -> {});
        assertHoldsOnly("new");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aFailedRenameLeavesWhatWasThere(int failing) throws IOException {
        write("old", false, () -> {});
        AtomicInteger step = new AtomicInteger();
        Runnable fail = () -> FaultyFileSystem.failWhen((change, path) -> step.getAndIncrement() == failing);

        assertThatThrownBy(() -> write("new", true, fail)).isInstanceOf(IOException.class);
        assertHoldsOnly("old");
    }
}
