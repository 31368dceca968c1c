package localsvm.core;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Rows;
import localsvm.core.data.TaskType;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Setting;
import localsvm.core.settings.Settings;
import localsvm.core.settings.ValueType;
import org.junit.jupiter.api.Named;

/** The independent solutions in the test resources. */
public final class Reference {
    private Reference() {}

    private static List<String> lines(String file) {
        try (InputStream in = Reference.class.getResourceAsStream("/reference/" + file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Stream<Named<JsonNode>> cases(String file) {
        return lines(file).stream().map(line -> {
            try {
                return Named.of(line.substring(0, 120), new ObjectMapper().readTree(line));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    public static double[][] table(String file) {
        return lines(file).stream()
                .skip(1)
                .map(line -> Arrays.stream(line.split(",", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toArray(double[][]::new);
    }

    public static double[] numbers(JsonNode array) {
        return IntStream.range(0, array.size())
                .mapToDouble(i -> array.get(i).asDouble())
                .toArray();
    }

    /** Rows given label first; a class of ±1 becomes its index. */
    public static Rows rows(TaskType task, double[]... table) {
        return Rows.of(
                Arrays.stream(table)
                        .map(row -> Arrays.copyOfRange(row, 1, row.length))
                        .toArray(double[][]::new),
                Arrays.stream(table)
                        .mapToDouble(row -> task == TaskType.CLASSIFICATION ? (row[0] + 1) / 2 : row[0])
                        .toArray());
    }

    /** The papers' problem with the case's loss and kernel. */
    public static Settings settings(JsonNode json) {
        Settings settings = Fit.PLAIN.with(Catalog.TOL, 1e-10).with(Catalog.REGIONS, 1);
        for (Setting<?> setting : Catalog.ALL) {
            if (json.has(setting.flag())
                    && json.get(setting.flag()).isValueNode()
                    && !setting.type().equals(ValueType.NUMBERS)) {
                settings = settings.withText(setting, json.get(setting.flag()).asText());
            }
        }
        return settings;
    }
}
