package localsvm.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import localsvm.core.data.BadInputException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

/** Settings as text: in flags, and in the manual. */
class SettingsTextTest {
    private static final List<String> SAMPLES = List.of(
            "0.25",
            "1e-3",
            "1e999999999",
            "1000",
            "-7",
            "0.1,0.5,0.9",
            "2,0.25",
            "gaussian,linear",
            "true",
            "NaN",
            "yes=5,no=1",
            "");
    private static final String ALPHABET = "0123456789eE+-.,= xé\n";

    private static String damaged(Random random) {
        StringBuilder text = new StringBuilder(SAMPLES.get(random.nextInt(SAMPLES.size())));
        if (random.nextBoolean()) {
            text.setLength(random.nextInt(text.length() + 1));
        }
        for (int left = random.nextInt(3); left > 0; left--) {
            text.insert(random.nextInt(text.length() + 1), ALPHABET.charAt(random.nextInt(ALPHABET.length())));
        }
        return text.toString();
    }

    @Property(tries = 500, seed = "1")
    void anyTextIsReadBackAsItselfOrRefusedByName(@ForAll Random random) {
        String text = damaged(random);
        for (Setting<?> setting : Catalog.ALL) {
            try {
                Settings read = Settings.DEFAULTS.withText(setting, text);
                assertThat(read.withText(
                                setting, Objects.requireNonNull(read.values().get(setting.name()))))
                        .isEqualTo(read);
            } catch (BadInputException refusal) {
                assertThat(refusal).hasMessageContainingAll(setting.name(), setting.allowed());
            }
        }
    }

    @Property(tries = 500, seed = "2")
    void classWeightsAreFiniteOrRefusedByName(@ForAll Random random) {
        Settings settings = Settings.DEFAULTS.with(Catalog.CLASS_WEIGHTS, "yes=" + damaged(random));
        try {
            assertThat(Arrays.stream(ClassWeights.of(settings, List.of("no", "yes"), new double[] {3, 1})))
                    .allMatch(weight -> weight >= 0 && weight <= 1e12);
        } catch (BadInputException refusal) {
            assertThat(refusal).hasMessageContaining("classWeights");
        }
    }

    @Property(tries = 300, seed = "3")
    void namesWithCommasAndBackslashesAreReadBack(
            @ForAll @Size(min = 1, max = 4)
                    List<@Chars({'a', ',', '\\'}) @StringLength(min = 1, max = 4) String> names) {
        Settings settings = Settings.DEFAULTS.with(Catalog.INCREASING, names.toArray(String[]::new));

        assertThat(settings.get(Catalog.INCREASING)).containsExactlyElementsOf(names);
    }

    @Test
    void aClassWithACommaCanBeWeighted() {
        Settings settings = Settings.DEFAULTS.with(Catalog.CLASS_WEIGHTS, "late\\, paid=5,open=2");

        assertThat(ClassWeights.of(settings, List.of("late, paid", "open"), new double[] {1, 1}))
                .containsExactly(5, 2);
    }

    @Test
    void theManualsTableIsTheCatalog() throws IOException {
        String table = Files.readString(Path.of("../spark-job/target/settings-table.md"));

        assertThat(table.lines()).hasSize(2 + Catalog.ALL.size());
        assertThat(Files.readAllLines(Path.of("../docs/settings.md")))
                .as("docs/settings.md, whose table scripts/update-settings-table rewrites")
                .containsSequence(Stream.concat(table.lines(), Stream.of("")).toList());
    }
}
