package localsvm.input.text;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import localsvm.core.columns.Cells;
import localsvm.core.columns.infer.TableRow;
import localsvm.core.data.BadInputException;
import localsvm.input.source.Faults;
import localsvm.input.source.FrameCells;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** JSON Lines, parsed by Spark from lines that keep the files' order and know their numbers. */
public final class JsonLines {
    private JsonLines() {}

    public static Dataset<Row> read(SparkSession spark, TextFiles files, String input) {
        JavaRDD<TableRow> lines = files.lines();
        JavaRDD<String> texts = lines.map(line -> TextFiles.partitionOf(line).isEmpty()
                ? TextFiles.textOf(line)
                : parse(line).toString());
        Dataset<Row> frame;
        try {
            frame = spark.read().option("mode", "FAILFAST").json(spark.createDataset(texts.rdd(), Encoders.STRING()));
        } catch (Exception e) {
            // Spark does not say which line it could not parse. A lambda whose type names a shaded class cannot be
            // deserialised.
            Faults.unwrapped(() -> lines.map(line -> parse(line).size()).count());
            throw Faults.unreadable(input, e);
        }
        if (frame.columns().length == 0) {
            throw new BadInputException(input + " is empty; check the export that wrote it");
        }
        // Spark sorts the columns by name, and a result keeps the file's own order.

        Set<String> names = new LinkedHashSet<>(Transport.take(
                        lines.map(line -> List.copyOf(parse(line).keySet())), 1)
                .get(0));
        names.retainAll(Set.of(frame.columns()));
        names.addAll(List.of(frame.columns()));
        return frame.select(names.stream().map(FrameCells::column).toArray(Column[]::new));
    }

    /** The line's object, with the partition values that it lacks. */
    private static JsonObject parse(TableRow line) {
        String fault = line.where() + Cells.show(TextFiles.textOf(line))
                + " is not one whole JSON object; write each row as an object on a line of its own";
        try {
            JsonElement json = JsonParser.parseString(TextFiles.textOf(line));
            if (!json.isJsonObject()) {
                throw new BadInputException(fault);
            }
            JsonObject row = json.getAsJsonObject();
            TextFiles.partitionOf(line)
                    .forEach((name, value) ->
                            row.asMap().putIfAbsent(name.toString(), new JsonPrimitive(value.toString())));
            return row;
        } catch (JsonParseException e) {
            throw new BadInputException(fault, e);
        }
    }
}
