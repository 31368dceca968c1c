package localsvm.output;

import java.io.IOException;
import java.net.URI;
import java.util.UUID;
import localsvm.core.data.BadInputException;
import localsvm.input.source.DataFile;
import localsvm.input.source.Faults;
import localsvm.transport.Transport;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.sql.SparkSession;

/** Tries a place before any long work, by writing a small hidden file there and removing it. */
public final class Destination {
    private Destination() {}

    /** For a folder that the executors may write into. */
    public static void checkFolder(SparkSession spark, HadoopFolder folder) {
        check(spark, folder, true, true);
    }

    /** For a file or folder that is written beside its name, and then renamed. */
    static void checkBeside(SparkSession spark, HadoopFolder target, boolean byExecutors) {
        check(spark, target, false, byExecutors);
    }

    public static BadInputException notShared(String location) {
        return new BadInputException("The driver and the executors do not see the same files at " + location
                + ". Give a path on a file system that they all share.");
    }

    private static void check(SparkSession spark, HadoopFolder target, boolean inside, boolean byExecutors) {
        try {
            FileSystem system = target.system();
            Path path = target.path("");
            Path existing = inside || path.isRoot() ? path : path.getParent();
            while (!existing.isRoot() && !system.exists(existing)) {
                existing = existing.getParent();
            }
            // The names that do not exist yet are tried too, since a file system may refuse one.
            Path hidden = new Path(existing, ".localsvm-" + UUID.randomUUID());
            Path file = DataFile.child(
                    hidden,
                    "probe/"
                            + path.toUri()
                                    .getPath()
                                    .substring(existing.toUri().getPath().length()));
            try {
                system.create(file).close();
                if (byExecutors && mayDiffer(spark, system)) {
                    checkShared(spark, target, file.toUri());
                }
            } finally {
                if (system.exists(hidden)) {
                    system.delete(hidden, true);
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw BadInputException.causing(e)
                    .orElseGet(() -> new BadInputException(
                            "'" + target.location() + "' cannot be written (" + Faults.rootMessage(e)
                                    + "). Give another path.",
                            e));
        }
    }

    private static boolean mayDiffer(SparkSession spark, FileSystem system) {
        return system instanceof RawLocalFileSystem
                && !(spark.sparkContext().isLocal()
                        && system.getUri().getScheme().equals("file"));
    }

    private static void checkShared(SparkSession spark, HadoopFolder target, URI file) {
        int tasks = spark.sparkContext().defaultParallelism();
        if (Transport.indices(spark, tasks, tasks)
                        .filter(task -> !target.system().exists(new Path(file)))
                        .count()
                > 0) {
            throw notShared(target.location());
        }
    }
}
