package localsvm.core.format;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import localsvm.core.data.BadInputException;
import localsvm.core.data.TaskType;
import org.jspecify.annotations.Nullable;

/**
 * The one line of JSON that lists a saved model's files. It is also the metadata by which Spark finds a saved stage's
 * class, so that writing it commits a save in one step.
 *
 * @param params Spark params other than the settings, each value as JSON
 */
public record Manifest(
        int formatVersion, TaskType task, String uid, Map<String, String> params, StoredFile head, List<Shard> shards) {
    public static final int FORMAT_VERSION = 2;
    public static final String FOLDER = "metadata";

    private static final String PREFIX = "part-";
    private static final String CHECKSUM_KEY = ",\"checksum\":\"";
    private static final String CLASSIFIER = "localsvm.ml.LocalSvmClassificationModel";
    private static final String REGRESSOR = "localsvm.ml.LocalSvmRegressionModel";
    private static final long MAX_BYTES = 64 << 20;

    /** The files of a run of regions. */
    public record Shard(
            int regions, StoredFile machines, @Nullable StoredFile rows) implements Serializable {
        public List<StoredFile> files() {
            return rows == null ? List.of(machines) : List.of(machines, rows);
        }
    }

    /** The number of the newest manifest in the folder, which is the one in force; -1 if there is none. */
    public static int generation(ModelFiles files) throws IOException {
        return newest(files).map(Manifest::number).orElse(-1);
    }

    public static String path(int generation) {
        return String.format(Locale.ROOT, "%s/%s%05d", FOLDER, PREFIX, generation);
    }

    private static Optional<String> newest(ModelFiles files) throws IOException {
        return files.list(FOLDER).stream()
                .filter(name -> number(name) >= 0)
                .max(Comparator.comparingInt(Manifest::number));
    }

    /** The generation of a file in the manifests' folder; -1 if it is no manifest. */
    public static int number(String name) {
        return !name.matches(PREFIX + "\\d{5,9}(\\D.*)?")
                ? -1
                : Integer.parseInt(name.replaceFirst(PREFIX + "(\\d+).*", "$1"));
    }

    public byte[] encode(String sparkVersion, long timestamp) {
        JsonObject json = new JsonObject();
        json.addProperty("class", task == TaskType.CLASSIFICATION ? CLASSIFIER : REGRESSOR);
        json.addProperty("formatVersion", formatVersion);
        json.addProperty("timestamp", timestamp);
        json.addProperty("sparkVersion", sparkVersion);
        json.addProperty("uid", uid);
        JsonObject paramMap = new JsonObject();
        new TreeMap<>(params).forEach((name, value) -> paramMap.add(name, JsonParser.parseString(value)));
        json.add("paramMap", paramMap);
        json.add("defaultParamMap", new JsonObject());
        json.add("head", new Gson().toJsonTree(head));
        json.add("shards", new Gson().toJsonTree(shards));
        String text = json.toString();
        String body = text.substring(0, text.length() - 1);
        return (body + CHECKSUM_KEY + StoredFile.checksum(body.getBytes(StandardCharsets.UTF_8)) + "\"}\n")
                .getBytes(StandardCharsets.UTF_8);
    }

    private static String text(ModelFiles files) throws IOException {
        String file = FOLDER + "/"
                + newest(files)
                        .orElseThrow(
                                () -> new BadInputException(
                                        "There is no whole model at " + files.location() + ": it has no " + path(0)
                                                + ", so the path is wrong or a copy was cut off. Give the folder that train wrote."));
        if (files.length(file) > MAX_BYTES) {
            throw files.damaged("altered", file + " is far too large");
        }
        return new String(files.read(file), StandardCharsets.UTF_8).strip();
    }

    /** Reads a model's files. */
    public interface Reader<T> {
        T read(Manifest manifest) throws IOException;
    }

    /** Reads the model in force. If a save replaces it meanwhile, and so removes its files, the new one is read. */
    public static <T> T reading(ModelFiles files, Reader<T> reader) throws IOException {
        while (true) {
            int generation = generation(files);
            try {
                return reader.read(read(files));
            } catch (BadInputException | IOException e) {
                if (generation(files) <= generation) {
                    throw e;
                }
            }
        }
    }

    public static Manifest read(ModelFiles files) throws IOException {
        String text = text(files);
        try {
            JsonObject json = JsonParser.parseString(text).getAsJsonObject();
            check(json, text, files);
            Map<String, String> params = new TreeMap<>();
            json.getAsJsonObject("paramMap")
                    .entrySet()
                    .forEach(
                            entry -> params.put(entry.getKey(), entry.getValue().toString()));
            Manifest manifest = new Manifest(
                    json.get("formatVersion").getAsInt(),
                    json.get("class").getAsString().equals(CLASSIFIER) ? TaskType.CLASSIFICATION : TaskType.REGRESSION,
                    json.get("uid").getAsString(),
                    params,
                    new Gson().fromJson(json.get("head"), StoredFile.class),
                    List.of(new Gson().fromJson(json.get("shards"), Shard[].class)));
            if (!manifest.files().stream()
                    .allMatch(file -> file.path().matches("data-[\\w-]+/[\\w-]+\\.bin(\\.xz)?"))) {
                throw files.damaged("altered", "its manifest lists a file outside the model");
            }
            return manifest;
        } catch (JsonParseException | IllegalStateException | NumberFormatException | UnsupportedOperationException e) {
            throw files.damaged(
                    text.contains(CHECKSUM_KEY) && text.endsWith("\"}") ? "altered" : "cut off",
                    "its manifest is not whole JSON");
        }
    }

    /** The version comes first: a later format may keep its checksum in another way. */
    private static void check(JsonObject json, String text, ModelFiles files) {
        if (json.has("formatVersion") && json.get("formatVersion").getAsDouble() > FORMAT_VERSION) {
            throw new BadInputException("The model at " + files.location() + " is too new: it has format version "
                    + json.get("formatVersion") + ", and this localsvm reads up to " + FORMAT_VERSION
                    + ". Use a newer localsvm.");
        }
        int end = text.lastIndexOf(CHECKSUM_KEY);
        if (end < 0 && !json.has("formatVersion") && json.has("class")) {
            throw new BadInputException(files.location() + " holds a " + json.get("class")
                    + ", not a localsvm model. Give the model's own folder; in a pipeline it is under stages/.");
        }
        if (end < 0
                || !text.substring(end)
                        .equals(CHECKSUM_KEY
                                + StoredFile.checksum(text.substring(0, end).getBytes(StandardCharsets.UTF_8))
                                + "\"}")) {
            throw files.damaged("altered", "its manifest fails its checksum");
        }
    }

    public List<StoredFile> files() {
        return Stream.concat(Stream.of(head), shards.stream().flatMap(shard -> shard.files().stream()))
                .toList();
    }

    /** Every region's machine, in order, once all the shards' files have been checked. */
    public List<byte[]> readMachines(ModelFiles files) throws IOException {
        List<byte[]> machines = new ArrayList<>();
        for (Shard shard : shards) {
            machines.addAll(shard.machines().records(files));
            if (shard.rows() != null) {
                shard.rows().read(files);
            }
        }
        return machines;
    }
}
