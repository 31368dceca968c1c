package localsvm.input.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import localsvm.core.columns.Cells;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.BadInputException;
import localsvm.input.InputSuite;
import localsvm.input.source.DataFile;
import localsvm.input.source.DataOptions;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The forms in which people have a CSV file. Reading one file needs no Spark session, which keeps this quick. */
class CsvFormsTest {
    private static final Configuration CONF = new Configuration();
    private static final String CLEAN = """
            label,unit.price,city
            yes,1234.5,Köln
            no,-2.25,New York
            no,,Oslo
            yes,7,Oslo
            """;

    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

    private List<TableRow> read(byte[] bytes, Map<String, String> flags, long step) throws IOException {
        DataFile file =
                new DataFile(Files.write(folder.resolve("t.csv"), bytes).toString(), "t.csv", bytes.length, Map.of());
        DataOptions options = InputSuite.options(flags);
        CsvLayout.Hints hints = CsvLayout.Hints.of(options, null, Set.of());
        CsvLayout layout = CsvLayout.find(file, hints, CONF, warning -> warnings.add(warning.toString()));
        List<TableRow> rows = new ArrayList<>();
        for (TextSplit split : TextSplit.at(
                file,
                TextSplit.findCuts(file, CONF, step, (same, conf) -> new CsvRecordStarts(same, hints, conf)),
                1_000)) {
            try (TextReader text = new TextReader(split, options.charset(), CONF)) {
                new CsvRows(split, text, layout, layout.names(), List.of(), "t.csv").forEachRemaining(rows::add);
            }
        }
        return rows;
    }

    private List<String> meaning(byte[] bytes, Map<String, String> flags) throws IOException {
        return read(bytes, flags, Long.MAX_VALUE).stream()
                .map(row -> Arrays.stream(row.cells())
                        .map(cell -> Cells.key(cell, row.mark()))
                        .toList()
                        .toString())
                .toList();
    }

    private List<String> meaning(String text, Map<String, String> flags) throws IOException {
        return meaning(text.getBytes(StandardCharsets.UTF_8), flags);
    }

    private List<String> meaning(String text) throws IOException {
        return meaning(text, Map.of());
    }

    @Test
    void everyOrdinaryFormMeansWhatTheCleanOneDoes() throws IOException {
        String semicolons = CLEAN.replace(',', ';');
        Map<String, String> forms = new LinkedHashMap<>();
        forms.put("clean", CLEAN);
        forms.put("semicolons", semicolons);
        forms.put("tabs", CLEAN.replace(',', '\t'));
        forms.put("bars", CLEAN.replace(',', '|'));
        forms.put("decimal commas", semicolons.replace("1234.5", "1.234,5").replace("2.25", "2,25"));
        forms.put("thousands", CLEAN.replace("1234.5", "\"1,234.5\""));
        forms.put("byte-order mark", "\uFEFF" + CLEAN);
        forms.put("CRLF", CLEAN.replace("\n", "\r\n"));
        forms.put("CR", CLEAN.replace('\n', '\r'));
        forms.put("no last line end", CLEAN.strip());
        forms.put("quotes", CLEAN.replaceAll("[^,\n]+", "\"$0\""));
        forms.put("padding", CLEAN.replace(",", " ,  "));
        forms.put("padded quotes", CLEAN.replaceAll("[^,\n]+", " \"$0\" "));
        forms.put("empty rows", CLEAN.replace("\n", "\n\n  \n,,\n"));
        forms.put("last separator", CLEAN.replace("\n", ",\n"));
        forms.put("title", "Prices, by city; 2024\n\n" + CLEAN);
        forms.put("padded title", "Prices;;\nExported;2024;\n" + semicolons);
        forms.put("comment", "# from the shop\n" + CLEAN);
        forms.put("header case", CLEAN.replace("label", " Label"));
        forms.put("NA", CLEAN.replace(",,", ",NA,"));
        forms.put("question mark", CLEAN.replace(",,", ", ?,"));
        for (Map.Entry<String, String> form : forms.entrySet()) {
            assertThat(meaning(form.getValue()))
                    .as(form.getKey())
                    .containsExactly(
                            "[yes, 1234.5, Köln]", "[no, -2.25, New York]", "[no, null, Oslo]", "[yes, 7, Oslo]");
        }
        assertThat(warnings).hasSize(3).allMatch(warning -> warning.contains("the table starts on line"));
    }

