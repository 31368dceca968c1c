package localsvm.ml;

import java.util.Arrays;
import localsvm.core.data.BadInputException;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** What {@link ColumnEncoder} and its model share besides their params. */
final class ColumnEncoderStages {
    static final String AUTO = "auto";
    static final String INDEXED_LABEL = "indexedLabel";

    private ColumnEncoderStages() {}

    static void setDefaults(ColumnEncoderParams stage) {
        stage.setDefault(stage.inputCols(), new String[0]);
        stage.setDefault(stage.ignoreCols(), new String[0]);
        stage.setDefault(stage.categoricalCols(), new String[0]);
        stage.setDefault(stage.labelCol(), "label");
        stage.setDefault(stage.weightCol(), "");
        stage.setDefault(stage.idCol(), "");
        stage.setDefault(stage.exposureCol(), "");
        stage.setDefault(stage.groupCol(), "");
        stage.setDefault(stage.timeCol(), "");
        stage.setDefault(stage.task(), AUTO);
        stage.setDefault(stage.dateFormat(), "");
        stage.setDefault(stage.featuresCol(), "features");
        stage.setDefault(stage.indexedLabelCol(), INDEXED_LABEL);
    }

    /** The schema with an output column, which must not take the place of one of the user's. */
    static StructType add(StructType schema, StructField output, String param) {
        if (Arrays.stream(schema.fieldNames()).anyMatch(output.name()::equalsIgnoreCase)) {
            throw new BadInputException(
                    "the data has a column '" + output.name() + "' already; set " + param + " to another name");
        }
        return schema.add(output);
    }
}
