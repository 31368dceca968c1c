package localsvm.input.text;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.Arrays;
import java.util.Objects;
import localsvm.core.columns.Cells;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.BadInputException;
import org.jspecify.annotations.Nullable;

/** The records of CSV text, parsed by univocity, each with the line on which it starts. Empty rows are left out. */
final class CsvRecords {
    static final int MOST_COLUMNS = 25_000;
    static final int LONGEST_CELL = 1_000_000;

    /** A last line that no text has. univocity lets a quote stay open, and then this line turns up inside a cell. */
    private static final String END = "\uFFFF";

    /** A cell is null when it is empty and not quoted. */
    record CsvRecord(@Nullable String[] cells, long line) {
        boolean isBlank(int index) {
            String cell = index < cells.length ? cells[index] : null;
            return cell == null || cell.isBlank();
        }

        String text(int index) {
            String cell = index < cells.length ? cells[index] : null;
            return cell == null ? "" : Cells.clean(cell);
        }

        /** The number of cells up to the last one that is not blank. */
        int usedLength() {
            int length = cells.length;
            while (length > 0 && isBlank(length - 1)) {
                length--;
            }
            return length;
        }
    }

    private final CsvParser parser;
    private final String file;
    private final char separator;
    private long line;

    CsvRecords(Reader text, char separator, char escape, String file, long firstLine) {
        CsvParserSettings settings = settings();
        settings.getFormat().setDelimiter(separator);
        settings.getFormat().setQuoteEscape(escape);
        settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
        this.parser = new CsvParser(settings);
        this.file = file;
        this.separator = separator;
        this.line = firstLine;
        try {
            parser.beginParsing(withEnd(text));
        } catch (TextParsingException | IllegalStateException e) {
            throw explain(e);
        }
    }

    static CsvParserSettings settings() {
        CsvParserSettings settings = new CsvParserSettings();
        settings.getFormat().setLineSeparator("\n");
        settings.setCommentProcessingEnabled(false);
        settings.setSkipEmptyLines(false);
        settings.setEmptyValue("");
        settings.setMaxColumns(MOST_COLUMNS);
        settings.setMaxCharsPerColumn(LONGEST_CELL);
        settings.setReadInputOnSeparateThread(false);
        settings.setInputBufferSize(1 << 16);
        settings.setErrorContentLength(0);
        return settings;
    }

    private static Reader withEnd(Reader text) {
        Reader end = new StringReader("\n" + END + "\n");
        return new Reader() {
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                int count = text.read(buffer, offset, length);
                return count >= 0 ? count : end.read(buffer, offset, length);
            }

            @Override
            public void close() throws IOException {
                text.close();
            }
        };
    }

    /** The next record, or null after the last. */
    @Nullable
    CsvRecord next() {
        while (true) {
            String[] cells;
            try {
                cells = parser.parseNext();
            } catch (TextParsingException e) {
                throw explain(e);
            }
            if (cells == null || (cells.length == 1 && END.equals(cells[0]))) {
                return null;
            }
            if (separator == ' ') {
                cells = Arrays.stream(cells).filter(Objects::nonNull).toArray(String[]::new);
            }
            CsvRecord record = new CsvRecord(cells, line);
            line += 1 + lineBreaks(cells);
            if (record.usedLength() > 0) {
                return record;
            }
        }
    }

    private long lineBreaks(String[] cells) {
        long breaks = 0;
        for (String cell : cells) {
            if (cell != null && cell.indexOf('\n') >= 0) {
                if (cell.contains(END)) {
                    throw fault(
                            "a quote is opened and never closed; close it, and write a quote inside a cell as \"\"");
                }
                breaks += cell.chars().filter(c -> c == '\n').count();
            }
        }
        return breaks;
    }

    private BadInputException explain(RuntimeException e) {
        BadInputException known = BadInputException.causing(e).orElse(null);
        if (known != null) {
            return known;
        }
        if (!(e.getCause() instanceof IndexOutOfBoundsException)) {
            return fault("a quoted cell has a stray quote, or is never closed; write a quote inside a cell as \"\"");
        }
        if (e instanceof TextParsingException parsing && parsing.getColumnIndex() >= MOST_COLUMNS) {
            return fault("the row has more than " + Cells.count(MOST_COLUMNS, "cell")
                    + ", which is the limit; keep fewer columns, or reduce them first");
        }
        return fault("a cell has more than " + Cells.count(LONGEST_CELL, "character")
                + ", which is the limit; shorten it, or look for a quote that is never closed");
    }

    private BadInputException fault(String message) {
        return new BadInputException(TableRow.where(file, line) + message);
    }
}