    @Test
    void aFileWithNoHeaderKeepsItsFirstRow() throws IOException {
        Map<String, String> flags = Map.of("no-header", "", "label", "last");
        assertThat(meaning("1,5;2,5\n3,5;4,5\n", flags)).containsExactly("[1.5, 2.5]", "[3.5, 4.5]");
        assertThat(meaning("  1   2 a\n 30  40 b \n", Map.of("no-header", "", "separator", "space")))
                .containsExactly("[1, 2, a]", "[30, 40, b]");
        assertThatThrownBy(() -> meaning("1,2,a\n3,4,b\n", Map.of("label", "last")))
                .hasMessageContaining("--no-header");
    }

    @Test
    void quotesInsideCellsAreKept() throws IOException {
        assertThat(meaning("label,x\na,\"say \"\"hi\"\",\nthen go\"\nb,5\" pipe\n"))
                .containsExactly("[a, say \"hi\",\nthen go]", "[b, 5\" pipe]");
        assertThat(meaning("label,x\na,\"say \\\"hi\\\" now\"\nb,c\n"))
                .containsExactly("[a, say \"hi\" now]", "[b, c]");
    }

    @Test
    void splitsAgreeWithOneReadOnRowsAndLines() throws IOException {
        byte[] bytes = ("Title\r\nlabel,x\r\n"
                        + InputSuite.lines(
                                60,
                                i -> i + ","
                                        + List.of("\"a\n\"\"b\"\"\r\nc\"", "5\" pipe", "\"\"\r\n")
                                                .get(i % 3)))
                .getBytes(StandardCharsets.UTF_8);
        List<TableRow> whole = read(bytes, Map.of(), Long.MAX_VALUE);
        assertThat(whole).hasSize(60);
        assertThat(whole.get(3).line()).isEqualTo(9);
        assertThat(read(bytes, Map.of(), 3)).usingRecursiveComparison().isEqualTo(whole);
    }

    @Test
    void noSplitChangesTheRowsWhateverTheQuoting() throws IOException {
        for (String separator : List.of(",", "^")) {
            for (String quote : List.of("\"\"", "\\\"")) {
                byte[] bytes = ("label" + separator + "x\n"
                                + InputSuite.lines(
                                        40, i -> i + separator + "\"a " + quote + "\n1" + separator + "b\n\""))
                        .getBytes(StandardCharsets.UTF_8);
                List<TableRow> whole = read(bytes, Map.of("separator", separator), Long.MAX_VALUE);
                assertThat(whole).hasSize(40);
                assertThat(read(bytes, Map.of("separator", separator), 3))
                        .usingRecursiveComparison()
                        .isEqualTo(whole);
            }
        }
    }

    @Test
    void anEncodingIsNeverGuessed() throws IOException {
        for (String name : List.of("windows-1252", "UTF-16", "UTF-16LE")) {
            byte[] bytes = CLEAN.getBytes(Charset.forName(name));
            assertThatThrownBy(() -> meaning(bytes, Map.of())).hasMessageContainingAll("t.csv", "--encoding");
            assertThat(meaning(bytes, Map.of("encoding", name))).isEqualTo(meaning(CLEAN));
        }
    }

    @Test
    void anOpenDecimalMarkIsAskedFor() throws IOException {
        String text = "label;x\na;1,234\nb;5\n";
        assertThatThrownBy(() -> meaning(text)).hasMessageContainingAll("line 2", "'1,234'", "--decimal");
        assertThat(meaning(text, Map.of("decimal", "comma"))).startsWith("[a, 1.234]");
        assertThat(meaning(text, Map.of("decimal", "point"))).startsWith("[a, 1234]");
    }

    @Test
    void aBrokenFileNamesItsLine() {
        Map<String, String> faults = Map.of(
                CLEAN + "no,1\n",
                "line 6: the row 'no,1' has 2 cells",
                CLEAN + "\nno,1,5,Oslo\n",
                "line 7: the row 'no,1,5,Oslo' has 4 cells",
                CLEAN + "no,1,\"Oslo\nno,2,Oslo\n",
                "line 6: a quote is opened and never closed",
                CLEAN + "no,1,\"Old\" Town\n",
                "line 6: a quoted cell has a stray quote",
                CLEAN + "Total,1239.25,\n",
                "line 6: the last row starts with 'Total'",
                CLEAN + "no,1," + "x".repeat(CsvRecords.LONGEST_CELL + 1) + "\n",
                "line 6: a cell has more than 1,000,000 characters",
                "label" + ",x".repeat(CsvRecords.MOST_COLUMNS + 1) + "\n",
                "line 1: the row has more than 25,000 cells",
                "label,x,x\na,1,2\n",
                "line 1: two columns are named 'x'",
                "\n",
                "is empty");
        faults.forEach((text, message) -> assertThatThrownBy(() -> meaning(text))
                .as(message)
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("t.csv")
                .hasMessageContaining(message));
    }
}
