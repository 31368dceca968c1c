package localsvm.output;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.UUID;
import localsvm.input.source.DataFile;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The one way to put a file or folder in place: it is written under a hidden name beside its target, and then renamed.
 * A failure leaves what was there.
 */
final class Replacement {
    /** Writes the new file or folder at the path that it is given. */
    interface Content {
        void writeTo(Path path) throws IOException;
    }

    private Replacement() {}

    static boolean isObjectStore(URI location) {
        return String.valueOf(location.getScheme()).matches("s3[an]?|gs|wasbs?|oss|cosn|obs");
    }

    static void write(FileSystem system, Path target, boolean overwrite, Content content) throws IOException {
        Path fresh = new Path(target.getParent(), ".localsvm-" + UUID.randomUUID());
        boolean placed = false;
        try {
            content.writeTo(fresh);
            if (overwrite && system.exists(target)) {
                replace(system, fresh, target);
            } else if (overwrite && system.getFileStatus(fresh).isFile()) {
                rename(system, fresh, target);
            } else {
                renameToNew(system, fresh, target);
            }
            placed = true;
        } finally {
            if (!placed) {
                system.delete(fresh, true);
            }
        }
    }

    /** Takes a name that no other writer has taken, even one that is doing so at this moment. */
    private static void renameToNew(FileSystem system, Path fresh, Path target) throws IOException {
        if (system.exists(target)) {
            throw taken(target);
        }
        if (system.getUri().getScheme().equals("file")
                && system.getFileStatus(fresh).isFile()
                && linked(fresh, target)) {
            system.delete(fresh, false);
            return;
        }
        if (!system.rename(fresh, target)) {
            throw system.exists(target) ? taken(target) : new IOException(fresh + " could not be moved to " + target);
        }
        // Renamed onto a folder that has just appeared, it lands inside.
        Path nested = new Path(target, fresh.getName());
        if (system.getFileStatus(target).isDirectory() && system.exists(nested)) {
            system.delete(nested, true);
            throw taken(target);
        }
    }

    /** A local rename would replace a file, where a hard link is refused. Not every disk has them. */
    private static boolean linked(Path fresh, Path target) throws IOException {
        try {
            Files.createLink(
                    new File(target.toUri().getPath()).toPath(),
                    new File(fresh.toUri().getPath()).toPath());
            return true;
        } catch (java.nio.file.FileAlreadyExistsException e) {
            throw (IOException) taken(target).initCause(e);
        } catch (FileSystemException | UnsupportedOperationException e) {
            return false;
        }
    }

    private static FileAlreadyExistsException taken(Path target) {
        return new FileAlreadyExistsException(target + " appeared while its content was being written");
    }

    /** An object appears whole when it is closed, so it is written over the old one. */
    private static void upload(FileSystem system, Path fresh, Path target) throws IOException {
        try (InputStream in = system.open(fresh)) {
            FSDataOutputStream out = system.create(target, true);
            try {
                in.transferTo(out);
            } catch (IOException | RuntimeException failure) {
                out.abort();
                throw failure;
            }
            out.close();
        }
        system.delete(fresh, false);
    }

    private static void replace(FileSystem system, Path fresh, Path target) throws IOException {
        boolean files = system.getFileStatus(fresh).isFile()
                && system.getFileStatus(target).isFile();
        if (files && isObjectStore(system.getUri())) {
            upload(system, fresh, target);
            return;
        }

        // The local file system renames a file over another in one step. Others refuse, and a folder would be nested.
        if (files && system.rename(fresh, target)) {
            return;
        }
        Path old = DataFile.child(target.getParent(), target.getName() + ".replaced-" + UUID.randomUUID());
        rename(system, target, old);
        try {
            rename(system, fresh, target);
        } catch (IOException | RuntimeException failure) {
            system.rename(old, target);
            throw failure;
        }
        system.delete(old, true);
    }

    private static void rename(FileSystem system, Path from, Path to) throws IOException {
        if (!system.rename(from, to)) {
            throw new IOException(from + " could not be moved to " + to);
        }
    }
}
