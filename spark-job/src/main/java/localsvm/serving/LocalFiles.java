package localsvm.serving;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import localsvm.core.data.BadInputException;
import localsvm.core.format.ModelFiles;

/** A model's folder on any {@code java.nio} file system. */
record LocalFiles(Path root) implements ModelFiles {
    /** The folder itself, or a pipeline's last stage when the model holds all that the earlier stages do. */
    static ModelFiles ofModelOrPipeline(Path folder) throws IOException {
        LocalFiles files = new LocalFiles(folder);
        List<String> stages = files.list("stages").stream().sorted().toList();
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
