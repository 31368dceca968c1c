package localsvm.input.text;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import localsvm.core.data.BadInputException;
import localsvm.input.source.DataFile;
import localsvm.input.text.CsvRecords.CsvRecord;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The first records of a CSV file, under the separator that fits them.
 *
 * @param fault what ended the records early, if anything did
 */
record CsvHead(
        char separator,
        char escape,
        List<CsvRecord> records,
        @Nullable BadInputException fault) {
    private static final char[] SEPARATORS = {',', ';', '\t', '|'};
    private static final int ENOUGH_CHARS = 1 << 16;
    private static final int ENOUGH_LINES = 30;
    private static final int MOST_CHARS = 1 << 22;

    static CsvHead read(DataFile file, Charset charset, @Nullable Character given, Configuration conf) {
        String text = text(file, charset, conf);
        if (text.lines()
                .limit(1)
                .anyMatch(line -> line.chars().filter(c -> c == 0).count() * 4 > line.length())) {
            throw new BadInputException(file.name() + " is not " + charset.name()
                    + " text; give its encoding with --encoding, such as UTF-16LE, or its format with --format");
        }
        CsvHead best = parse(text, given != null ? given : detect(text), file);
        if (given == null) {
            // A title or decimal commas mislead univocity, and then another separator gives more rows one length.
            for (char separator : SEPARATORS) {
                if (separator != best.separator && text.indexOf(separator) >= 0) {
                    CsvHead other = parse(text, separator, file);
                    best = other.fitsBetterThan(best) ? other : best;
                }
            }
        }
        if (best.records.isEmpty()) {
            throw best.fault != null
                    ? best.fault
                    : new BadInputException(file.name() + " is empty; check the export that wrote it");
        }
        return best;
    }

    /** Whole lines from the start of the file. */
    private static String text(DataFile file, Charset charset, Configuration conf) {
        StringBuilder text = new StringBuilder();
        char[] buffer = new char[1 << 13];
        int lines = 0;
        try (TextReader reader = new TextReader(TextSplit.whole(file), charset, conf)) {
            while (lines < 2 || text.length() < (lines < ENOUGH_LINES ? MOST_CHARS : ENOUGH_CHARS)) {
                int count = reader.read(buffer, 0, buffer.length);
                if (count < 0) {
                    return text.toString();
                }
                text.append(buffer, 0, count);
                for (int i = 0; i < count; i++) {
                    lines += buffer[i] == '\n' ? 1 : 0;
                }
            }
        }
        return text.substring(0, text.lastIndexOf("\n"));
    }

    private static char detect(String text) {
        CsvParserSettings settings = CsvRecords.settings();
        settings.setDelimiterDetectionEnabled(true, SEPARATORS);
        CsvParser parser = new CsvParser(settings);
        try {
            parser.beginParsing(new StringReader(text));
            char found = parser.getDetectedFormat() == null
                    ? ','
                    : parser.getDetectedFormat().getDelimiter();
            return new String(SEPARATORS).indexOf(found) >= 0 ? found : ',';
        } catch (TextParsingException e) {
            // Parsing the text will meet the same fault, and say where it is.
            return ',';
        } finally {
            parser.stopParsing();
        }
    }

    private static CsvHead parse(String text, char separator, DataFile file) {
        CsvHead doubled = parse(text, separator, '"', file);
        if (doubled.fault == null || !text.contains("\\\"")) {
            return doubled;
        }
        // Spark and R's write.table put a backslash before a quote.
        CsvHead backslashed = parse(text, separator, '\\', file);
        return backslashed.records.size() > doubled.records.size() ? backslashed : doubled;
    }

    private static CsvHead parse(String text, char separator, char escape, DataFile file) {
        List<CsvRecord> records = new ArrayList<>();
        try {
            CsvRecords parser = new CsvRecords(new StringReader(text), separator, escape, file.name(), 1);
            for (CsvRecord record = parser.next(); record != null; record = parser.next()) {
                records.add(record);
            }
            return new CsvHead(separator, escape, records, null);
        } catch (BadInputException e) {
            return new CsvHead(separator, escape, records, e);
        }
    }

    private boolean fitsBetterThan(CsvHead other) {
        long lead = evenRows() - other.evenRows();
        // Both fit 1,5;2,5, but commas inside cells are common, and semicolons and tabs are not.
        String rarestInCellsLast = "|,;\t";
        return lead > 0
                || (lead == 0
                        && evenRows() > 0
                        && rarestInCellsLast.indexOf(separator) > rarestInCellsLast.indexOf(other.separator));
    }

    private long evenRows() {
        int length = usualLength();
        return length < 2
                ? 0
                : records.stream().filter(row -> row.cells().length == length).count();
    }

    /** The number of cells that most records have; of two such numbers, the larger. */
    int usualLength() {
        TreeMap<Integer, Integer> counts = new TreeMap<>(Collections.reverseOrder());
        records.forEach(record -> counts.merge(record.cells().length, 1, Integer::sum));
        return counts.isEmpty()
                ? 0
                : Collections.max(counts.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
    }
}
