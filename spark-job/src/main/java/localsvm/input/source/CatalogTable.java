package localsvm.input.source;

import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import localsvm.core.columns.Cells;
import localsvm.core.data.BadInputException;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.jspecify.annotations.Nullable;

/** A table in the session's catalog, written {@code table:NAME} in --input and --output. */
public record CatalogTable(String name) {
    private static final String PREFIX = "table:";
    private static final Pattern NAME = Pattern.compile("\\w+(\\.\\w+){0,3}");

    /** The table that {@code location} names, or null when it is a path. */
    public static @Nullable CatalogTable named(String location) {
        if (!location.startsWith(PREFIX)) {
            return null;
        }
        String name = location.substring(PREFIX.length());
        if (!NAME.matcher(name).matches()) {
            throw new BadInputException(Cells.show(name)
                    + " is not a table name; write table:NAME or table:DATABASE.NAME, in letters, digits and _");
        }
        return new CatalogTable(name);
    }

    /** Whether a bare name is that of a table. A mistyped data.csv does not wait for the catalog to start. */
    public static boolean existsAs(SparkSession spark, String name) {
        return NAME.matcher(name).matches()
                && !name.matches("(?i).*\\.(csv|tsv|txt|gz|jsonl?|parquet|orc|libsvm)")
                && new CatalogTable(name).exists(spark);
    }

    public boolean exists(SparkSession spark) {
        try {
            return spark.catalog().tableExists(name);
        } catch (Exception e) {
            // Spark throws this checked exception undeclared, for a name with more parts than its catalog has.
            if (e instanceof AnalysisException) {
                return false;
            }
            throw e;
        }
    }

    public Dataset<Row> read(SparkSession spark) {
        if (!exists(spark)) {
            throw new BadInputException(
                    "the catalog has no table " + Cells.show(name) + "; check the name, and give it as DATABASE.NAME");
        }
        return spark.table(name);
    }

    /** Refuses a name whose database or catalog does not exist. */
    public void checkNamespace(SparkSession spark) {
        String namespace = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        try {
            if (!namespace.isEmpty()) {
                spark.sql("SHOW TABLES IN " + quoted(namespace) + " LIKE 'localsvm'");
            }
        } catch (Exception e) {
            throw new BadInputException(
                    "the table " + Cells.show(name) + " cannot be written (" + Faults.rootMessage(e)
                            + "); create its database, or give another --output",
                    e);
        }
    }

    /** What a user may not expect of {@link #replace}. */
    public Optional<String> warning(SparkSession spark) {
        if (inOwnCatalog(spark)) {
            return Optional.empty();
        }
        if (exists(spark)) {
            return described(spark, "Type").anyMatch("EXTERNAL"::equals)
                            && format(spark).isEmpty()
                    ? Optional.of(
                            "the external table " + Cells.show(name)
                                    + " becomes a managed one in another place, and the files at its old location stay as they are; to replace those, give their folder as --output")
                    : Optional.empty();
        }
        return spark.conf().get("spark.sql.catalogImplementation").equals("in-memory")
                        && spark.catalog().currentCatalog().equals("spark_catalog")
                        && !spark.conf().getAll().contains("spark.sql.catalog.spark_catalog")
                ? Optional.of(
                        "the catalog is in memory, so the table " + Cells.show(name)
                                + " ends with this Spark session; for one that lasts, set spark.sql.catalogImplementation=hive, or give a folder as --output")
                : Optional.empty();
    }

    /** The rows may even come from the table that they replace. Delta and Iceberg replace it in one step, and it keeps its format. */
    public void replace(Dataset<Row> rows, @Nullable TableFormat wanted) {
        SparkSession spark = rows.sparkSession();
        boolean replacing = exists(spark);
        Optional<TableFormat> format =
                Optional.ofNullable(wanted).or(() -> replacing ? format(spark) : Optional.empty());
        if (format.isPresent()) {
            rows.writeTo(quoted(name)).using(format.get().key()).createOrReplace();
        } else if (replacing) {
            replaceThroughCopy(rows);
        } else {
            create(rows);
        }
    }

    /** Such a catalog has a format of its own, and may refuse the session's. */
    private boolean inOwnCatalog(SparkSession spark) {
        String first = name.split("\\.", 2)[0];
        return name.contains(".")
                && !first.equals("spark_catalog")
                && spark.conf().getOption("spark.sql.catalog." + first).isDefined();
    }

    private void create(Dataset<Row> rows) {
        try {
            if (inOwnCatalog(rows.sparkSession())) {
                rows.writeTo(quoted(name)).create();
            } else {
                rows.write().saveAsTable(name);
            }
        } catch (TableAlreadyExistsException e) {
            throw new BadInputException(
                    "the table " + Cells.show(name)
                            + " appeared while its rows were being written; give another --output",
                    e);
        } catch (Exception e) {
            if (Faults.rootMessage(e).contains("[LOCATION_ALREADY_EXISTS]")) {
                throw new BadInputException(
                        "the catalog has no table " + Cells.show(name)
                                + ", but its folder in spark.sql.warehouse.dir exists; remove that, or give another --output",
                        e);
            }
            if (!(e instanceof AnalysisException)) {
                rows.sparkSession().sql("DROP TABLE IF EXISTS " + quoted(name));
            }
            throw e;
        }
    }

    private Optional<TableFormat> format(SparkSession spark) {
        return described(spark, "Provider")
                .flatMap(provider -> TableFormat.named(provider).stream())
                .findFirst();
    }

    private Stream<String> described(SparkSession spark, String key) {
        return spark.sql("DESCRIBE TABLE EXTENDED " + quoted(name)).collectAsList().stream()
                .filter(row -> key.equals(row.get(0)))
                .map(row -> row.getString(1));
    }

    /** Writes under another name first. That is renamed, or copied where the catalog cannot rename. */
    private void replaceThroughCopy(Dataset<Row> rows) {
        SparkSession spark = rows.sparkSession();
        String unique = UUID.randomUUID().toString().substring(0, 8);
        CatalogTable staged = new CatalogTable(name + "_new_" + unique);
        String old = name + "_old_" + unique;
        staged.create(rows);
        try {
            rename(spark, name, old);
        } catch (Exception cannotRename) {
            copyFrom(spark, staged.name);
            return;
        }
        try {
            rename(spark, staged.name, name);
        } catch (Exception e) {
            rename(spark, old, name);
            spark.sql("DROP TABLE IF EXISTS " + quoted(staged.name));
            throw e;
        }
        spark.sql("DROP TABLE IF EXISTS " + quoted(old));
    }

    private void copyFrom(SparkSession spark, String staged) {
        try {
            if (inOwnCatalog(spark)) {
                spark.table(staged).writeTo(quoted(name)).createOrReplace();
            } else {
                spark.table(staged).write().mode(SaveMode.Overwrite).saveAsTable(name);
            }
        } catch (Exception e) {
            throw new BadInputException(
                    "the table " + Cells.show(name) + " could not be replaced (" + Faults.rootMessage(e)
                            + "); the result is whole in " + Cells.show(staged),
                    e);
        }
        spark.sql("DROP TABLE " + quoted(staged));
    }

    private static void rename(SparkSession spark, String from, String to) {
        spark.sql("ALTER TABLE " + quoted(from) + " RENAME TO " + quoted(to));
    }

    private static String quoted(String name) {
        return "`" + name.replace(".", "`.`") + "`";
    }
}
