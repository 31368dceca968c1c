package localsvm.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import localsvm.input.source.DataFile;
import localsvm.output.Output;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every destination is tried before the work starts. */
class DestinationsTest extends CommandSuite {
    /** A disk on which tasks see another folder than the driver does. */
    public static final class UnsharedDisk extends RawLocalFileSystem {
        @Override
        public URI getUri() {
            return URI.create("unshared:///");
        }

        @Override
        public File pathToFile(org.apache.hadoop.fs.Path path) {
            String local = path.toUri().getPath();
            return new File(TaskContext.get() == null ? local : local.replace("/driver", "/executor"));
        }

        @Override
        public FileStatus getFileStatus(org.apache.hadoop.fs.Path path) throws IOException {
            File file = pathToFile(path);
            if (!file.exists()) {
                throw new FileNotFoundException(path.toString());
            }
            return new FileStatus(file.length(), file.isDirectory(), 1, 1 << 25, 0, path);
        }
    }

    /** A catalog that cannot rename. */
    public static final class NoRename extends JDBCTableCatalog {
        @Override
        public void renameTable(Identifier from, Identifier to) {
            throw new UnsupportedOperationException("no rename");
        }
    }

    @Override
    public SparkConf conf() {
        return super.conf().set("spark.hadoop.fs.unshared.impl", UnsharedDisk.class.getName());
    }

    @BeforeEach
    void writeRows() throws IOException {
        write("t.csv", csv("x,label", 30, i -> x(i) + "," + surface(i)));
    }

    @Test
    void aColonIsPartOfAName() throws IOException {
        for (int time = 0; time < 2; time++) {
            run(
                    "train --overwrite --input @t.csv --model @run-2026-01-01T10:00 --metrics @at-10:00.json --checkpoint @c-10:00"
                            + QUICK);
            run("predict --overwrite --input @t.csv --model @run-2026-01-01T10:00 --output @10:00/p-10:00.csv");
            run("predict --overwrite --input @t.csv --model @run-2026-01-01T10:00 --output @10:00/p-10:00");
        }
        assertThat(table("10:00/p-10:00.csv")).hasSize(30);
        assertThat(DataFile.path("run-10:00").toUri().getScheme()).isNull();
    }

    @Test
    void whatCannotBeWrittenIsRefusedBeforeAnyInputIsRead() {
        String tooLong = "@" + "n".repeat(300);
        refused("train --input @absent.csv --model " + tooLong, "cannot be written");
        refused("train --input @absent.csv --model @m --metrics " + tooLong, "cannot be written");
        refused("train --input @absent.csv --model @m --checkpoint " + tooLong, "cannot be written");
        refused("predict --input @absent.csv --model @m --output " + tooLong + ".csv", "cannot be written");
        refused("report --model @m --output " + tooLong, "cannot be written");
        refused("predict --input @absent.csv --model @m --output table:absent.scores", "cannot be written");
        refused("predict --input @absent.csv --model @m --output @d --output-format delta", "io.delta");
        assertThat(folder.toFile().list()).containsExactly("t.csv");
    }

    @Test
    void aTableThatWillNotLastOrWillMoveGetsAWarning() throws IOException {
        write("t.csv", classes(100));
        run("train --input @t.csv --model @m" + QUICK);
        String predict = "predict --input @t.csv --model @m --overwrite --output table:";
        spark().range(3).write().option("path", path("outside")).saveAsTable("outside");
        spark().sql("CREATE DATABASE left_over LOCATION '" + path("warehouse") + "'");
        Files.createDirectories(folder.resolve("warehouse/scores/part"));
        try {
            assertThat(run(predict + "outside").err()).contains("external table 'outside' becomes a managed one");
            assertThat(run(predict + "outside").err()).doesNotContain("external");
            assertThat(run(predict + "left_over.fresh").err()).contains("ends with this Spark session");
            refused(predict + "left_over.scores", "its folder", "remove that");
            assertThat(folder.resolve("warehouse/scores/part")).exists();
        } finally {
            spark().sql("DROP TABLE outside");
            spark().sql("DROP DATABASE left_over CASCADE");
        }
    }

    @Test
    void aDiskThatTheExecutorsDoNotShareIsRefused() throws IOException {
        String disk = "unshared://" + Files.createDirectories(folder.resolve("driver"));
        refused("predict --input @t.csv --model @m --output " + disk + "/p.csv", "do not see the same files");
        // An executor that the first check did not reach is found out afterwards.
        assertThatThrownBy(() -> Output.write(spark().range(9).toDF(), disk + "/p.csv", null, false))
                .hasMessageContaining("do not see the same files");
        assertThat(folder.resolve("driver")).isEmptyDirectory();
    }

    @Test
    @Tag("slow")
    void aCatalogNeedsNoRename() {
        System.setProperty("derby.stream.error.file", path("derby.log"));
        spark().conf().set("spark.sql.catalog.plain", NoRename.class.getName());
        spark().conf().set("spark.sql.catalog.plain.url", "jdbc:derby:memory:plain;create=true");
        Output.write(spark().range(5).toDF("ID"), "table:plain.APP.SCORES", null, false);
        Output.write(spark().table("plain.APP.SCORES").where("ID < 2"), "table:plain.APP.SCORES", null, true);
        assertThat(spark().table("plain.APP.SCORES").count()).isEqualTo(2);
        assertThat(spark().sql("SHOW TABLES IN plain.APP").count()).isEqualTo(1);
    }
}
