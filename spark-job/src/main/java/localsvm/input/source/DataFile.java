package localsvm.input.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import localsvm.core.data.BadInputException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.jspecify.annotations.Nullable;

/**
 * One input file.
 *
 * @param name what messages call it
 * @param partition the values that folders such as store=north give, by column; empty text where one is missing
 */
public record DataFile(String path, String name, long length, Map<String, String> partition) implements Serializable {

    /** Hadoop would take all before the colon of "run-10:00" for a scheme. */
    public static Path path(String location) {
        return location.contains(":") && !location.matches("(?s)[A-Za-z][\\w+.-]*:/.*")
                ? new Path(null, null, location)
                : new Path(location);
    }

    public static Path child(Path folder, String name) {
        return new Path(folder, new Path(null, null, name));
    }

    /** The folder that a glob's first pattern is matched in, or else the path itself. */
    public static Path base(FileSystem system, Path path) throws IOException {
        Path base = system.makeQualified(path);
        while (!base.isRoot() && !system.exists(base)) {
            base = base.getParent();
        }
        return base;
    }

    /** The files that a path, folder or glob stands for, in the order of their paths; none when nothing matches. */
    public static List<DataFile> list(String input, Configuration conf) {
        List<DataFile> files = new ArrayList<>();
        try {
            Path path = path(input);
            FileSystem system = fileSystem(path, conf);
            if (system.exists(path)) {
                FileStatus status = system.getFileStatus(path);
                if (status.isFile()) {
                    return List.of(new DataFile(status.getPath().toString(), input, status.getLen(), Map.of()));
                }
                refuseInsideTable(system, base(system, path), input);
                addAll(system, base(system, path), system.listStatus(path), files);
                if (files.isEmpty()) {
                    throw new BadInputException(input + " is a folder with no data files; check the path");
                }
            } else {
                FileStatus[] matches = system.globStatus(path);
                if (matches != null && matches.length > 0) {
                    refuseInsideTable(system, base(system, path), input);
                    addAll(system, base(system, path), matches, files);
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw Faults.unreadable(input, e);
        }
        files.sort(Comparator.comparing(DataFile::path));
        return files;
    }

    /** A table's partition and data folders hold the files that it has removed too. */
    private static void refuseInsideTable(FileSystem system, Path folder, String input) throws IOException {
        Path top = folder;
        while (top.getName().contains("=")
                || (top.getName().equals("data") && system.exists(new Path(top.getParent(), "metadata")))) {
            top = top.getParent();
        }
        refuseTable(system, top, input);
    }

    private static void refuseTable(FileSystem system, Path folder, String input) throws IOException {
        Optional<TableFormat> format = TableFormat.of(system, folder);
        if (format.isPresent()) {
            throw new BadInputException(
                    input + " has files of the " + format.get().key() + " table " + folder
                            + ", which may be removed ones; give that table's own folder");
        }
    }

    private static Map<String, String> partition(Path base, Path file) {
        Map<String, String> values = new LinkedHashMap<>();
        String below = file.getParent()
                .toUri()
                .getPath()
                .substring(base.toUri().getPath().length());
        for (String folder : below.split("/", -1)) {
            String[] parts = folder.split("=", 2);
            if (parts.length == 2 && !parts[0].isEmpty()) {
                values.put(
                        ExternalCatalogUtils.unescapePathName(parts[0]),
                        parts[1].equals("__HIVE_DEFAULT_PARTITION__")
                                ? ""
                                : ExternalCatalogUtils.unescapePathName(parts[1]));
            }
        }
        return values;
    }

    private static void addAll(FileSystem system, Path base, FileStatus[] entries, List<DataFile> files)
            throws IOException {
        for (FileStatus entry : entries) {
            String name = entry.getPath().getName();
            if (entry.isDirectory() && (name.equals("_delta_log") || name.equals("metadata"))) {
                refuseTable(system, entry.getPath().getParent(), base.toString());
            }

            // As in Spark: _SUCCESS and checksums are not data, but _key=value is a partition.
            if (name.startsWith(".") || (name.startsWith("_") && !name.contains("="))) {
                continue;
            }
            if (entry.isDirectory()) {
                addAll(system, base, system.listStatus(entry.getPath()), files);
            } else {
                String path = entry.getPath().toString();
                files.add(new DataFile(
                        path, path.replaceFirst("^file:", ""), entry.getLen(), partition(base, entry.getPath())));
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
