package localsvm.core.format;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32C;

/** A file of a saved model, with the length and the CRC-32C that it must have. */
public record StoredFile(String path, long bytes, String crc32c) implements Serializable {
    public static StoredFile of(String path, byte[] content) {
        return new StoredFile(path, content.length, checksum(content));
    }

    public static String checksum(byte[] content) {
        CRC32C crc = new CRC32C();
        crc.update(content);
        return String.format(Locale.ROOT, "%08x", crc.getValue());
    }

    /** The content of a file that holds one record per region. */
    public static byte[] pack(List<byte[]> records) {
        return new WireWriter().list(records, WireWriter::bytes).toBytes();
    }

    public void checkLength(ModelFiles files) throws IOException {
        long found = files.length(path);
        if (found < 0) {
            throw files.damaged("cut off", path + " is missing");
        }
        if (found != bytes) {
            throw files.damaged(found < bytes ? "cut off" : "altered", path + " has " + found + " bytes, not " + bytes);
        }
    }

    /** The content, once checked, and unpacked if the name says that it is compressed. */
    public byte[] read(ModelFiles files) throws IOException {
        checkLength(files);
        byte[] content = files.read(path);
        if (!checksum(content).equals(crc32c)) {
            throw files.damaged("altered", path + " fails its checksum");
        }
        return path.endsWith(Xz.SUFFIX) ? Xz.unpack(content) : content;
    }

    public List<byte[]> records(ModelFiles files) throws IOException {
        return WireReader.read(read(files), in -> in.list(WireReader::bytes));
    }
}
