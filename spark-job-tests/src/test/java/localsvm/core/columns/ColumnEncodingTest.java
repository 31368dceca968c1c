package localsvm.core.columns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import localsvm.core.columns.infer.Profiles;
import localsvm.core.data.BadInputException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class ColumnEncodingTest {
    private static final ColumnEncoding ENCODING = Profiles.mixed();

    /** Saved models hold this form, so it must keep loading. */
    private static final String VERSION_1 = """
            {"version":1,"header":true,"columns":[\
            {"name":"label","kind":"label","classes":["no","yes"],"keys":["no","yes"]},\
            {"name":"size","kind":"number","fill":20.5,"indicator":true},\
            {"name":"city","kind":"category","categories":["Köln","Oslo"],"other":false,"missing":true},\
            {"name":"day","kind":"date","format":"day-first","parts":["days","day_of_year","day_of_week"],\
            "fill":1704888000,"indicator":false},\
            {"name":"pair","kind":"vector","fills":[19.5,-1.0],"indicator":false},\
            {"name":"id","kind":"ignored","reason":"an identifier"}]}""";

    private static Map<String, Object> row(Object size, Object city, Object day, Object pair) {
        Map<String, Object> row = new HashMap<>();
        row.put("size", size);
        row.put("city", city);
        row.put("day", day);
        row.put("pair", pair);
        return row;
    }

    @Test
    void textAndTypedValuesGiveTheSameFeatures() {
        double[] expected = {2.5, 0, 0, 19_754, 32, 4, 1, 2};
        assertThat(ENCODING.encode(row(" 25e-1", "Ko\u0308ln ", "01/02/2024", List.of("1", 2))))
                .containsExactly(expected);
        assertThat(ENCODING.encode(row(new BigDecimal("2.50"), "Köln", LocalDate.of(2024, 2, 1), new int[] {1, 2})))
                .containsExactly(expected);
        assertThat(ENCODING.encode(Map.of(
                        "SIZE",
                        2.5f,
                        "City",
                        "Köln",
                        "day",
                        Instant.parse("2024-02-01T00:00:00Z"),
                        "pair",
                        new double[] {1, 2},
                        "extra",
                        "passed over")))
                .containsExactly(expected);
    }

    @Test
    void missingCellsAreFilledAndUnseenCategoriesGoPastTheLevels() {
        assertThat(ENCODING.encode(row(Double.POSITIVE_INFINITY, null, "NA", Arrays.asList(null, 7))))
                .containsExactly(20.5, 1, 2, 19_732.5, 10, 3, 19.5, 7);
        assertThat(ENCODING.encode(row(1, "Lima", null, null))[2])
                .isEqualTo(ENCODING.schema().categoryCounts()[2]);
    }

    @Test
    void aCellOfTheWrongKindOrAnAbsentNameIsAnError() {
        assertThatThrownBy(() -> ENCODING.encode(row("1d", "Oslo", null, null))).hasMessageContainingAll("size", "1d");
        assertThatThrownBy(() -> ENCODING.encode(row(1, "Oslo", "01/31/2024", null)))
                .hasMessageContaining("day-first");
        assertThatThrownBy(() -> ENCODING.encode(row(1, "Oslo", null, new double[3])))
                .hasMessageContaining("arrays of 2");
        assertThatThrownBy(() -> ENCODING.encode(Map.of("size", 1, "day", "", "pair", "")))
                .hasMessageContaining("needs the column 'city'");
    }

    @Test
    void columnsThatDifferOnlyInCaseDoNotStandInForEachOther() {
        ColumnEncoding encoding = new ColumnEncoding(
                List.of(
                        new NumberColumn("x", 0, false),
                        new NumberColumn("X", 0, false),
                        new NumberColumn("Y", 0, false),
                        new LabelColumn("y", List.of(), List.of())),
                ColumnEncoding.Layout.NAMED);

        assertThat(encoding.locate(List.of("y", "Y", "X", "x"))).containsExactly(3, 2, 1);
        assertThatThrownBy(() -> encoding.locate(List.of("x", "y"))).hasMessageContaining("columns 'X', 'Y'");
        assertThat(encoding.findLabel(List.of("x", "X", "Y"))).isEqualTo(-1);
        assertThat(ENCODING.findLabel(List.of("size", "LABEL"))).isEqualTo(1);
    }

    @Test
    void commonDateSpellingsAreRead() {
        LocalDateTime day = LocalDateTime.of(2024, 1, 31, 0, 0);
        for (String text : List.of(
                "2024-01-31", "2024/1/31", "31.01.2024", "1/31/24", "31 Jan 2024", "January 31, 2024", "31-JAN-24")) {
            assertThat(DateReader.UNAMBIGUOUS.read(text)).as(text).isEqualTo(day);
        }
        for (String text : List.of("2024-01-31 13:30", "2024-01-31T14:30:00.000+01:00", "1/31/2024 1:30 PM")) {
            assertThat(DateReader.UNAMBIGUOUS.read(text)).as(text).isEqualTo(day.plusMinutes(810));
        }
        for (String text : List.of("01/02/2024", "2024-02-30", "1.2.10", "555-12-3456", "abc 12 2024", "25:61")) {
            assertThat(DateReader.UNAMBIGUOUS.read(text)).as(text).isNull();
        }
    }

    @Test
    void theSavedFormIsStable() {
        assertThat(ENCODING.toJson()).isEqualTo(VERSION_1);
        assertThat(ColumnEncoding.fromJson(VERSION_1).toJson()).isEqualTo(VERSION_1);
        assertThatThrownBy(() -> ColumnEncoding.fromJson(VERSION_1.replace("\"version\":1", "\"version\":2")))
                .hasMessageContaining("newer localsvm");
        assertThatThrownBy(() -> ColumnEncoding.fromJson("[".repeat(100_000))).isInstanceOf(BadInputException.class);
    }

    @Property(seed = "1", tries = 200)
    void cutOffJsonIsRefused(@ForAll @IntRange(max = 9_999) int cut) {
        assertThatThrownBy(() -> ColumnEncoding.fromJson(VERSION_1.substring(0, cut % VERSION_1.length())))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("cut off or altered");
    }

    @Property(seed = "2", tries = 2_000)
    void alteredJsonIsReadOrRefusedInOneLine(
            @ForAll @IntRange(max = 9_999) int at, @ForAll @IntRange(max = 13) int edit, @ForAll boolean insert) {
        String piece = List.of("", "\"", "9", "-", "e999", "{", "}", "[", "]", ",", ":", "null", "\\", "x")
                .get(edit);
        int position = at % VERSION_1.length();
        String altered = VERSION_1.substring(0, position) + piece + VERSION_1.substring(position + (insert ? 0 : 1));
        ColumnEncoding read;
        try {
            read = ColumnEncoding.fromJson(altered);
        } catch (BadInputException e) {
            assertThat(e.getMessage()).contains("column encoding").doesNotContain("\n");
            return;
        }
        Map<String, Object> empty = new HashMap<>();
        read.inputNames().forEach(name -> empty.put(name, null));
        assertThat(read.encode(empty)).hasSize(read.schema().width());
        assertThat(ColumnEncoding.fromJson(read.toJson())).isEqualTo(read);
    }

    @Property(seed = "3", tries = 2_000)
    void numbersAreParsedAsJavaParsesThem(
            @ForAll @LongRange(min = -99_999_999_999_999_999L, max = 99_999_999_999_999_999L) long digits,
            @ForAll @IntRange(min = -3, max = 20) int scale) {
        String text = BigDecimal.valueOf(digits, scale).toString();
        assertThat(DecimalMark.PLAIN.parse(text)).isEqualTo(Double.parseDouble(text));
        assertThat(DecimalMark.COMMA.parse(text.replace('.', ','))).isEqualTo(Double.parseDouble(text));
    }

    @Test
    void thousandsAreReadOnlyInGroupsOfThree() {
        assertThat(DecimalMark.POINT.parse("-1,234,567.5")).isEqualTo(-1_234_567.5);
        assertThat(DecimalMark.COMMA.parse("1.234,5")).isEqualTo(1_234.5);
        for (String text : List.of("1,5", "1,23,456", "0,123", "1d", "0x10", "1e", ".", "-", "10:30")) {
            assertThat(DecimalMark.POINT.parse(text)).as(text).isNaN();
        }
        assertThat(DecimalMark.PLAIN.parse("1,234")).isNaN();
    }
}
