package localsvm.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import localsvm.core.columns.ColumnEncoding;
import localsvm.input.InputSuite;
import localsvm.input.Table;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

class OutputTest extends InputSuite {
    private Dataset<Row> numbers(int count) {
        return spark().range(0, count, 1, 3).toDF();
    }

    @Test
    void csvIsOneFileInRowOrder() {
        Path output = folder.resolve("new/out.csv");
        Output.write(numbers(100), output.toString(), null, false);
        assertThat(output).hasContent("id\n" + lines(100, Integer::toString));
        assertThat(output.getParent().toFile().list()).containsExactly("out.csv");
    }

    @Test
    void formulasStayTextAndNegativeNumbersStayNumbers() {
        List<Row> rows = List.of(
                RowFactory.create("=1+1", -2.5, List.of(1, 2)),
                RowFactory.create("@SUM(A1)", null, null),
                RowFactory.create("-2+3", 0.0, null),
                RowFactory.create("-7", 1.0, null),
                RowFactory.create(" say \"hi\",\nthen", 1.0, null));
        Path output = folder.resolve("out.csv");
        Output.write(
                spark().createDataFrame(rows, StructType.fromDDL("`=a` string, b double, c array<int>")),
                output.toString(),
                null,
                false);
        assertThat(output).hasContent("""
                '=a,b,c
                '=1+1,-2.5,"[1,2]"
                '@SUM(A1),,
                '-2+3,0.0,
                -7,1.0,
                " say ""hi"",
                then",1.0,
                """);
    }

    @Test
    void nothingIsReplacedUnaskedOrLostInAFailure() throws IOException {
        String output = file("out.csv", "old\n");
        assertThatThrownBy(() -> Output.checkFree(spark(), output, null, false)).hasMessageContaining("--overwrite");
        assertThatThrownBy(() -> Output.write(numbers(9).selectExpr("assert_true(id < 8, 'late')"), output, null, true))
                .hasStackTraceContaining("late");
        assertThat(Path.of(output)).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out.csv");

        assertThatThrownBy(() -> Output.write(numbers(1), folder.toString(), null, true))
                .hasMessageContaining("never replaced");
        Output.write(numbers(1), output, null, true);
        assertThat(Path.of(output)).hasContent("id\n0");
    }

    @Test
    void aParquetFolderOrTableCanReplaceItsOwnSource() {
        String parquet = folder.resolve("out").toString();
        Output.write(numbers(5), parquet, null, false);
        Output.write(spark().read().parquet(parquet).filter("id < 3"), parquet, null, true);
        assertThat(spark().read().parquet(parquet).count()).isEqualTo(3);
        assertThat(folder.toFile().list()).containsExactly("out");

        spark().sql("CREATE DATABASE results LOCATION '" + folder.resolve("db") + "'");
        Output.write(numbers(5), "table:results.scores", null, false);
        assertThatThrownBy(() -> Output.checkFree(spark(), "table:results.scores", null, false))
                .hasMessageContaining("--overwrite");
        Output.write(spark().table("results.scores").filter("id < 2"), "table:results.scores", null, true);
        assertThat(spark().table("results.scores").count()).isEqualTo(2);
        assertThat(folder.resolve("db").toFile().list()).containsExactly("scores");
    }

    @Test
    void aWideTablePassesThroughCsvAndParquetUnchanged() throws IOException {
        String text = "label" + lines(300, column -> ",x." + column).replace("\n", "") + "\n"
                + lines(
                        3,
                        row -> row + lines(300, column -> ",00" + row * column).replace("\n", ""));
        String input = file("wide.csv", text);
        ColumnEncoding encoding = fit(input);
        try {
            for (String output : List.of(folder + "/parquet", folder + "/out.csv")) {
                Output.write(read(input, encoding).withFeatures(encoding).drop(Table.FEATURES), output, null, false);
                input = output;
            }
        } finally {
            spark().conf().unset("spark.sql.codegen.factoryMode");
        }
        assertThat(folder.resolve("out.csv")).hasContent(text);
    }
}
