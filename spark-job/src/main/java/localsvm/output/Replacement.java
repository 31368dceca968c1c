package localsvm.output;

import java.io.IOException;
import java.util.UUID;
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

    static void write(FileSystem system, Path target, boolean overwrite, Content content) throws IOException {
        Path fresh = new Path(target.getParent(), ".localsvm-" + UUID.randomUUID());
        boolean placed = false;
        try {
            content.writeTo(fresh);
            if (!system.exists(target)) {
                rename(system, fresh, target);
            } else if (overwrite) {
                replace(system, fresh, target);
            } else {
                throw new IOException(target + " appeared while its content was being written");
            }
            placed = true;
        } finally {
            if (!placed) {
                system.delete(fresh, true);
            }
        }
    }

    private static void replace(FileSystem system, Path fresh, Path target) throws IOException {
        // The local file system renames a file over another in one step. Others refuse, and a folder would be nested.
        if (system.getFileStatus(fresh).isFile()
                && system.getFileStatus(target).isFile()
                && system.rename(fresh, target)) {
            return;
        }
        Path old = target.suffix(".replaced-" + UUID.randomUUID());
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
