package localsvm.output;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import localsvm.core.data.BadInputException;
import localsvm.core.format.ModelFiles;
import localsvm.core.format.StoredFile;
import localsvm.input.source.DataFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** A folder on any Hadoop file system, usable from the driver and from tasks. */
public final class HadoopFolder implements ModelFiles, Serializable {
    private static final long serialVersionUID = 1L;

    private final String location;
    private final URI root;
    private final SerializableConfiguration configuration;

    private HadoopFolder(String location, Path root, SerializableConfiguration configuration) {
        this.location = location;
        this.root = root.toUri();
        this.configuration = configuration;
    }

    public static HadoopFolder at(SparkSession spark, String location) {
        Configuration configuration = spark.sessionState().newHadoopConf();
        try {
            Path path = DataFile.path(location);
            FileSystem system = path.getFileSystem(configuration);
            // HDFS refuses a name, such as one with a colon, only once it is asked about it.
            system.exists(path);
            return new HadoopFolder(location, system.makeQualified(path), new SerializableConfiguration(configuration));
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException(
                    "The path '" + location + "' cannot be used (" + e.getMessage()
                            + "). Correct it, or add its file system's jar.",
                    e);
        }
    }

    HadoopFolder parent() {
        return new HadoopFolder(location, Objects.requireNonNullElse(path("").getParent(), path("")), configuration);
    }

    /** Whether this is the other folder, or lies inside it. */
    public boolean within(HadoopFolder other) {
        return !other.root.relativize(root).isAbsolute();
    }

    String name() {
        return path("").getName();
    }

    boolean isFile(String file) throws IOException {
        return system().getFileStatus(path(file)).isFile();
    }

    /** Our files carry their own checksums, so the local file system's hidden .crc files would only go stale. */
    FileSystem system() throws IOException {
        FileSystem system = path("").getFileSystem(configuration.value());
        return system instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : system;
    }

    Path path(String file) {
        return file.isEmpty() ? new Path(root) : new Path(new Path(root), new Path(null, null, file));
    }

    @Override
    public String location() {
        return location;
    }

    public boolean exists() throws IOException {
        return system().exists(path(""));
    }

    /** Whether the folder, or what it would be made in, is a plain file. */
    public boolean blockedByFile() throws IOException {
        Path nearest = path("");
        while (nearest != null && !system().exists(nearest)) {
            nearest = nearest.getParent();
        }
        return nearest != null && system().getFileStatus(nearest).isFile();
    }

    @Override
    public List<String> list(String folder) throws IOException {
        try {
            return Arrays.stream(system().listStatus(path(folder)))
                    .map(status -> status.getPath().getName())
                    .toList();
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }

    @Override
    public long length(String file) throws IOException {
        try {
            return system().getFileStatus(path(file)).getLen();
        } catch (FileNotFoundException e) {
            return -1;
        }
    }

    @Override
    public byte[] read(String file) throws IOException {
        try (InputStream in = system().open(path(file))) {
            return in.readAllBytes();
        }
    }

    public StoredFile write(String file, byte[] content) throws IOException {
        write(path(file), content);
        return StoredFile.of(file, content);
    }

    private void write(Path file, byte[] content) throws IOException {
        write(system().create(file, true), content);
    }

    private static void write(FSDataOutputStream stream, byte[] content) throws IOException {
        try (FSDataOutputStream out = stream) {
            out.write(content);
            if (out.hasCapability("hsync")) {
                out.hsync();
            }
        }
    }

    /** Writes or replaces a file, so that it is whole if it is there at all. */
    public void publish(String file, byte[] content) throws IOException {
        if (isObjectStore()) {
            write(path(file), content);
        } else {
            Replacement.write(system(), path(file), true, aside -> write(aside, content));
        }
    }

    /** The same for a file that must not exist. Of two writers, one fails. */
    public void publishNew(String file, byte[] content) throws IOException {
        if (!isObjectStore()) {
            Replacement.write(system(), path(file), false, aside -> write(aside, content));
        } else if (length(file) >= 0) {
            throw new FileAlreadyExistsException(path(file).toString());
        } else {
            // From Hadoop 3.4.2, S3A has the store itself refuse a second writer.
            FSDataOutputStreamBuilder<?, ?> builder = system().createFile(path(file));
            builder.recursive().overwrite(false).opt("fs.option.create.conditional.overwrite", true);
            write(builder.build(), content);
        }
    }

    /** Whether a rename is a copy here, while a file appears whole when it is closed. */
    public boolean isObjectStore() {
        return Replacement.isObjectStore(root);
    }

    /** Fills the folder that it is given. */
    public interface Filler {
        void fill(HadoopFolder folder) throws IOException;
    }

    /** Makes this folder, which must not exist, so that it is whole if it is there at all. */
    public void create(Filler filler) throws IOException {
        Replacement.write(
                system(), path(""), false, aside -> filler.fill(new HadoopFolder(location, aside, configuration)));
    }

    public void delete(String file) throws IOException {
        system().delete(path(file), true);
    }
}
