package localsvm;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Models saved in format version 1, each beside what {@code predict} gave for a few rows when it was saved. */
public final class SavedModels {
    private SavedModels() {}

    /** The folder of the model {@code classifier}, {@code regression} or {@code trees}, or a file beside them. */
    public static Path path(String name) {
        try {
            return Path.of(Objects.requireNonNull(SavedModels.class.getResource("/format-v1/" + name), name)
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The recorded rows, by column name. */
    public static List<Map<String, String>> recorded(String model) throws IOException {
        List<String[]> lines = Files.readAllLines(path(model + ".csv")).stream()
                .map(line -> line.split(",", -1))
                .toList();
        String[] header = lines.get(0);
        return lines.stream()
                .skip(1)
                .map(cells -> IntStream.range(0, header.length)
                        .boxed()
                        .collect(Collectors.toMap(k -> header[k], k -> cells[k])))
                .toList();
    }

    /** A model's files by their paths within it, to be changed at will. */
    public static Map<String, byte[]> files(String model) throws IOException {
        Path root = path(model);
        Map<String, byte[]> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(root)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(root.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
            }
        }
        return files;
    }
}
