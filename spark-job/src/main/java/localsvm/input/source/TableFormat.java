package localsvm.input.source;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import localsvm.core.data.BadInputException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Formats whose folder holds files of older versions too, so that only their own library can read it. */
public enum TableFormat {
    DELTA("io.delta:delta-spark", "io.delta.sql.DeltaSparkSessionExtension"),
    ICEBERG("org.apache.iceberg:iceberg-spark-runtime", "org.apache.iceberg.spark.SparkCatalog");

    private final String jars;
    private final String knownClass;

    TableFormat(String jars, String knownClass) {
        this.jars = jars;
        this.knownClass = knownClass;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<TableFormat> named(@Nullable String key) {
        return Arrays.stream(values())
                .filter(format -> format.key().equalsIgnoreCase(key))
                .findFirst();
    }

    /** The format of the table that a folder is, if it is one. */
    public static Optional<TableFormat> of(FileSystem system, Path folder) throws IOException {
        if (isFolder(system, new Path(folder, "_delta_log"))) {
            return Optional.of(DELTA);
        }
        Path metadata = new Path(folder, "metadata");
        return isFolder(system, metadata)
                        && system.listStatus(metadata, file -> file.getName().contains(".metadata.json")).length > 0
                ? Optional.of(ICEBERG)
                : Optional.empty();
    }

    private static boolean isFolder(FileSystem system, Path path) throws IOException {
        return system.exists(path) && system.getFileStatus(path).isDirectory();
    }

    public boolean installed() {
        return Thread.currentThread().getContextClassLoader().getResource(knownClass.replace('.', '/') + ".class")
                != null;
    }

    public void require(String location) {
        if (!installed()) {
            throw new BadInputException(location + " is a" + (this == DELTA ? " Delta" : "n Iceberg")
                    + " table, and Spark lacks the jars for that; add " + jars
                    + ", in the build for your Spark, with spark-submit's --packages");
        }
    }

    /** Iceberg reaches a path through a default catalog, which would otherwise ask a Hive metastore. */
    public void prepareForPath(SparkSession spark, String path) {
        if (this == ICEBERG) {
            folderCatalog(spark, "default_iceberg", path);
        }
    }

    /** Creates or replaces the table at a path, in one commit. */
    public void write(Dataset<Row> rows, Path folder, boolean replacing) {
        SparkSession spark = rows.sparkSession();
        if (this == DELTA) {
            rows.write()
                    .format(key())
                    .mode(replacing ? SaveMode.Overwrite : SaveMode.ErrorIfExists)
                    .option("overwriteSchema", true)
                    .save(folder.toString());
            return;
        }
        prepareForPath(spark, folder.toString());
        if (replacing) {
            // This fails for the folder of a table that another catalog keeps, and would not see the commit.
            spark.read().format(key()).load(folder.toString());
        }
        // Iceberg creates a table only by name, so the parent folder serves as a catalog.
        String parent = folder.getParent().toString();
        String catalog = "localsvm_"
                + UUID.nameUUIDFromBytes(parent.getBytes(StandardCharsets.UTF_8))
                        .toString()
                        .replace('-', '_');
        folderCatalog(spark, catalog, parent);
        rows.writeTo(catalog + ".`" + folder.getName().replace("`", "``") + "`")
                .using(key())
                .createOrReplace();
    }

    private void folderCatalog(SparkSession spark, String name, String warehouse) {
        String catalog = "spark.sql.catalog." + name;
        if (spark.conf().getOption(catalog).isEmpty()) {
            spark.conf().set(catalog, knownClass);
            spark.conf().set(catalog + ".type", "hadoop");
            spark.conf().set(catalog + ".warehouse", warehouse);
            spark.conf().set(catalog + ".cache-enabled", false);
        }
    }

    /** Gives a new session what Delta needs, if its jars are there and the user has set nothing else. */
    public static void configure(SparkConf conf) {
        if (DELTA.installed()) {
            conf.setIfMissing("spark.sql.extensions", DELTA.knownClass)
                    .setIfMissing("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
        }
    }
}
