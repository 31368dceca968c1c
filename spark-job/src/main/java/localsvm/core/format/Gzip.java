package localsvm.core.format;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import localsvm.core.data.BadInputException;

/** A compressed record: the i32 −1, which is no record's first length, and then a gzip stream. */
final class Gzip {
    private static final byte[] MARK = new WireWriter().integer(-1).toBytes();

    private Gzip() {}

    static boolean isPacked(byte[] record) {
        return Arrays.equals(MARK, Arrays.copyOf(record, MARK.length));
    }

    static byte[] pack(byte[] record) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        packed.writeBytes(MARK);
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(record);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    static byte[] unpack(byte[] packed) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed, MARK.length, packed.length))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new BadInputException(
                    "The model is altered: a record does not decompress. Restore it from a copy, or train it again.",
                    e);
        }
    }
}
