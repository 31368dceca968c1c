package localsvm.input.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import localsvm.core.data.BadInputException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LibsvmLineTest {
    private static final String LINE = "+1 qid:3 1:0.5\t12:-2e3 4:7 # 5:5";

    @Test
    void takesQidTabsCommentsAndUnsortedIndices() {
        LibsvmLine line = LibsvmLine.parse(LINE);
        assertThat(line.label()).isEqualTo("+1");
        assertThat(line.dense(1, 5)).containsExactly(0.5, 0, 0, 7, 0);
        assertThat(LibsvmLine.parse("  # only a comment")).isNull();
        assertThat(LibsvmLine.parse("2:1").label()).isNull();
    }

    @Test
    void refusesWhatIsNoPair() {
        for (String bad : List.of("1 2", "1 2:", "1 :2", "1 -1:2", "1 a:2", "1 2:b", "1 99999999999:1", "1 1:2:3")) {
            assertThatThrownBy(() -> LibsvmLine.parse(bad)).as(bad).hasMessageContaining("index:value");
        }
        assertThatThrownBy(() -> LibsvmLine.parse("1 2:1 2:3")).hasMessageContaining("twice");
        assertThatThrownBy(() -> LibsvmLine.parse("1,2 2:1")).hasMessageContaining("one label");
    }

    @Property(seed = "1", tries = 300)
    void readsBackWhatWasWritten(@ForAll long seed, @ForAll @IntRange(max = 1) int base) {
        Random random = new Random(seed);
        double[] values = new double[20];
        List<String> pairs = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            if (random.nextBoolean()) {
                values[i] = random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20);
                pairs.add((i + base) + ":" + values[i]);
            }
        }
        Collections.shuffle(pairs, random);
        assertThat(LibsvmLine.parse("3 " + String.join(" ", pairs)).dense(base, values.length))
                .containsExactly(values);
    }

    @Property(seed = "2", tries = 2_000)
    void aCutOrAlteredLineIsReadOrRefusedInOneLine(
            @ForAll @IntRange(max = 999) int at, @ForAll @IntRange(max = 255) int code, @ForAll boolean cut) {
        int position = at % LINE.length();
        String altered = LINE.substring(0, position) + (char) code + (cut ? "" : LINE.substring(position + 1));
        LibsvmLine line;
        try {
            line = LibsvmLine.parse(altered);
        } catch (BadInputException e) {
            assertThat(e.getMessage()).contains("; ").doesNotContain("\n");
            return;
        }
        if (line == null) {
            assertThat(altered).matches("(?s)\\s*(#.*)?");
        } else {
            assertThat(line.indices()).doesNotHaveDuplicates().hasSameSizeAs(line.values());
            assertThat(line.dense(0, 3)).hasSize(3);
        }
    }
}
