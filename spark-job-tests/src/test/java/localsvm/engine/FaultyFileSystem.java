package localsvm.engine;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.function.BiPredicate;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** Local files under another scheme, whose changes fail on demand. Like HDFS, it never renames over a file. */
public final class FaultyFileSystem extends RawLocalFileSystem {
    static final String SCHEME = "faulty";

    private static volatile BiPredicate<String, Path> fails = (change, path) -> false;

    public static String location(java.nio.file.Path path) {
        return SCHEME + "://" + path;
    }

    /** The rule is given "create", "rename" or "delete", and the path that would change */
    public static void failWhen(BiPredicate<String, Path> rule) {
        fails = rule;
    }

    public static void heal() {
        fails = (change, path) -> false;
    }

    @Override
    public URI getUri() {
        return URI.create(SCHEME + ":///");
    }

    @Override
    public String getScheme() {
        return SCHEME;
    }

    /** The local status reads its permissions lazily, through a file: URI. */
    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        File file = pathToFile(path);
        if (!file.exists()) {
            throw new FileNotFoundException(path.toString());
        }
        return new FileStatus(file.length(), file.isDirectory(), 1, 1 << 25, file.lastModified(), makeQualified(path));
    }

    /** Setting them would start a process for each file. */
    @Override
    public void setPermission(Path path, FsPermission permission) {}

    /** A write that fails leaves the start of a file, as a full disk does. */
    @Override
    public FSDataOutputStream create(
            Path path, boolean overwrite, int buffer, short replication, long blockSize, Progressable progress)
            throws IOException {
        java.nio.file.Path file = pathToFile(path).toPath();
        Files.createDirectories(file.getParent());
        if (fails.test("create", path)) {
            Files.write(file, new byte[] {'{'});
            throw new IOException("No space left on device");
        }
        OutputStream out = Files.newOutputStream(file);
        return new FSDataOutputStream(out, null);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        refuseIfFailing("rename", to);
        return !pathToFile(to).isFile() && super.rename(from, to);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        refuseIfFailing("delete", path);
        return super.delete(path, recursive);
    }

    private static void refuseIfFailing(String change, Path path) throws IOException {
        if (fails.test(change, path)) {
            throw new IOException("Input/output error");
        }
    }
}
