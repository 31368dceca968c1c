package localsvm.ml;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import localsvm.core.data.BadInputException;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** What {@link ColumnEncoder} and its model share besides their params. */
final class ColumnEncoderStages {
    static final String AUTO = "auto";

    private static final Pattern FLAG = Pattern.compile(", give --decimal|, or check --separator|--[a-z-]+");
    private static final Map<String, String> PARAMS = Map.of(
            "--features", "inputCols",
            "--ignore", "ignoreCols",
            "--categorical", "categoricalCols",
            "--label", "labelCol",
            "--weight", "weightCol",
            "--id", "idCol",
            "--task", "task",
            "--date-format", "dateFormat",
            ", give --decimal", "",
            ", or check --separator", "");

    private ColumnEncoderStages() {}

    static void setDefaults(ColumnEncoderParams stage) {
        stage.setDefault(stage.inputCols(), new String[0]);
        stage.setDefault(stage.ignoreCols(), new String[0]);
        stage.setDefault(stage.categoricalCols(), new String[0]);
        stage.setDefault(stage.labelCol(), "label");
        stage.setDefault(stage.weightCol(), "");
        stage.setDefault(stage.idCol(), "");
        stage.setDefault(stage.task(), AUTO);
        stage.setDefault(stage.dateFormat(), "");
        stage.setDefault(stage.featuresCol(), "features");
        stage.setDefault(stage.indexedLabelCol(), "indexedLabel");
    }

    /** The schema with an output column, which must not take the place of one of the user's. */
    static StructType add(StructType schema, StructField output, String param) {
        if (Arrays.stream(schema.fieldNames()).anyMatch(output.name()::equalsIgnoreCase)) {
            throw new BadInputException(
                    "the data has a column '" + output.name() + "' already; set " + param + " to another name");
        }
        return schema.add(output);
    }

    /** A message of the command line's, with params in place of its flags. */
    static String reword(String message) {
        return FLAG.matcher(message).replaceAll(flag -> PARAMS.getOrDefault(flag.group(), flag.group()));
    }

    static <T> T rewording(Supplier<T> work) {
        try {
            return work.get();
        } catch (BadInputException e) {
            throw new BadInputException(reword(String.valueOf(e.getMessage())));
        }
    }
}
