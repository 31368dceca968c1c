package localsvm.core.columns.infer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Message;
import localsvm.core.data.TaskType;
import org.junit.jupiter.api.Test;

class ColumnRulesTest {
    private final List<String> warnings = new ArrayList<>();

    private ColumnEncoding fit(String name, int count, IntFunction<Object> cell, ColumnChoices.Request request) {
        return Profiles.fit(
                List.of(name, "other", "label"),
                Profiles.rows(count, i -> new Object[] {cell.apply(i), 0.5, i % 2}),
                request,
                3,
                warning -> warnings.add(warning.toString()));
    }

    private String read(String name, IntFunction<Object> cell) {
        return fit(name, 100, cell, Profiles.DEFAULTS)
                .describe(Message.Naming.PARAMS)
                .get(0);
    }

    private ColumnEncoding fitLabel(TaskType task, int count, IntFunction<Object> label) {
        return Profiles.fit(
                List.of("x", "label"),
                Profiles.rows(count, i -> new Object[] {i + 0.5, label.apply(i)}),
                Profiles.request(task, List.of(), List.of(), null),
                2,
                warning -> warnings.add(warning.toString()));
    }

    @Test
    void aStrayWordIsShownAndNeverMakesCategories() {
        assertThatThrownBy(() -> read("x", i -> i == 7 ? "oops" : "" + i % 3))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("t.csv, line 9", "'x'", "'oops'", "categoricalCols");
        assertThatThrownBy(() -> read("x", i -> i % 4 > 0 ? "unknown" : i + ".5"))
                .hasMessageContaining("'unknown'");
        assertThatThrownBy(() -> read("x", i -> i == 3 ? "soon" : "2024-01-05")).hasMessageContaining("'soon'");
    }

    @Test
    void numbersWithUnitsAreRefused() {
        for (String form : List.of("$%s", "%s kg", "%s%%", "(%s)", "%s €")) {
            assertThatThrownBy(() -> read("x", i -> form.formatted(i + ".5"))).hasMessageContaining("plain numbers");
        }
        assertThat(read("x", i -> i % 2 == 0 ? "36 months" : "60 months")).isEqualTo("x: category, 2 values");
    }

    @Test
    void aFewNumbersAmongWordsAreCategoriesToo() {
        assertThat(read("x", i -> List.of("A", "B", "C", "7").get(i % 4))).isEqualTo("x: category, 4 values");
    }

    @Test
    void identifiersAreLeftOutWithAWarning() {
        assertThat(read("customer", i -> "C-" + i)).endsWith("ignored: an identifier");
        assertThat(read("n", i -> 1000 + i)).endsWith("ignored: an identifier");
        assertThat(read("orderId", i -> i * 7919)).endsWith("ignored: an identifier");
        assertThat(read("_c0", i -> i % 50)).endsWith("ignored: an identifier");
        assertThat(warnings).hasSize(4).allMatch(warning -> warning.contains("inputCols"));
        assertThat(fit("customer", 20_000, i -> "C-" + i, Profiles.DEFAULTS).inputNames())
                .containsExactly("other");
    }

    @Test
    void fractionsTimestampsAndMeasurementsAreNoIdentifiers() {
        assertThat(read("id", i -> i + 0.5)).isEqualTo("id: number");
        assertThat(read("at", i -> 1_700_000_000L + i)).isEqualTo("at: number");
        assertThat(read("at", i -> 1_700_000_000_000L + i)).isEqualTo("at: number");
        assertThat(read("price", i -> i * 7919)).isEqualTo("price: number");
        assertThat(read("year", i -> 1900 + i)).isEqualTo("year: number");
        assertThat(read("at", i -> "2024-01-05T10:%02d:%02dZ".formatted(i / 60, i % 60)))
                .startsWith("at: date");
        assertThat(warnings).isEmpty();
    }

    @Test
    void namingAColumnOverridesTheRules() {
        assertThat(fit("n", 100, i -> i, Profiles.request(null, List.of("N"), List.of(), null))
                        .describe(Message.Naming.PARAMS))
                .startsWith("n: number", "other: ignored: not named in inputCols");
        ColumnEncoding codes = fit(
                "zip",
                100,
                i -> List.of("1", "1.0", "02134").get(i % 3),
                Profiles.request(null, List.of(), List.of("zip"), null));
        assertThat(codes.schema().features().get(0).categories()).containsExactly("1", "2134");
    }

    @Test
    void everyRareCategoryKeepsALevelOfItsOwn() {
        ColumnEncoding encoding =
                fit("x", 12_000, i -> i == 0 ? "" : i % 2 == 0 ? "often" + i % 1_000 : "rare" + i, Profiles.DEFAULTS);
        List<String> levels = encoding.schema().features().get(0).categories();
        assertThat(levels).hasSize(500 + 6_000 + 1).endsWith("(missing)").doesNotContain("(other)");
        assertThat(encoding.encode(Map.of("x", "rare9999", "other", 0))[0]).isEqualTo(levels.indexOf("rare9999"));
        assertThat(encoding.encode(Map.of("x", "new", "other", 0))[0]).isEqualTo(levels.size());
    }

