package localsvm.input.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import localsvm.input.source.DataFile;
import localsvm.input.source.Faults;
import org.apache.hadoop.conf.Configuration;

/**
 * A run of whole records in a text file. Spark's own splits would cut a quoted line break, and know no line numbers.
 *
 * @param start the first byte, counted after decompression
 * @param end the byte after the last
 */
record TextSplit(DataFile file, long start, long end, long firstLine) implements Serializable {
    /** Says, for lines asked in ascending order, whether a record starts on one. */
    interface RecordStarts extends AutoCloseable {
        boolean startsAt(long line);

        @Override
        default void close() {}
    }

    /** Opens a file's {@link RecordStarts}. */
    interface Parser extends Serializable {
        Parser LINES = (file, conf) -> line -> true;

        RecordStarts open(DataFile file, Configuration conf);
    }

    static TextSplit whole(DataFile file) {
        return new TextSplit(file, 0, Long.MAX_VALUE, 1);
    }

    /** Pairs of offset and line number at which records start, at least {@code step} bytes apart. Up to the first quote every line starts one, and from there the parser decides. */
    static long[] findCuts(DataFile file, Configuration conf, long step, Parser parser) {
        LongStream.Builder cuts = LongStream.builder();
        byte[] buffer = new byte[1 << 16];
        long offset = 0;
        long nextCut = step;
        long line = 1;
        boolean sawQuote = false;
        byte previous = '\n';
        try (InputStream in = file.open(conf, 0);
                RecordStarts records = parser.open(file, conf)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                for (int i = 0; i < count; i++) {
                    byte next = buffer[i];
                    sawQuote |= next == '"';
                    if (next == '\r' || (next == '\n' && previous != '\r')) {
                        line++;
                    }
                    if (next == '\n' && offset + i >= nextCut && (!sawQuote || records.startsAt(line))) {
                        cuts.add(offset + i + 1).add(line);
                        nextCut = offset + i + step;
                    }
                    previous = next;
                }
                offset += count;
            }
        } catch (IOException e) {
            throw Faults.unreadable(file.name(), e);
        }
        return cuts.build().toArray();
    }

    /** At most {@code most} splits of about equal size, which end at some of the {@code cuts}. */
    static List<TextSplit> at(DataFile file, long[] cuts, int most) {
        int pieces = cuts.length / 2 + 1;
        int parts = Math.min(pieces, most);
        List<TextSplit> splits = new ArrayList<>();
        long start = 0;
        long line = 1;
        for (long part = 1; part < parts; part++) {
            int cut = 2 * ((int) (part * pieces / parts) - 1);
            splits.add(new TextSplit(file, start, cuts[cut], line));
            start = cuts[cut];
            line = cuts[cut + 1];
        }
        splits.add(new TextSplit(file, start, Long.MAX_VALUE, line));
        return splits;
    }
}
