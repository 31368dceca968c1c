package localsvm.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import localsvm.core.model.TestMetrics;
import localsvm.core.model.Validation;
import localsvm.core.robustness.Certificate;
import org.jspecify.annotations.Nullable;

/** What a command reports, as JSON and as text for a person. */
final class Result {
    private final Map<String, @Nullable Object> json = new LinkedHashMap<>();
    private final List<String> lines = new ArrayList<>();
    private final List<String> crossed = new ArrayList<>();

    Result put(String key, @Nullable Object value) {
        json.put(key, value);
        return this;
    }

    Result line(String format, @Nullable Object... values) {
        lines.add(String.format(Locale.ROOT, format, values));
        return this;
    }

    /** Records a crossed threshold, which makes the exit code 3. */
    void cross(String message) {
        crossed.add(message);
        json.put("crossed", crossed);
    }

    List<String> crossed() {
        return crossed;
    }

    /** A number that is not finite has no JSON form, and is written as null. */
    String json() {
        JsonSerializer<Double> finite =
                (value, type, context) -> Double.isFinite(value) ? new JsonPrimitive(value) : JsonNull.INSTANCE;
        return new GsonBuilder()
                .serializeNulls()
                .disableHtmlEscaping()
                .registerTypeAdapter(Double.class, finite)
                .registerTypeAdapter(double.class, finite)
                .create()
                .toJson(json);
    }

    String text() {
        return Console.printable(String.join("\n", lines));
    }

    /** Aligned columns; a column with no value at all is left out. */
    Result table(List<Map<String, @Nullable Object>> records) {
        List<String> rows = new ArrayList<>(Collections.nCopies(records.size() + 1, ""));
        for (String key : records.get(0).keySet()) {
            if (records.stream().anyMatch(record -> record.get(key) != null)) {
                List<String> cells = Stream.concat(
                                Stream.of(key), records.stream().map(record -> cell(record.get(key))))
                        .toList();
                int width = cells.stream().mapToInt(String::length).max().orElseThrow();
                for (int i = 0; i < rows.size(); i++) {
                    rows.set(
                            i,
                            rows.get(i) + "  " + cells.get(i)
                                    + " ".repeat(width - cells.get(i).length()));
                }
            }
        }
        rows.forEach(row -> lines.add(row.stripTrailing()));
        return this;
    }

    static String cell(@Nullable Object value) {
        if (value instanceof Double number) {
            return !Double.isFinite(number)
                    ? "-"
                    : String.format(
                            Locale.ROOT, Math.abs(number) >= 1e3 && Math.abs(number) < 1e7 ? "%.0f" : "%.4g", number);
        }
        return value == null ? "-" : value.toString();
    }

    Result validation(@Nullable Validation validation) {
        if (validation == null) {
            return put("validation", null);
        }
        Map<String, Object> values = new LinkedHashMap<>(validation.values());
        values.put("rows", validation.rows());
        values.put("measure", validation.measure());
        lines.addAll(validation.describe());
        return put("validation", values);
    }

    Result bounds(Certificate bounds) {
        return put("robustness", bounds).line("%s", bounds.describe());
    }

    /** Adds a line of test metrics, and returns them for the JSON. */
    Map<String, @Nullable Object> metrics(TestMetrics metrics) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>(Map.of("rows", metrics.rows()));
        values.putAll(metrics.values());
        line(
                "Test on %,d rows: %s",
                metrics.rows(),
                metrics.values().entrySet().stream()
                        .filter(metric -> !metric.getValue().isNaN())
                        .map(metric -> metric.getKey() + " " + cell(metric.getValue()))
                        .collect(Collectors.joining(", ")));
        return values;
    }
}
