package localsvm.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.settings.Catalog;
import localsvm.engine.EngineSuite;
import localsvm.engine.FaultyFileSystem;
import localsvm.engine.rows.Examples;
import localsvm.engine.score.ScoreColumns;
import localsvm.input.Table;
import localsvm.input.source.DataOptions;
import localsvm.output.Output;
import localsvm.output.SmallFile;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OtherSchemeTest extends EngineSuite {
    @TempDir
    Path folder;

    private String remote(String name) {
        return FaultyFileSystem.location(folder.resolve(name));
    }

    private void writeRows(String name, int first) throws IOException {
        Stream<String> rows = IntStream.range(first, first + 150).mapToObj(i -> i + "," + Math.sin(i / 40.0));
        Files.write(
                folder.resolve(name), Stream.concat(Stream.of("x,label"), rows).toList());
    }

    @Test
    void inputModelAndOutputGoThroughHadoop() throws IOException {
        writeRows("day1.csv", 0);
        writeRows("day2.csv", 150);
        Table table = Table.read(
                spark(), remote("day*.csv"), DataOptions.DEFAULTS, null, warning -> news.add(warning.toString()));
        ColumnEncoding encoding = table.fitEncoding();
        save(
                fit(
                        new Examples(table.labelled(encoding).frame(), Table.FEATURES, Table.LABEL, Map.of()),
                        CHEAP.with(Catalog.LAMBDA, 1e-5)),
                remote("model"));

        forbidBroadcast();
        Dataset<Row> predictions = ScoreColumns.predictions(
                load(remote("model")),
                new Examples(table.withFeatures(encoding), Table.FEATURES, null, Map.of()),
                Map.of());
        for (boolean overwrite : List.of(false, true)) {
            Output.write(predictions, remote("out.csv"), null, overwrite);
            Output.write(predictions, remote("out"), null, overwrite);
            SmallFile.at(spark(), remote("metrics.json")).checkFree(overwrite).write("overwrite " + overwrite);
        }

        assertThat(Files.readAllLines(folder.resolve("out.csv"))).hasSize(301).startsWith("x,label,prediction");
        Dataset<Row> written = spark().read().parquet(remote("out"));
        assertDataFrameDataEquals(predictions, written);
        assertThat(written.selectExpr("corr(prediction, label)").first().getDouble(0))
                .isGreaterThan(0.9);
        assertThat(folder.resolve("metrics.json")).hasContent("overwrite true");
    }
}
