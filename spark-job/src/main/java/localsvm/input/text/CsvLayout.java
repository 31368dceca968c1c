package localsvm.input.text;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.Names;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.input.source.DataFile;
import localsvm.input.source.DataOptions;
import localsvm.input.text.CsvRecords.CsvRecord;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Where the table is in one CSV file, and how the file spells it.
 *
 * @param firstLine rows that start before this line are the title or the header
 * @param paddedLength rows may have this many cells, if those past the named ones are empty
 */
record CsvLayout(
        char separator,
        char escape,
        DecimalMark mark,
        boolean header,
        long firstLine,
        List<String> names,
        int paddedLength)
        implements Serializable {
    private static final int MOST_TITLE_ROWS = 25;

    /**
     * What the user and the model say about every file.
     *
     * @param expected folded names that the header should have, by which it is told from a title
     * @param trained the training file's columns when scoring, and otherwise none
     */
    record Hints(
            String charset,
            @Nullable Character separator,
            @Nullable DecimalMark mark,
            boolean noHeader,
            Set<String> expected,
            List<String> trained,
            boolean trainedWithHeader,
            String trainedLabel)
            implements Serializable {

        static Hints of(DataOptions options, @Nullable ColumnEncoding known, Set<String> partitions) {
            String label = options.request().label();
            // A position is no name, and a cell of data could match it.
            List<String> labelName = label.matches("last|\\d+") ? List.of() : List.of(label);
            List<String> expected = known != null ? known.inputNames() : labelName;
            return new Hints(
                    options.charset().name(),
                    options.separatorChar(),
                    options.decimalMark(),
                    options.noHeader(),
                    expected.stream().map(Names::fold).collect(Collectors.toSet()),
                    known == null
                            ? List.of()
                            : known.columnNames().stream()
                                    .filter(name -> !partitions.contains(name))
                                    .toList(),
                    known == null || known.layout().header(),
                    known == null ? "" : known.labelName());
        }
    }

    static CsvLayout find(DataFile file, Hints hints, Configuration conf, Consumer<Message> warn) {
        CsvHead head = CsvHead.read(file, Charset.forName(hints.charset()), hints.separator(), conf);
        List<CsvRecord> records = head.records();
        int length = head.usualLength();
        int named = hints.noHeader() ? -1 : rowWithExpectedNames(records, hints.expected(), length);
        boolean header = named >= 0 || (!hints.noHeader() && hints.trainedWithHeader());
        int top = named >= 0 ? named : firstFullRow(records, length, header);
        CsvRecord first = records.get(top);
        if (top > 0) {
            warn.accept(Message.of(
                    file.name() + ": the table starts on line " + first.line() + "; skipped " + Cells.count(top, "row")
                            + " above it, from " + Cells.show(records.get(0).text(0))));
        }
        List<CsvRecord> data = records.subList(header ? top + 1 : top, records.size());
        // A separator at the end of every line makes no column.
        int used = records.subList(top, records.size()).stream()
                .mapToInt(CsvRecord::usedLength)
                .max()
                .orElse(0);
        List<String> names = header
                ? headerNames(first, Math.min(used, first.cells().length), named >= 0, file)
                : positionalNames(Math.min(used, length), length, hints, file);
        DecimalMark mark = hints.mark() != null ? hints.mark() : DecimalMarks.find(data, head.separator(), file, warn);
        return new CsvLayout(
                head.separator(),
                head.escape(),
                mark,
                header,
                first.line() + (header ? 1 : 0),
                names,
                Math.max(length, first.cells().length));
    }

    /** The row, above the first one of data, that has the most expected names; -1 when none has any. */
    private static int rowWithExpectedNames(List<CsvRecord> records, Set<String> expected, int length) {
        int best = -1;
        long bestScore = 0;
        for (int row = 0; row < Math.min(records.size(), MOST_TITLE_ROWS); row++) {
            List<String> cells = filledCells(records.get(row));
            long matches =
                    cells.stream().map(Names::fold).filter(expected::contains).count();
            long score = matches == 0 ? 0 : 2 * matches + (records.get(row).cells().length == length ? 1 : 0);
            if (score > bestScore) {
                best = row;
                bestScore = score;
            }
            if (cells.size() > 2 && 2 * cells.size() > length && cells.stream().anyMatch(CsvLayout::isNumber)) {
                break;
            }
        }
        return best;
    }

    private static int firstFullRow(List<CsvRecord> records, int length, boolean header) {
        for (int row = 0; row < Math.min(records.size(), MOST_TITLE_ROWS); row++) {
            List<String> cells = filledCells(records.get(row));
            boolean alone = cells.size() == 1 && length > 1 && records.get(row).cells().length != length;
            boolean title = header ? alone || 2 * cells.size() < length : alone && !isNumber(cells.get(0));
            if (!title) {
                return row;
            }
        }
        return 0;
    }

    private static List<String> filledCells(CsvRecord record) {
        return IntStream.range(0, record.cells().length)
                .filter(index -> !record.isBlank(index))
                .mapToObj(record::text)
                .toList();
    }

    private static boolean isNumber(String text) {
        return !Double.isNaN(DecimalMark.POINT.parse(text)) || !Double.isNaN(DecimalMark.COMMA.parse(text));
    }

    private static List<String> headerNames(CsvRecord header, int width, boolean expected, DataFile file) {
        String where = TableRow.where(file.name(), header.line());
        List<String> filled = filledCells(header);
        boolean numbered =
                IntStream.range(0, filled.size()).allMatch(i -> filled.get(i).equals(Integer.toString(i)));
        long numbers = filled.stream().filter(CsvLayout::isNumber).count();
        if (!expected && !numbered && 3 * numbers >= filled.size()) {
            throw new BadInputException(where + "the first row looks like data, not names (" + Names.list(filled)
                    + "); give --no-header if it is, and otherwise name the label with --label");
        }
        List<String> names = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < width; i++) {
            String name = header.isBlank(i) ? "_c" + i : header.text(i);
            if (!seen.add(name)) {
                throw new BadInputException(where + "two columns are named " + Cells.show(name)
                        + "; rename one, or give --no-header if this row is data");
            }
            names.add(name);
        }
        return names;
    }

    /** A file to score has the training file's columns, with or without the label. */
    private static List<String> positionalNames(int used, int length, Hints hints, DataFile file) {
        List<String> trained = hints.trained();
        if (trained.isEmpty()) {
            return IntStream.range(0, used).mapToObj(Names::positional).toList();
        }
        if (used <= trained.size() && trained.size() <= length) {
            return trained;
        }
        if (length == trained.size() - 1) {
            return trained.stream()
                    .filter(name -> !name.equals(hints.trainedLabel()))
                    .toList();
        }
        throw new BadInputException(file.name() + " has " + Cells.count(used, "column")
                + " and no header, but the training file had " + trained.size()
                + "; give the same columns in the same order, with or without the label");
    }
}
