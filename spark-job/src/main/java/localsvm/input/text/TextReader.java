package localsvm.input.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import localsvm.core.columns.Cells;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.BadInputException;
import localsvm.input.source.Faults;
import org.apache.hadoop.conf.Configuration;

/** The text of a split: strictly decoded, with no byte-order mark, and with every line end as one \n. */
final class TextReader extends Reader {
    static final int LONGEST_LINE = 1 << 24;

    private final TextSplit split;
    private final Charset charset;
    private final Reader decoded;
    private long line;
    private int lineLength;
    private char previous;
    private boolean closed;

    TextReader(TextSplit split, Charset charset, Configuration conf) {
        this.split = split;
        this.charset = charset;
        this.line = split.firstLine();
        try {
            InputStream bytes = split.file().open(conf, split.start());
            decoded = new InputStreamReader(new Bounded(bytes, split.end() - split.start()), charset.newDecoder());
        } catch (IOException e) {
            throw Faults.unreadable(split.file().name(), e);
        }
    }

    @Override
    public int read(char[] buffer, int offset, int length) {
        int kept = 0;
        while (kept == 0 && length > 0) {
            int count = closed ? -1 : decode(buffer, offset, length);
            if (count < 0) {
                close();
                return -1;
            }
            for (int i = 0; i < count; i++) {
                char next = buffer[offset + i];
                if (next == '\r' || (next == '\n' && previous != '\r')) {
                    buffer[offset + kept++] = '\n';
                    line++;
                    lineLength = 0;
                } else if (next != '\n' && (next != '\uFEFF' || lineLength > 0)) {
                    buffer[offset + kept++] = next;
                    lineLength++;
                }
                previous = next;
            }
            if (lineLength > LONGEST_LINE) {
                throw new BadInputException(TableRow.where(split.file().name(), line) + "the line has more than "
                        + Cells.count(LONGEST_LINE, "character")
                        + ", which is the limit; put each row on its own line");
            }
        }
        return kept;
    }

    private int decode(char[] buffer, int offset, int length) {
        try {
            return decoded.read(buffer, offset, length);
        } catch (CharacterCodingException e) {
            throw new BadInputException(
                    split.file().name() + " is not " + charset.name() + " text, at or after line " + line
                            + "; give its encoding with --encoding, such as windows-1252 or UTF-16",
                    e);
        } catch (IOException e) {
            throw Faults.unreadable(split.file().name(), e);
        }
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            decoded.close();
        } catch (IOException e) {
            throw Faults.unreadable(split.file().name(), e);
        }
    }

    /** The first bytes of a stream. */
    private static final class Bounded extends InputStream {
        private final InputStream in;
        private long left;

        Bounded(InputStream in, long length) {
            this.in = in;
            this.left = length;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = left == 0 ? -1 : in.read(buffer, offset, (int) Math.min(length, left));
            left -= Math.max(count, 0);
            return count;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
