package localsvm.ml;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import localsvm.core.data.BadInputException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.sql.SparkSession;

/**
 * The one-line JSON in {@code PATH/metadata} by which a Pipeline finds a saved stage's class and params. Spark's own
 * writer and reader of it are private, and differ between 3.5 and 4.x.
 */
final class StageMetadata {
    private final String uid;
    private final JsonObject values;

    private StageMetadata(String uid, JsonObject values) {
        this.uid = uid;
        this.values = values;
    }

    static void write(Params stage, String path, SparkSession spark) throws IOException {
        JsonObject set = new JsonObject();
        JsonObject defaults = new JsonObject();
        for (Param<?> param : stage.params()) {
            record(stage, param, set, defaults);
        }
        JsonObject json = new JsonObject();
        json.addProperty("class", stage.getClass().getName());
        json.addProperty("timestamp", System.currentTimeMillis());
        json.addProperty("sparkVersion", spark.version());
        json.addProperty("uid", stage.uid());
        json.add("paramMap", set);
        json.add("defaultParamMap", defaults);
        Path file = new Path(path, "metadata/part-00000");
        try (OutputStream out = file.getFileSystem(configuration(spark)).create(file)) {
            out.write((json + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }

    private static <T> void record(Params stage, Param<T> param, JsonObject set, JsonObject defaults) {
        if (stage.isSet(param)) {
            set.add(param.name(), JsonParser.parseString(param.jsonEncode(stage.getOrDefault(param))));
        }
        if (stage.hasDefault(param)) {
            T value = stage.getDefault(param).get();
            defaults.add(param.name(), JsonParser.parseString(param.jsonEncode(value)));
        }
    }

    /** Reads the metadata of a stage that must be of the class {@code expected}. */
    static StageMetadata read(String path, SparkSession spark, Class<?> expected) throws IOException {
        Path folder = new Path(path, "metadata");
        FileSystem files = folder.getFileSystem(configuration(spark));
        FileStatus[] parts;
        try {
            parts = files.listStatus(folder, file -> file.getName().startsWith("part-"));
        } catch (FileNotFoundException e) {
            throw new BadInputException(path + " is not a saved stage: it has no metadata folder", e);
        }
        if (parts.length == 0) {
            throw new BadInputException(path + " is not a whole saved stage: its metadata folder is empty");
        }
        try (InputStream in = files.open(parts[0].getPath())) {
            JsonObject json = JsonParser.parseString(new String(in.readAllBytes(), StandardCharsets.UTF_8))
                    .getAsJsonObject();
            String found = member(json, "class").getAsString();
            if (!found.equals(expected.getName())) {
                throw new BadInputException(path + " holds a " + found + ", not a " + expected.getName());
            }
            return new StageMetadata(
                    member(json, "uid").getAsString(), member(json, "paramMap").getAsJsonObject());
        } catch (JsonParseException | IllegalStateException | UnsupportedOperationException e) {
            throw new BadInputException(folder + " is cut off or altered; save the stage again", e);
        }
    }

    private static JsonElement member(JsonObject json, String key) {
        if (!json.has(key)) {
            throw new JsonParseException("no " + key);
        }
        return json.get(key);
    }

    String uid() {
        return uid;
    }

    /** Sets on {@code stage} each param that was set on the saved one. */
    void applyTo(Params stage) {
        for (Map.Entry<String, JsonElement> entry : values.entrySet()) {
            if (!stage.hasParam(entry.getKey())) {
                throw new BadInputException("The saved stage sets '" + entry.getKey()
                        + "', which this version of localsvm does not know; load it with a newer one");
            }
            Param<Object> param = stage.getParam(entry.getKey());
            stage.set(param, param.jsonDecode(entry.getValue().toString()));
        }
    }

    /** The session's Hadoop settings. */
    static Configuration configuration(SparkSession spark) {
        return spark.sessionState().newHadoopConf();
    }
}
