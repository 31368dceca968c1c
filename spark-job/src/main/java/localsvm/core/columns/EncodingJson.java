package localsvm.core.columns;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Message;
import localsvm.core.data.TaskType;

/** The saved form of a {@link ColumnEncoding}, which docs/input.md describes. */
final class EncodingJson {
    private static final int VERSION = 1;

    private EncodingJson() {}

    static String write(List<EncodedColumn> columns, ColumnEncoding.Layout layout) {
        JsonObject json = new JsonObject();
        json.addProperty("version", VERSION);
        json.addProperty("header", layout.header());
        if (layout.libsvmBase() != null) {
            json.addProperty("libsvmBase", layout.libsvmBase());
        }
        JsonArray array = new JsonArray();
        columns.forEach(column -> array.add(write(column)));
        json.add("columns", array);
        return json.toString();
    }

    private static JsonObject write(EncodedColumn column) {
        JsonObject json = new JsonObject();
        json.addProperty("name", column.name());
        if (column instanceof NumberColumn number) {
            json.addProperty("kind", "number");
            json.addProperty("fill", number.fill());
            json.addProperty("indicator", number.indicator());
        } else if (column instanceof CategoryColumn category) {
            json.addProperty("kind", "category");
            json.add("categories", array(category.categories()));
            json.addProperty("other", category.other());
            json.addProperty("missing", category.missing());
        } else if (column instanceof DateColumn date) {
            json.addProperty("kind", "date");
            json.addProperty("format", date.reader().format());
            json.add("parts", array(date.parts().stream().map(EncodingJson::key).toList()));
            json.addProperty("fill", date.fill());
            json.addProperty("indicator", date.indicator());
        } else if (column instanceof VectorColumn vector) {
            JsonArray fills = new JsonArray();
            Arrays.stream(vector.fills()).forEach(fills::add);
            json.addProperty("kind", "vector");
            json.add("fills", fills);
            json.addProperty("indicator", vector.indicator());
        } else if (column instanceof LabelColumn label) {
            json.addProperty("kind", "label");
            json.add("classes", array(label.classes()));
            json.add("keys", array(label.keys()));
        } else if (column instanceof UnusedColumn unused) {
            json.addProperty("kind", key(unused.role()));
            if (unused.role() == Role.IGNORED) {
                json.addProperty("reason", unused.reason());
            }
        }
        return json;
    }

