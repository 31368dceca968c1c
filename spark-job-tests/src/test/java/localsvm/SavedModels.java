package localsvm;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Models that releases saved, each beside what that release gave for it. {@code scripts/record_models.py} makes them. */
public final class SavedModels {
    private SavedModels() {}

    public static List<Fixture> all() {
        return List.of(
                new Fixture(1, "classifier"),
                new Fixture(1, "regression"),
                new Fixture(1, "trees"),
                new Fixture(1, "two-classes"),
                new Fixture(1, "many-classes"),
                new Fixture(1, "quantiles"),
                new Fixture(1, "columns"),
                new Fixture(1, "pipeline"),
                new Fixture(2, "landmarks"),
                new Fixture(2, "crosses"),
                new Fixture(2, "differences"),
                new Fixture(2, "cells"),
                new Fixture(2, "counts"),
                new Fixture(2, "compact"),
                new Fixture(2, "compact-crosses"),
                new Fixture(2, "many-classes"),
                new Fixture(2, "quantiles"));
    }

    /** The model or pipeline {@code format-vVERSION/NAME} of the test resources. */
    public record Fixture(int version, String name) {
        public Path folder() {
            return resource(name);
        }

        public boolean isPipeline() {
            return Files.isDirectory(folder().resolve("stages"));
        }

        /** The folder that commands take: of a pipeline, the last stage. */
        public Path model() throws IOException {
            if (!isPipeline()) {
                return folder();
            }
            try (Stream<Path> stages = Files.list(folder().resolve("stages"))) {
                return stages.max(Comparator.naturalOrder()).orElseThrow();
            }
        }

        /** What {@code predict} gave for the recorded {@code input.csv}. */
        public Path predictions() {
            return resource(name + ".csv");
        }

        /** An input of the other commands, or what one of them gave. */
        public Path recorded(String file) {
            return resource(name + "-recorded/" + file);
        }

        /** The model's files by their paths within it, to be changed at will. */
        public Map<String, byte[]> files() throws IOException {
            Path root = model();
            Map<String, byte[]> files = new TreeMap<>();
            try (Stream<Path> all = Files.walk(root)) {
                for (Path file : all.filter(Files::isRegularFile).toList()) {
                    files.put(root.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
                }
            }
            return files;
        }

        private Path resource(String file) {
            String path = "/format-v" + version + "/" + file;
            try {
                return Path.of(Objects.requireNonNull(SavedModels.class.getResource(path), path)
                        .toURI());
            } catch (URISyntaxException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** The folder of a format-1 model, for tests that need any model. */
    public static Path path(String name) {
        return new Fixture(1, name).folder();
    }

    /** A format-1 model's recorded predictions. */
    public static List<Map<String, String>> recorded(String name) throws IOException {
        return rows(new Fixture(1, name).predictions());
    }

    /** The rows, by column name, of a CSV file whose cells hold no commas. */
    public static List<Map<String, String>> rows(Path file) throws IOException {
        List<String[]> lines = Files.readAllLines(file).stream()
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
}
