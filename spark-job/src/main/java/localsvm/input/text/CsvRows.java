package localsvm.input.text;

import java.io.Reader;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import localsvm.core.columns.Cells;
import localsvm.core.columns.Names;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.BadInputException;
import localsvm.input.text.CsvRecords.CsvRecord;
import org.jspecify.annotations.Nullable;

/** The rows of one split of a CSV file, checked for their length and put in the table's column order. */
final class CsvRows implements Iterator<TableRow> {
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?|sum:?");

    private final TextSplit split;
    private final CsvLayout layout;
    private final CsvRecords records;
    private final int[] positions;
    private final String[] partition;
    private @Nullable CsvRecord ahead;
    private boolean sawTotal;
    private long count;

    /** {@code names} are the table's columns, which are those of {@code firstFile}. The {@code added} ones follow, from the folders. */
    CsvRows(TextSplit split, Reader text, CsvLayout layout, List<String> names, List<String> added, String firstFile) {
        partition = added.stream().map(split.file().partition()::get).toArray(String[]::new);
        this.split = split;
        this.layout = layout;
        Names own = new Names(layout.names());
        positions = names.stream().mapToInt(own::find).toArray();
        if (layout.names().size() != names.size() || Arrays.stream(positions).anyMatch(position -> position < 0)) {
            Names first = new Names(names);
            List<String> absent =
                    names.stream().filter(name -> own.find(name) < 0).toList();
            List<String> extra =
                    layout.names().stream().filter(name -> first.find(name) < 0).toList();
            throw new BadInputException(split.file().name()
                    + (absent.isEmpty() ? " has " + Names.list(extra) : " lacks " + Names.list(absent)) + ", unlike "
                    + firstFile + "; give all the files the same columns");
        }
        records = new CsvRecords(
                text, layout.separator(), layout.escape(), split.file().name(), split.firstLine());
        do {
            ahead = records.next();
        } while (ahead != null && ahead.line() < layout.firstLine());
    }

    @Override
    public boolean hasNext() {
        return ahead != null;
    }

    @Override
    public TableRow next() {
        CsvRecord record = ahead;
        if (record == null) {
            throw new NoSuchElementException();
        }
        checkLength(record);
        ahead = records.next();
        checkNotTotal(record);
        @Nullable Object[] cells = new Object[positions.length + partition.length];
        System.arraycopy(partition, 0, cells, positions.length, partition.length);
        for (int i = 0; i < positions.length; i++) {
            cells[i] = record.cells()[positions[i]];
        }
        return new TableRow(cells, layout.mark(), split.file().name(), record.line());
    }

    private void checkLength(CsvRecord record) {
        int length = record.cells().length;
        int width = positions.length;
        if (length < width || (length > width && (length > layout.paddedLength() || record.usedLength() > width))) {
            String row = Arrays.stream(record.cells())
                    .map(cell -> cell == null ? "" : cell)
                    .collect(Collectors.joining(String.valueOf(layout.separator())));
            throw new BadInputException(TableRow.where(split.file().name(), record.line()) + "the row "
                    + Cells.show(row) + " has " + Cells.count(length, "cell") + ", but the table has "
                    + Cells.count(width, "column")
                    + "; correct the row, quote cells that hold the separator, or give --separator");
        }
    }

    /** A spreadsheet's totals would train as one huge row. A "Total" that other rows have too is a category. */
    private void checkNotTotal(CsvRecord record) {
        String first = record.cells()[0];
        boolean total = first != null
                && first.length() >= 3
                && first.charAt(0) > '9'
                && TOTAL.matcher(first).matches();
        if (total && !sawTotal && count > 1 && ahead == null && split.end() == Long.MAX_VALUE) {
            throw new BadInputException(TableRow.where(split.file().name(), record.line()) + "the last row starts with "
                    + Cells.show(record.text(0)) + " and looks like totals; remove it");
        }
        sawTotal |= total;
        count++;
    }
}
