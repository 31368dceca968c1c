package localsvm.core.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import localsvm.SavedModels;
import localsvm.cli.CommandSuite;
import localsvm.core.features.TreeTrend;
import localsvm.core.model.ModelHead;
import localsvm.serving.Scorer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that users have already saved keep loading, and keep their predictions. */
class VersionOneTest extends CommandSuite {
    @ParameterizedTest
    @CsvSource({
        "classifier, probability_no probability_yes score",
        "trees, probability_no probability_yes score",
        "regression, prediction quantile_0.1 quantile_0.9 lower upper"
    })
    void givesItsRecordedPredictions(String name, String columns) throws IOException {
        List<Map<String, String>> recorded = SavedModels.recorded(name);
        save(SavedModels.files(name));
        Files.copy(SavedModels.path(name + ".csv"), folder.resolve("recorded.csv"));
        run("predict --model @model --input @recorded.csv --output @out.csv");

        for (String column : columns.split(" ", -1)) {
            // Sums of floats depend on the machine's vector width.
            assertThat(numbers("out.csv", column))
                    .hasSameSizeAs(recorded)
                    .containsExactly(numbers("recorded.csv", column), within(1e-4));
        }
        run("outliers --model @model --output @outliers.csv --top 3");
        assertThat(table("outliers.csv")).hasSize(3);
    }

    @Test
    void theRegressionHoldsEveryOptionalPart() throws IOException {
        ModelHead head = head("regression");

        assertThat(Objects.requireNonNull(head.plan().features().metric()).trend())
                .isNotNull();
        assertThat(head.plan().space().levels()).isNotEmpty();
        assertThat(head.regions()).hasSize(2);
    }

    @Test
    void oneClassifierHoldsTheOtherKindOfTrend() throws IOException {
        assertThat(Objects.requireNonNull(head("trees").plan().features().metric())
                        .trend())
                .isInstanceOf(TreeTrend.class);
    }

    private static ModelHead head(String model) throws IOException {
        return HeadCodec.decode(SavedModels.files(model).entrySet().stream()
                .filter(file -> file.getKey().endsWith("head.bin"))
                .findFirst()
                .orElseThrow()
                .getValue());
    }

    private void save(Map<String, byte[]> files) throws IOException {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path target = folder.resolve("model").resolve(file.getKey());
            Files.createDirectories(target.getParent());
            Files.write(target, file.getValue());
        }
    }

    private void assertRefusedAs(Map<String, byte[]> files, String how) throws IOException {
        save(files);
        refused("inspect --model @model", how);
        assertThatThrownBy(() -> Scorer.load(folder.resolve("model")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(how);
    }

    @ParameterizedTest
    @ValueSource(strings = {"metadata/", "/head", "/machines", "/rows"})
    void damageIsRefusedAndNamed(String part) throws IOException {
        Map<String, byte[]> files = SavedModels.files("classifier");
        String name = files.keySet().stream()
                .filter(path -> path.contains(part))
                .findFirst()
                .orElseThrow();
        byte[] whole = Objects.requireNonNull(files.get(name));

        files.put(name, Arrays.copyOf(whole, whole.length / 2));
        assertRefusedAs(files, "is cut off");
        whole[whole.length / 2] ^= 1;
        files.put(name, whole);
        assertRefusedAs(files, "is altered");
        files.remove(name);
        Files.delete(folder.resolve("model").resolve(name));
        assertRefusedAs(files, "cut off");
    }

    @Test
    void aLaterVersionIsRefusedAsTooNew() throws IOException {
        Map<String, byte[]> files = SavedModels.files("classifier");
        String manifest = new String(files.get(Manifest.path(0)), StandardCharsets.UTF_8);
        files.put(
                Manifest.path(0),
                manifest.replace("\"formatVersion\":1", "\"formatVersion\":" + (Manifest.FORMAT_VERSION + 1))
                        .getBytes(StandardCharsets.UTF_8));

        assertRefusedAs(files, "is too new");
    }
}
