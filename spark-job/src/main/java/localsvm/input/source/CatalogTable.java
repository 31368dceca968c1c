package localsvm.input.source;

import java.util.UUID;
import java.util.regex.Pattern;
import localsvm.core.columns.Cells;
import localsvm.core.data.BadInputException;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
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

    /** Writes under another name and then renames, so the rows may even come from the table that they replace. */
    public void replace(Dataset<Row> rows) {
        SparkSession spark = rows.sparkSession();
        String unique = UUID.randomUUID().toString().substring(0, 8);
        String staged = name + "_new_" + unique;
        String old = name + "_old_" + unique;
        try {
            rows.write().saveAsTable(staged);
            boolean replacing = exists(spark);
            if (replacing) {
                rename(spark, name, old);
            }
            try {
                rename(spark, staged, name);
            } catch (Exception e) {
                if (replacing) {
                    rename(spark, old, name);
                }
                throw e;
            }
            spark.sql("DROP TABLE IF EXISTS " + quoted(old));
        } finally {
            spark.sql("DROP TABLE IF EXISTS " + quoted(staged));
        }
    }

    private static void rename(SparkSession spark, String from, String to) {
        spark.sql("ALTER TABLE " + quoted(from) + " RENAME TO " + quoted(to));
    }

    private static String quoted(String name) {
        return "`" + name.replace(".", "`.`") + "`";
    }
}
