package localsvm.input.text;

import java.nio.charset.Charset;
import localsvm.input.source.DataFile;
import org.apache.hadoop.conf.Configuration;

/** Finds where a CSV file's records start with the parser that reads them, so that no split can change the rows. */
final class CsvRecordStarts implements TextSplit.RecordStarts {
    private final TextReader text;
    private final CsvRecords records;
    private long next;

    CsvRecordStarts(DataFile file, CsvLayout.Hints hints, Configuration conf) {
        CsvLayout layout = CsvLayout.find(file, hints, conf, note -> {});
        text = new TextReader(TextSplit.whole(file), Charset.forName(hints.charset()), conf);
        records = new CsvRecords(text, layout.separator(), layout.escape(), file.name(), 1);
    }

    @Override
    public boolean startsAt(long line) {
        while (next < line) {
            CsvRecords.CsvRecord record = records.next();
            next = record == null ? Long.MAX_VALUE : record.line();
        }
        return next == line;
    }

    @Override
    public void close() {
        text.close();
    }
}
