package localsvm.input;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.input.source.DataOptions;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest extends InputSuite {
    private static final String CLEAN = """
            label,unit.price,city,day,open
            yes,1.5,Köln,2024-01-31,true
            no,-2.25,Oslo,2024-02-01,false
            no,,Oslo,2023-12-24,true
            yes,7,,2024-01-02,false
            """;

    @Test
    void labelledRowsCarryWeightsIdsAndMetadata() throws IOException {
        String input = file("r.csv", """
                "","x","kind","w","name","label"
                "1",1,"a",2,"007","No"
                "2",NA,"b",0,"008","Yes"
                "3",100,"b",1,"009",NA
                "4",3,"a",0.5,"010","Yes"
                """);
        Table table = read(input, options(Map.of("weight", "w", "id", "name")));
        ColumnEncoding encoding = table.fitEncoding();
        Dataset<Row> rows = table.labelled(encoding).frame();

        assertThat(rows.columns())
                .containsExactly(Table.FEATURES, Table.LABEL, Table.nameOf(Role.WEIGHT), Table.nameOf(Role.ID));
        assertThat(rows.collectAsList())
                .map(Row::toString)
                .containsExactly(
                        "[[1.0,0.0,0.0],0.0,2.0,007]", "[[2.0,1.0,1.0],1.0,0.0,008]", "[[3.0,0.0,0.0],1.0,0.5,010]");
        assertThat(String.join("\n", warnings)).contains("'_c0'", "skipped 1 row with no label", "1 in 'x'");
        StructField features = rows.schema().apply(Table.FEATURES);
        assertThat(ColumnEncoding.fromJson(features.metadata().getString(ColumnEncoding.METADATA_KEY)))
                .isEqualTo(encoding);
        assertThat(AttributeGroup.fromStructField(features).getAttr("kind").isNominal())
                .isTrue();
        NominalAttribute label =
                (NominalAttribute) Attribute.fromStructField(rows.schema().apply(Table.LABEL));
        assertThat(label.values().get()).containsExactly("No", "Yes");

        // The model alone knows which columns are the weight and the id.
        assertDataFrameEquals(rows, read(input, encoding).labelled(encoding).frame());
        String negative = file("n.csv", "x,kind,w,label\n1,a,-1,No\n");
        assertThatThrownBy(() -> read(negative, encoding).labelled(encoding))
                .hasMessageContainingAll("line 2", "weight column 'w'", "'-1'");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 300})
    void labelledRowsOfManyBlocksComeBackInOrderWithoutTheirFile(int width) throws IOException {
        int count = 300_000 / width;
        List<double[]> written = IntStream.range(0, count)
                .mapToObj(i -> IntStream.range(0, width)
                        .mapToDouble(j -> j == i % width ? i + 0.5 : 0)
                        .toArray())
                .toList();
        StringBuilder text = new StringBuilder();
        IntStream.range(0, width).forEach(j -> text.append("x").append(j).append(','));
        text.append("w,label\n");
        for (int i = 0; i < count; i++) {
            Arrays.stream(written.get(i)).forEach(value -> text.append(value).append(','));
            text.append(i % 7).append(',').append(i + 0.25).append('\n');
        }
        String input = file("blocks.csv", text.toString());
        Table table = read(input, options(Map.of("weight", "w")));

        try (Labelled labelled = table.labelled(table.fitEncoding())) {
            Files.delete(Path.of(input));
            List<Row> rows = labelled.frame().collectAsList();

            assertThat(rows).hasSize(count);
            for (int i = 0; i < count; i++) {
                assertThat(rows.get(i).<Vector>getAs(0).toArray()).isEqualTo(written.get(i));
                assertThat(rows.get(i).getDouble(1)).isEqualTo(i + 0.25);
                assertThat(rows.get(i).getDouble(2)).isEqualTo(i % 7);
            }
        }
    }

    @Test
    void everyFormatGivesTheRowsOfItsCsvTwin() throws IOException {
        String csv = file("t.csv", CLEAN);
        List<String> expected = trainingRows(csv, DataOptions.DEFAULTS);
        Dataset<Row> typed = spark().read()
                .option("header", true)
                .schema("label string, `unit.price` decimal(9,2), city string, day date, open boolean")
                .csv(csv);
        typed.write().parquet(folder.resolve("p [1]").toString());
        typed.write().orc(folder.resolve("o").toString());
        typed.createOrReplaceTempView("prices");
        file("j.jsonl", String.join("\n", typed.toJSON().collectAsList()));
        file("parts/1.csv", CLEAN.substring(0, CLEAN.indexOf("no,,")));
        file("parts/2.csv", "OPEN;day;city;unit.price;label\nTRUE;2023-12-24;Oslo;NA;no\nFALSE;2024-01-02;;7,0;yes\n");
        file("parts/_SUCCESS", "");

        for (String name : List.of("p [1]", "o", "j.jsonl", "parts", "parts/*.csv")) {
            assertThat(trainingRows(folder + "/" + name, DataOptions.DEFAULTS))
                    .as(name)
                    .isEqualTo(expected);
        }
        assertThat(trainingRows("table:prices", DataOptions.DEFAULTS)).isEqualTo(expected);
        assertThat(read("prices", DataOptions.DEFAULTS).columnNames()).contains("unit.price");

        file("parts/3.csv", "label,city\nno,Oslo\n");
        assertThatThrownBy(() -> fit(folder + "/parts")).hasMessageContainingAll("3.csv", "lacks 'unit.price'");
    }

    @Test
    void aGuessAtWhatAPointMarksGetsAWarning() throws IOException {
        read(file("tabs.tsv", "label\tkm\na\t45.000\n"), DataOptions.DEFAULTS);
        read(file("note.csv", "label,kw,note\na,100.125,\"3,4\"\n"), DataOptions.DEFAULTS);
        read(file("plain.csv", "label,kw\na,100.125\n"), DataOptions.DEFAULTS);

        assertThat(warnings)
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("'45.000' is read with a decimal point"),
                        warning -> assertThat(warning).contains("'100.125' is read as thousands"));
    }

    @Test
    void parquetFilesThatDisagreeOnATypeGetTheRemedy() {
        String days = folder.resolve("days").toString();
        spark().sql("SELECT 1 AS label, 1L AS km").write().parquet(days);
        spark().sql("SELECT 1 AS label, 1.5D AS km").write().mode("append").parquet(days);

        assertThatThrownBy(() -> read(days, DataOptions.DEFAULTS))
                .hasMessageContainingAll("one column two types", "BIGINT", "DOUBLE");
    }

    @Test
    void severalParquetFilesKeepTheOrderOfTheirNames() throws IOException {
        // Spark itself would read the second, which is larger, first.
        spark().range(0, 3)
                .union(spark().range(3, 900))
                .selectExpr("id + 0.5 as label", "array(id, 1) as pair")
                .write()
                .parquet(folder.resolve("p").toString());
        assertThat(trainingRows(folder + "/p", DataOptions.DEFAULTS))
                .isEqualTo(IntStream.range(0, 900)
                        .mapToObj(i -> "[" + i + ".0, 1.0] " + i + ".5")
                        .toList());
    }

    @Test
    void scoringMatchesNamesAndPassesOtherColumnsThrough() throws IOException {
        ColumnEncoding encoding = fit(file("t.csv", CLEAN));
        String input = file("s.csv", "zip;Open;day;City;unit.price\n00123;true;31.01.2024;Lima;1,5\n");
        Row row = read(input, encoding).withFeatures(encoding).first();

        assertThat(row.schema().fieldNames())
                .containsExactly("zip", "Open", "day", "City", "unit.price", Table.FEATURES);
        assertThat(List.of(row.get(0), row.get(4))).containsExactly("00123", "1,5");
        assertThat(features(row)).containsExactly(1.5, 0, 3, 19_753, 31, 3, 1);
        assertThat(warnings).singleElement().asString().contains("1 cell", "unseen", "'Lima'");
        assertThatThrownBy(() -> read(input, encoding).labelled(encoding)).hasMessageContaining("no label column");
        assertThatThrownBy(() -> read(file("m.csv", "day,open,unit.price\n,,1\n"), encoding))
                .hasMessageContainingAll("m.csv", "needs the column 'city'");
        assertThatThrownBy(() -> read(file("c.csv", CLEAN.replace("no,,", "maybe,,")), encoding)
                        .labelled(encoding))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("line 4", "'maybe'", "run `train`");

        String open = file("d.csv", "open,day,city,unit.price\ntrue,01/02/2024,Oslo,1\n");
        assertThatThrownBy(() -> read(open, encoding).withFeatures(encoding))
                .hasMessageContainingAll("line 2", "dateFormat");
        Table told = Table.read(
                spark(),
                open,
                options(Map.of("date-format", "day-first")),
                encoding,
                warning -> warnings.add(warning.toString()));
        assertThat(features(told.withFeatures(encoding).first())[3]).isEqualTo(19_754);
    }

    @Test
    void aModelRemembersThePositionsOfAFileWithNoHeader() throws IOException {
        String input = file("digits.tra", " 47, a,100\n  0, b, 89\n\n");
        ColumnEncoding encoding = read(input, options(Map.of("format", "csv", "no-header", "", "label", "2")))
                .fitEncoding();
        for (String text : List.of("5, a, 6\n", "5, 6\n", "column3,column1\n6,5\n")) {
            assertThat(features(read(file("s.csv", text), encoding)
                            .withFeatures(encoding)
                            .first()))
                    .containsExactly(5, 6);
        }
        assertThatThrownBy(() -> read(file("s.csv", "1,2,3,4\n"), encoding)).hasMessageContaining("4 columns");
    }

    @Test
    void aModelRemembersTheBaseAndWidthOfALibsvmFile() throws IOException {
        String oneBased = file("one.libsvm", "+1 1:0.5 3:2\n-1 2:1 \n");
        String zeroBased = file("zero.libsvm", "+1 0:0.5 2:2\n-1 1:1\n");
        assertThat(trainingRows(oneBased, DataOptions.DEFAULTS))
                .containsExactly("[0.5, 0.0, 2.0] 1.0", "[0.0, 1.0, 0.0] 0.0");
        ColumnEncoding zero = ColumnEncoding.fromJson(fit(zeroBased).toJson());
        assertThat(features(read(file("s.libsvm", "1 1:4\n"), zero)
                        .withFeatures(zero)
                        .first()))
                .containsExactly(0, 4, 0);
        assertThatThrownBy(() -> read(oneBased, zero)).hasMessageContaining("subtract 1");
        assertThatThrownBy(() -> read(zeroBased, fit(oneBased))).hasMessageContaining("add 1");
        assertThatThrownBy(() -> fit(file("w.libsvm", "1 2147483647:1\n"))).hasMessageContaining("20,000 features");
        assertThatThrownBy(() -> fit(file("b.libsvm", "1 1:1\n\n1 x\n"))).hasMessageContaining("line 3: 'x'");
    }

    @Test
    void aGzippedFileIsReadInParallelAndInOrder() throws IOException {
        int count = 30_000;
        Path path = folder.resolve("t.csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(path))) {
            String rows = lines(count, i -> i + ".5," + Math.sin(i) + ",w" + i % (i % 2 == 0 ? 10 : 6_000));
            out.write(("label,x,word\n" + rows).getBytes(StandardCharsets.UTF_8));
        }
        Table table = read(path.toString(), DataOptions.DEFAULTS);
        ColumnEncoding encoding = table.fitEncoding();
        Dataset<Row> rows = table.labelled(encoding).frame();

        assertThat(rows.rdd().getNumPartitions()).isEqualTo(2);
        assertThat(rows.select(col(Table.LABEL)).collectAsList().stream()
                        .mapToDouble(row -> row.getDouble(0))
                        .toArray())
                .isEqualTo(IntStream.range(0, count).mapToDouble(i -> i + 0.5).toArray());
        assertThat(encoding.schema().features().get(1).categories())
                .hasSize(3_005)
                .contains("w0", "w8", "w5999")
                .doesNotContain("(other)");

        Files.write(path, Arrays.copyOf(Files.readAllBytes(path), 200_000));
        assertThatThrownBy(() -> fit(path.toString())).hasMessageContainingAll("t.csv.gz", "cannot be read");
    }

    @Test
    void mistakesGetOneLineWithTheRemedy() throws IOException {
        String csv = file("t.csv", CLEAN);
        String wide = file("w.csv", "label" + lines(20_001, i -> ",x" + i).replace("\n", ""));
        Map<Runnable, String> mistakes = Map.of(
                () -> fit(folder + "/none.csv"), "there is no file",
                () -> fit("table:none"), "no table 'none'",
                () -> fit(wide), "limit is 20,000 features",
                () -> read(csv, options(Map.of("label", "price"))), "no column 'price'; give labelCol one of 'label'",
                () -> read(csv, options(Map.of("weight", "label"))), "both labelCol and weightCol",
                () -> read(csv, options(Map.of("format", "parquet"))), "cannot be read",
                () -> read(csv, options(Map.of("format", "jsonl"))), "line 1",
                () -> read(csv, options(Map.of("encoding", "klingon"))), "--encoding 'klingon'",
                () -> read(csv, options(Map.of("date-format", "{"))), "dateFormat '{'");
        mistakes.forEach((mistake, message) -> assertThatThrownBy(mistake::run)
                .as(message)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n"));
        assertThatThrownBy(() -> fit(file("heart_scale", "1 1:1\n"))).hasMessageContaining("give --format");
    }
}