    private static String key(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static JsonArray array(List<String> texts) {
        JsonArray array = new JsonArray();
        texts.forEach(array::add);
        return array;
    }

    static ColumnEncoding read(String text) {
        double version;
        try {
            JsonObject json = parse(text);
            version = number(json.get("version"), "version");
            if (version <= VERSION) {
                require(version == VERSION, "version");
                return read(json);
            }
        } catch (BadInputException e) {
            throw new BadInputException(
                    Message.of(
                            "the model's column encoding is cut off or altered (",
                            e.message(),
                            "); restore the model or train it again"),
                    e);
        }
        throw new BadInputException("the model's column encoding has version " + Cells.spell(version)
                + ", and this localsvm reads version " + VERSION + "; use a newer localsvm");
    }

    private static JsonObject parse(String text) {
        try (JsonReader reader = new JsonReader(new StringReader(text))) {
            reader.setStrictness(Strictness.STRICT);
            JsonElement json = JsonParser.parseReader(reader);
            require(json.isJsonObject() && reader.peek() == JsonToken.END_DOCUMENT, "JSON");
            return json.getAsJsonObject();
        } catch (JsonParseException | IOException e) {
            throw new BadInputException("bad JSON", e);
        }
    }

    private static ColumnEncoding read(JsonObject json) {
        List<EncodedColumn> columns = new ArrayList<>();
        for (JsonElement column : elements(json, "columns")) {
            require(column.isJsonObject(), "columns");
            columns.add(column(column.getAsJsonObject()));
        }
        Integer base = null;
        if (json.has("libsvmBase")) {
            double number = number(json.get("libsvmBase"), "libsvmBase");
            require(number == 0 || number == 1, "libsvmBase");
            base = (int) number;
        }
        return new ColumnEncoding(columns, new ColumnEncoding.Layout(flag(json, "header"), base));
    }

    private static EncodedColumn column(JsonObject json) {
        String name = text(json, "name");
        String kind = text(json, "kind");
        return switch (kind) {
            case "number" -> new NumberColumn(name, number(json.get("fill"), "fill"), flag(json, "indicator"));
            case "category" -> category(name, json);
            case "date" -> date(name, json);
            case "vector" ->
                new VectorColumn(
                        name,
                        elements(json, "fills").stream()
                                .mapToDouble(fill -> number(fill, "fills"))
                                .toArray(),
                        flag(json, "indicator"));
            case "label" -> label(name, json);
            case "weight", "id", "group", "time", "exposure" ->
                new UnusedColumn(name, Role.valueOf(kind.toUpperCase(Locale.ROOT)), "");
            case "ignored" -> UnusedColumn.ignored(name, text(json, "reason"));
            default -> throw new BadInputException("unknown kind " + Cells.show(kind));
        };
    }

    private static CategoryColumn category(String name, JsonObject json) {
        CategoryColumn column =
                new CategoryColumn(name, distinctTexts(json, "categories"), flag(json, "other"), flag(json, "missing"));
        require(column.levels() >= 1 && column.levels() <= FeatureSchema.MAX_CATEGORIES, "categories");
        return column;
    }

    private static DateColumn date(String name, JsonObject json) {
        List<DateColumn.Part> parts = new ArrayList<>();
        for (String part : distinctTexts(json, "parts")) {
            parts.add(Arrays.stream(DateColumn.Part.values())
                    .filter(known -> key(known).equals(part))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException("unknown date part " + Cells.show(part))));
        }
        double fill = number(json.get("fill"), "fill");
        require(Math.abs(fill) < LocalDateTime.MAX.toEpochSecond(ZoneOffset.UTC) / 2.0, "fill");
        return new DateColumn(name, DateReader.of(text(json, "format")), parts, (long) fill, flag(json, "indicator"));
    }

    private static LabelColumn label(String name, JsonObject json) {
        List<String> classes = distinctTexts(json, "classes");
        List<String> keys = distinctTexts(json, "keys");
        require(
                classes.size() == keys.size() && classes.size() != 1 && classes.size() <= TaskType.MAX_CLASSES,
                "classes");
        return new LabelColumn(name, classes, keys);
    }

    private static List<JsonElement> elements(JsonObject json, String key) {
        require(json.get(key) instanceof JsonArray, key);
        return json.getAsJsonArray(key).asList();
    }

    private static List<String> distinctTexts(JsonObject json, String key) {
        List<String> texts = elements(json, key).stream()
                .map(element -> primitive(element, JsonPrimitive::isString, key).getAsString())
                .toList();
        require(new HashSet<>(texts).size() == texts.size(), key);
        return texts;
    }

    private static String text(JsonObject json, String key) {
        return primitive(json.get(key), JsonPrimitive::isString, key).getAsString();
    }

    private static boolean flag(JsonObject json, String key) {
        return primitive(json.get(key), JsonPrimitive::isBoolean, key).getAsBoolean();
    }

    private static double number(JsonElement element, String key) {
        double number = primitive(element, JsonPrimitive::isNumber, key).getAsDouble();
        require(Double.isFinite(number), key);
        return number;
    }

    private static JsonPrimitive primitive(JsonElement element, Predicate<JsonPrimitive> type, String key) {
        require(element instanceof JsonPrimitive primitive && type.test(primitive), key);
        return element.getAsJsonPrimitive();
    }

    private static void require(boolean holds, String key) {
        if (!holds) {
            throw new BadInputException("bad " + key);
        }
    }
}
