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
    private static final String BEFORE_CELL = "\n\r,;\t| \"";

    static TextSplit whole(DataFile file) {
        return new TextSplit(file, 0, Long.MAX_VALUE, 1);
    }

    /** Pairs of offset and line number at which records start, at least {@code step} bytes apart. */
    static long[] findCuts(DataFile file, Configuration conf, long step, boolean quoting) {
        LongStream.Builder cuts = LongStream.builder();
        byte[] buffer = new byte[1 << 16];
        long offset = 0;
        long nextCut = step;
        long line = 1;
        boolean quoted = false;
        byte previous = '\n';
        try (InputStream in = file.open(conf, 0)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                for (int i = 0; i < count; i++) {
                    byte next = buffer[i];
                    if (next == '"' && quoting) {
                        // A quote inside an unquoted cell, as in 5" pipe, opens nothing.
                        quoted = !quoted && (previous < 0 ? offset + i == 3 : BEFORE_CELL.indexOf(previous) >= 0);
                    } else if (next == '\r' || (next == '\n' && previous != '\r')) {
                        line++;
                    }
                    if (next == '\n' && !quoted && offset + i >= nextCut) {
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
