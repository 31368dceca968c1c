package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders as pipelines leave them, and tables as people reorder them. */
class FoldersTest extends CommandSuite {
    private Dataset<Row> sales() {
        return spark().range(200)
                .selectExpr(
                        "sin(id) as x",
                        "if(id % 2 = 0, 'north', 'south east:1') as store",
                        "3 * sin(id) + 40 * (id % 2) as label");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet"})
    void partitionFoldersAreColumns(String format) throws IOException {
        sales().write()
                .option("header", true)
                .partitionBy("store")
                .format(format)
                .save(path("sales"));
        JsonNode summary = run("train --input @sales --test @sales/store=* --model @m --json --metric none"
                        + (format.equals("csv") ? " --label last" : ""))
                .json();
        assertThat(summary.get("rows").asInt()).isEqualTo(200);
        assertThat(summary.at("/test/r2").asDouble()).isGreaterThan(0.99);
        run("predict --model @m --input @sales --output @p.csv");
        assertThat(table("p.csv")).map(row -> row.get("store")).containsOnly("north", "south east:1");
    }

    @Test
    void aParquetSubfolderCounts() throws IOException {
        sales().write().parquet(path("sales"));
        sales().limit(50).write().parquet(path("sales/late"));
        assertThat(run("train --input @sales --model @m --json" + QUICK)
                        .json()
                        .get("rows")
                        .asInt())
                .isEqualTo(250);
        sales().write().parquet(path("sales/day=1"));
        refused("train --input @sales --model @n", "partition folders");
    }

    @Test
    void nanosecondsAreDates() throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType(
                "message m { required int64 seen (TIMESTAMP(NANOS,false)); required int64 utc (TIMESTAMP(NANOS,true)); required double label; }");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(
                        new LocalOutputFile(folder.resolve("t.parquet")))
                .withType(schema)
                .build()) {
            for (int i = 0; i < 40; i++) {
                long nanos = (1_767_225_600L + i * 90_000L) * 1_000_000_000L + 123_456_789;
                writer.write(new SimpleGroup(schema)
                        .append("seen", nanos)
                        .append("utc", nanos)
                        .append("label", i + 0.5));
            }
        }
        assertThat(run("train --input @t.parquet --model @m" + QUICK).err()).contains("seen: date", "utc: date");
        run("predict --model @m --input @t.parquet --output @p.csv");
        assertThat(table("p.csv").get(0))
                .containsEntry("seen", "2026-01-01T00:00:00.123456")
                .containsEntry("utc", "2026-01-01T00:00:00.123456Z");
        assertThat(numbers("p.csv", "label")).hasSize(40).isSorted();
    }

    @Test
    void aTableFormatIsNeverReadAsPlainFiles() throws IOException {
        sales().write().partitionBy("store").parquet(path("lake/delta"));
        Files.createDirectories(folder.resolve("lake/delta/_delta_log"));
        refused("train --input @lake/delta --model @m", "Delta table", "io.delta:delta-spark");
        for (String input : List.of("@lake", "@lake/delta/store=north", "@lake/delta/*/*.parquet")) {
            refused("train --model @m --input " + input, "removed ones");
        }
        sales().write().parquet(path("ice/data"));
        Files.createDirectories(folder.resolve("ice/metadata"));
        write("ice/metadata/v1.metadata.json", "{}");
        refused("train --input @ice --model @m", "Iceberg table", "iceberg-spark-runtime");
    }

    @Test
    @Tag("slow")
    void theOrderOfColumnsChangesNothing() throws IOException {
        write(
                "a.csv",
                csv(
                        "x,y,colour,shop,label",
                        500,
                        i -> x(i) + "," + y(i) + "," + colour(i) + ",s" + i % 7 + "," + (surface(i) + x(i) * y(i))));
        write(
                "b.csv",
                csv(
                        "shop,label,y,colour,x",
                        500,
                        i -> "s" + i % 7 + "," + (surface(i) + x(i) * y(i)) + "," + y(i) + "," + colour(i) + ","
                                + x(i)));
        for (String name : List.of("a", "b")) {
            run("train --input @%s.csv --model @%s --effort 0.2".formatted(name, name));
            run("predict --contributions --novelty --input @a.csv --model @%s --output @%s-out.csv"
                    .formatted(name, name));
        }
        assertThat(table("a-out.csv")).isEqualTo(table("b-out.csv"));
    }

    @Test
    void freeTextIsCalledText() throws IOException {
        write("t.csv", csv("x,note,label", 40, i -> x(i) + ",the parcel came " + i + " days late," + surface(i)));
        assertThat(run("train --input @t.csv --model @m" + QUICK).err())
                .contains("free text", "HashingTF")
                .doesNotContain("identifier");
    }

    @Test
    void aWideTableLeavesTheSessionAlone() throws IOException {
        write(
                "t.csv",
                csv(
                        IntStream.range(0, 120).mapToObj(j -> "x" + j + ",").collect(Collectors.joining()) + "label",
                        10,
                        i -> (x(i) + ",").repeat(120) + surface(i)));
        Object before = spark().conf().getAll();
        run("train --input @t.csv --model @m" + QUICK);
        assertThat((Object) spark().conf().getAll()).isEqualTo(before);
    }
}
