package localsvm.serving;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import localsvm.core.data.BadInputException;
import localsvm.core.format.ModelFiles;

/** A model's folder on any {@code java.nio} file system. */
record LocalFiles(Path root) implements ModelFiles {
    /** The folder itself, or a pipeline's last stage when the model holds all that the earlier stages do. */
    static ModelFiles ofModelOrPipeline(Path folder) throws IOException {
        LocalFiles files = new LocalFiles(folder);
        List<String> stages = files.stages();
        if (stages.isEmpty()) {
            return files;
        }
        if (stages.size() > 2
                || (stages.size() == 2 && files.length("stages/" + stages.get(0) + "/columns.json") < 0)) {
            throw new BadInputException(
                    "The pipeline at " + folder
                            + " has stages that need Spark. Load the model's own folder under stages/, and give it feature vectors.");
        }
        return new LocalFiles(folder.resolve("stages").resolve(stages.get(stages.size() - 1)));
    }

    /** The date format that a pipeline's encoder has been given, which may have changed since training. */
    static Optional<String> dateFormat(Path folder) throws IOException {
        LocalFiles files = new LocalFiles(folder);
        List<String> stages = files.stages();
        if (stages.size() < 2) {
            return Optional.empty();
        }
        String file = "stages/" + stages.get(0) + "/metadata/part-00000";
        try {
            return Optional.ofNullable(JsonParser.parseString(new String(files.read(file), StandardCharsets.UTF_8))
                            .getAsJsonObject()
                            .getAsJsonObject("paramMap"))
                    .map(params -> params.get("dateFormat"))
                    .map(JsonElement::getAsString)
                    .filter(format -> !format.isEmpty());
        } catch (JsonParseException | IllegalStateException e) {
            throw new BadInputException(folder.resolve(file) + " is cut off or altered. Save the pipeline again.", e);
        }
    }

    private List<String> stages() throws IOException {
        return list("stages").stream().sorted().toList();
    }

    @Override
    public String location() {
        return root.toString();
    }

    @Override
    public List<String> list(String folder) throws IOException {
        if (!Files.isDirectory(root.resolve(folder))) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(root.resolve(folder))) {
            return entries.map(entry -> entry.getFileName().toString())
                    .filter(name -> !name.startsWith("."))
                    .toList();
        }
    }

    @Override
    public long length(String file) throws IOException {
        return Files.isRegularFile(root.resolve(file)) ? Files.size(root.resolve(file)) : -1;
    }

    @Override
    public byte[] read(String file) throws IOException {
        return Files.readAllBytes(root.resolve(file));
    }
}