    @Test
    void pastTheLimitTheMostFrequentCategoriesAreKept() {
        LevelCounts counts = new LevelCounts();
        for (int level = 0; level < FeatureSchema.MAX_CATEGORIES + 10; level++) {
            counts.add(Integer.toString(level), level < 9 ? 1 : 2);
        }
        assertThat(counts.mostFrequent())
                .hasSize(FeatureSchema.MAX_CATEGORIES + 1)
                .doesNotContain("0", "8");
    }

    @Test
    void theOrderOfDayAndMonthComesFromTheColumnOrIsAskedFor() {
        assertThat(read("d", i -> (i % 28 + 1) + "/02/2024")).contains("day-first");
        assertThat(read("d", i -> "02/" + (i % 28 + 1) + "/2024")).contains("month-first");
        IntFunction<Object> either = i -> (i % 12 + 1) + "/02/2024";
        assertThatThrownBy(() -> read("d", either)).hasMessageContainingAll("line 2", "'1/02/2024'", "dateFormat");
        assertThatThrownBy(() -> read("d", i -> i == 0 ? "13/01/2024" : "01/13/2024"))
                .hasMessageContaining("one order");
        for (String format : List.of("day-first", "d/MM/yyyy")) {
            ColumnEncoding encoding = fit("d", 30, either, Profiles.request(null, List.of(), List.of(), format));
            assertThat(encoding.encode(Map.of("d", "1/02/2024", "other", 0))).containsExactly(19_754, 32, 4, 0);
        }
        assertThat(fit("d", 20, i -> 20240101 + i, Profiles.request(null, List.of(), List.of(), "yyyyMMdd"))
                        .describe(Message.Naming.PARAMS)
                        .get(0))
                .startsWith("d: date");
    }

    @Test
    void theLabelDecidesTheTask() {
        assertThat(fitLabel(null, 100, i -> i % 20).task()).isEqualTo(TaskType.CLASSIFICATION);
        assertThat(fitLabel(null, 100, i -> i % 21).task()).isEqualTo(TaskType.REGRESSION);
        assertThat(fitLabel(null, 100, i -> i % 2 + 0.5).task()).isEqualTo(TaskType.REGRESSION);
        assertThat(fitLabel(TaskType.CLASSIFICATION, 100, i -> i % 21).classes())
                .hasSize(21);
        assertThat(fitLabel(TaskType.REGRESSION, 100, i -> 3).classes()).isEmpty();
    }

    @Test
    void classesSortAsNumbersOrByCodePointAndKeepTheirSpelling() {
        assertThat(fitLabel(
                                null,
                                60,
                                i -> List.of("10", "+1", "+1", "1.0", "-1", "2").get(i % 6))
                        .classes())
                .containsExactly("-1", "+1", "2", "10");
        assertThat(fitLabel(null, 60, i -> List.of("😀", "b", "ｚ", "Z", "10").get(i % 5))
                        .classes())
                .containsExactly("10", "Z", "b", "ｚ", "😀");
        assertThat(fitLabel(null, 60, i -> i % 2 == 0 ? "TRUE" : "FALSE").classes())
                .containsExactly("FALSE", "TRUE");
    }

    @Test
    void aLabelThatCannotBeLearnedIsRefused() {
        assertThatThrownBy(() -> fitLabel(null, 9, i -> "a")).hasMessageContainingAll("one class", "task");
        assertThatThrownBy(() -> fitLabel(null, 9, i -> "")).hasMessageContaining("no rows with a label");
        assertThatThrownBy(() -> fitLabel(null, 1, i -> "a")).hasMessageContaining("only one row");
        assertThatThrownBy(() -> fitLabel(null, 99, i -> i == 5 ? "n.a." : i + ".5"))
                .hasMessageContainingAll("line 7", "'n.a.'");
        assertThatThrownBy(() -> fitLabel(null, 3_000, i -> "c" + i)).hasMessageContaining("more than 1,000");
    }

    @Test
    void neitherOrderNorPartsChangeTheEncoding() {
        Random random = new Random(1);
        List<String> names = List.of("label", "x", "huge", "word");
        List<Object[]> rows = Profiles.rows(20_000, i -> new Object[] {
            i % 3,
            i == 0 ? 1e300 : 5 + random.nextGaussian(),
            1e12 + random.nextDouble(),
            "w" + (int) (3_000 * Math.pow(random.nextDouble(), 2))
        });
        ColumnEncoding first =
                Profiles.fit(names, rows, Profiles.DEFAULTS, 1, warning -> warnings.add(warning.toString()));
        Collections.shuffle(rows, random);
        assertThat(Profiles.fit(names, rows, Profiles.DEFAULTS, 7, warning -> warnings.add(warning.toString()))
                        .toJson())
                .isEqualTo(first.toJson());
        double[] medians = first.encode(Map.of("x", "", "huge", "", "word", "w0"));
        assertThat(medians[0]).isBetween(4.97, 5.03);
        assertThat(medians[1] - 1e12).isBetween(0.48, 0.52);
    }
}
