package localsvm.input.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import localsvm.core.data.BadInputException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/**
 * One input file.
 *
 * @param name what messages call it
 */
public record DataFile(String path, String name, long length) implements Serializable {

    /** The files that a path, folder or glob stands for, in the order of their paths; none when nothing matches. */
    public static List<DataFile> list(String input, Configuration conf) {
        List<DataFile> files = new ArrayList<>();
        try {
            Path path = new Path(input);
            FileSystem system = fileSystem(path, conf);
            if (system.exists(path)) {
                FileStatus status = system.getFileStatus(path);
                if (status.isFile()) {
                    return List.of(new DataFile(status.getPath().toString(), input, status.getLen()));
                }
                addAll(system, system.listStatus(path), files);
                if (files.isEmpty()) {
                    throw new BadInputException(input + " is a folder with no data files; check the path");
                }
            } else {
                FileStatus[] matches = system.globStatus(path);
                addAll(system, matches == null ? new FileStatus[0] : matches, files);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw Faults.unreadable(input, e);
        }
        files.sort(Comparator.comparing(DataFile::path));
        return files;
    }

    private static void addAll(FileSystem system, FileStatus[] entries, List<DataFile> files) throws IOException {
        for (FileStatus entry : entries) {
            String name = entry.getPath().getName();
            // As in Spark: _SUCCESS and checksums are not data, but _key=value is a partition.
            if (name.startsWith(".") || (name.startsWith("_") && !name.contains("="))) {
                continue;
            }
            if (entry.isDirectory()) {
                addAll(system, system.listStatus(entry.getPath()), files);
            } else {
                String path = entry.getPath().toString();
                files.add(new DataFile(path, path.replaceFirst("^file:", ""), entry.getLen()));
            }
        }
    }

    /** Without Hadoop's local .crc files, which litter a folder and go stale when a file is edited. */
    public static FileSystem fileSystem(Path path, Configuration conf) throws IOException {
        FileSystem system = path.getFileSystem(conf);
        return system instanceof LocalFileSystem local ? local.getRawFileSystem() : system;
    }

    @Nullable
    public CompressionCodec codec(Configuration conf) {
        int dot = path.lastIndexOf('.');
        return dot < path.lastIndexOf('/')
                ? null
                : new CompressionCodecFactory(conf)
                        .getCodec(new Path("file" + path.substring(dot).toLowerCase(Locale.ROOT)));
    }

    /** The file's bytes, decompressed, from {@code offset} on. */
    public InputStream open(Configuration conf, long offset) throws IOException {
        Path file = new Path(path);
        CompressionCodec codec = codec(conf);
        FSDataInputStream raw = fileSystem(file, conf).open(file);
        try {
            if (codec == null) {
                raw.seek(offset);
                return raw;
            }
            InputStream decompressed = codec.createInputStream(raw);
            decompressed.skipNBytes(offset);
            return decompressed;
        } catch (IOException e) {
            raw.close();
            throw e;
        }
    }
}
