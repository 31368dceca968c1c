package localsvm.core.format;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import localsvm.SavedModels.Fixture;
import localsvm.core.model.ModelHead;

/** A model's files in memory, by their paths. */
record StoredModel(Map<String, byte[]> files) implements ModelFiles {
    static StoredModel of(Fixture fixture) throws IOException {
        return new StoredModel(fixture.files());
    }

    ModelHead head() throws IOException {
        return HeadCodec.decode(Manifest.read(this).head().read(this));
    }

    @Override
    public String location() {
        return "memory";
    }

    @Override
    public List<String> list(String folder) {
        return files.keySet().stream()
                .filter(path -> path.startsWith(folder + "/"))
                .map(path -> path.substring(folder.length() + 1))
                .toList();
    }

    @Override
    public long length(String file) {
        return files.containsKey(file) ? read(file).length : -1;
    }

    @Override
    public byte[] read(String file) {
        return Objects.requireNonNull(files.get(file), file);
    }
}
