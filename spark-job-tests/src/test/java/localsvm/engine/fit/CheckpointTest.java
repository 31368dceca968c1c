package localsvm.engine.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import localsvm.core.data.BadInputException;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.engine.EngineSuite;
import localsvm.engine.FaultyFileSystem;
import localsvm.engine.Points;
import localsvm.engine.store.FittedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointTest extends EngineSuite {
    @TempDir
    Path folder;

    private Settings settings() {
        return CHEAP.with(Catalog.REGIONS, 8).with(Catalog.CHECKPOINT, FaultyFileSystem.location(folder));
    }

    /** From now on, the files that are put in place. */
    private static List<String> watchWrites() {
        List<String> written = new CopyOnWriteArrayList<>();
        FaultyFileSystem.failWhen((change, path) -> {
            if (change.equals("rename")) {
                written.add(path.getName());
            }
            return false;
        });
        return written;
    }

    @Test
    void onlyMissingAndDamagedRegionsAreSolvedAgain() throws IOException {
        List<String> expected = scores(fitWave(800, settings()));
        Files.delete(folder.resolve("regions/0000002.bin"));
        Files.write(folder.resolve("regions/0000004.bin"), new byte[0]);
        byte[] altered = Files.readAllBytes(folder.resolve("regions/0000007.bin"));
        altered[altered.length / 2] ^= 1;
        Files.write(folder.resolve("regions/0000007.bin"), altered);

        List<String> written = watchWrites();
        Points reversed = i -> Points.WAVE.at(799 - i);
        FittedModel resumed = fit(reversed.examples(spark(), 800, 5), settings());

        assertThat(written).containsExactlyInAnyOrder("0000002.bin", "0000004.bin", "0000007.bin");
        assertThat(news).contains("Resumed 5 of 8 regions from the checkpoint");
        assertThat(scores(resumed)).isEqualTo(expected);
    }

    @Test
    void aRegionThatWasSolvedOnAnotherNumberOfRowsIsSolvedAgain(@TempDir Path smaller) throws IOException {
        FittedModel first = fitWave(800, settings());
        fitWave(600, settings().with(Catalog.CHECKPOINT, FaultyFileSystem.location(smaller)));
        Files.write(folder.resolve("regions/0000000.bin"), Files.readAllBytes(smaller.resolve("regions/0000000.bin")));

        List<String> written = watchWrites();
        FittedModel resumed = fitWave(800, settings());

        assertThat(written).containsExactly("0000000.bin");
        assertThat(scores(resumed)).isEqualTo(scores(first));
    }

    @Test
    void otherDataOrSettingsAreRefused() {
        fitWave(800, settings());
        List<String> written = watchWrites();

        Points oneRowChanged = i -> Points.WAVE.at(i == 5 ? 800 : i);
        assertThatThrownBy(() -> fit(oneRowChanged.examples(spark(), 800, 2), settings()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("other data");
        assertThatThrownBy(() -> fitWave(800, settings().with(Catalog.LAMBDA, 0.02)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("other settings");
        assertThat(written).isEmpty();
    }

    @Test
    void aRefitResumesOnlyFromItsOwnOldModel() {
        Settings settings = settings().without(Catalog.CHECKPOINT);
        FittedModel old = fitWave(600, settings);
        Trainer trainer = trainer(Points.WAVE.examples(spark(), 800, 2));
        List<String> expected = scores(trainer.refit(old, folder.toString()));

        assertThat(scores(trainer.refit(old, folder.toString()))).isEqualTo(expected);
        assertThat(news).contains("Resumed 8 of 8 regions from the checkpoint");
        FittedModel another = fitWave(700, settings);
        assertThatThrownBy(() -> trainer.refit(another, folder.toString()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("another plan");
    }
}
