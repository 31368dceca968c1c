package localsvm.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import localsvm.core.settings.Catalog;
import localsvm.engine.EngineSuite;
import localsvm.engine.FaultyFileSystem;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fails a save at each of its steps in turn. In a crash every later step fails too, so nothing is cleaned up. */
class FailedSaveTest extends EngineSuite {
    @TempDir
    Path folder;

    /** One region is one task, so no other task is still writing when the save has failed. */
    private FittedModel model(int rows) {
        return fitWave(rows, CHEAP.with(Catalog.REGIONS, 1));
    }

    /** Whether the save got as far as that step. */
    private boolean saveFailingAt(int step, boolean crash, FittedModel model, Path path) {
        AtomicInteger steps = new AtomicInteger();
        FaultyFileSystem.failWhen(
                (change, file) -> crash ? steps.getAndIncrement() >= step : steps.getAndIncrement() == step);
        try {
            save(model, FaultyFileSystem.location(path));
        } catch (Exception failure) {
            assertThat(failure).hasStackTraceContaining(FaultyFileSystem.class.getName());
        } finally {
            FaultyFileSystem.heal();
        }
        return steps.get() > step;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNewPathHoldsTheWholeModelOrNothing(boolean crash) {
        FittedModel model = model(60);
        int step = 0;
        for (; saveFailingAt(step, crash, model, folder.resolve("model" + step)); step++) {
            assertThat(folder.resolve("model" + step)).doesNotExist();
        }
        assertThat(step).isGreaterThanOrEqualTo(6);
        assertThat(scores(load(FaultyFileSystem.location(folder.resolve("model" + step)))))
                .isEqualTo(scores(model));
        if (!crash) {
            assertThat(folder.toFile().list()).containsExactly("model" + step);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOverwriteLeavesTheOldModelOrTheNew(boolean crash) throws IOException {
        FittedModel old = model(50);
        FittedModel fresh = model(60);
        Path path = folder.resolve("model");
        List<String> found = new ArrayList<>();
        boolean failed = true;
        for (int step = 0; failed; step++) {
            save(old, FaultyFileSystem.location(path));
            assertThat(path.toFile().list())
                    .as("what the last failure left is gone")
                    .hasSize(2);
            failed = saveFailingAt(step, crash, fresh, path);
            List<String> scores = scores(load(FaultyFileSystem.location(path)));
            found.add(scores.equals(scores(old)) ? "old" : scores.equals(scores(fresh)) ? "new" : "mixed");
        }
        assertThat(String.join(" ", found)).matches("(old ){5,}(new )+new");
    }
}
