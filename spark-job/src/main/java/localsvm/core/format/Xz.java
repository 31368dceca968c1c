package localsvm.core.format;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import localsvm.core.data.BadInputException;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** The compression of a compact model's files. Gzip leaves the global machine's bases and tables up to 1.8 times as large. */
public final class Xz {
    public static final String SUFFIX = ".xz";

    private Xz() {}

    public static byte[] pack(byte[] content) throws IOException {
        LZMA2Options options = new LZMA2Options();
        // The encoder's memory is about eleven times the dictionary.
        options.setDictSize(Math.max(LZMA2Options.DICT_SIZE_MIN, Math.min(content.length, options.getDictSize())));
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new XZOutputStream(packed, options)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    public static byte[] unpack(byte[] packed) {
        try (InputStream in = new XZInputStream(new ByteArrayInputStream(packed))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new BadInputException(
                    "The model is altered: a file does not decompress. Restore it from a copy, or train it again.", e);
        }
    }
}
