package localsvm.ml;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;

/** The params of {@link ColumnEncoder} and its model. A Param is equal by its parent's uid and its name. */
public interface ColumnEncoderParams extends Params {
    default StringArrayParam inputCols() {
        return new StringArrayParam(
                this, "inputCols", "the columns to learn from; if empty, all but the label and identifiers");
    }

    default StringArrayParam ignoreCols() {
        return new StringArrayParam(this, "ignoreCols", "columns to leave out");
    }

    default StringArrayParam categoricalCols() {
        return new StringArrayParam(this, "categoricalCols", "columns to read as categories even if they hold numbers");
    }

    default Param<String> labelCol() {
        return SettingParams.text(this, "labelCol", "the column to predict, of any type");
    }

    default Param<String> weightCol() {
        return SettingParams.text(this, "weightCol", "the column of row weights, which is no feature; empty for none");
    }

    default Param<String> idCol() {
        return SettingParams.text(this, "idCol", "the column that names each row, which is no feature; empty for none");
    }

    default Param<String> groupCol() {
        return SettingParams.text(
                this, "groupCol", "the column whose rows of one value are held out together; empty for none");
    }

    default Param<String> timeCol() {
        return SettingParams.text(
                this, "timeCol", "the column by which held-out rows are the later ones; empty for none");
    }

    default Param<String> exposureCol() {
        return SettingParams.text(this, "exposureCol", "the column over which the label is a total; empty for none");
    }

    default Param<String> task() {
        return SettingParams.text(this, "task", "classification, regression, or auto to tell from the label");
    }

    default Param<String> dateFormat() {
        return SettingParams.text(
                this, "dateFormat", "day-first, month-first or a pattern, for dates in text; empty to tell from them");
    }

    default Param<String> featuresCol() {
        return SettingParams.text(this, "featuresCol", "the output column of feature vectors");
    }

    default Param<String> indexedLabelCol() {
        return SettingParams.text(
                this, "indexedLabelCol", "the output column of the label as a double: its class's index, or its value");
    }

    default String[] getInputCols() {
        return getOrDefault(inputCols()).clone();
    }

    default String[] getIgnoreCols() {
        return getOrDefault(ignoreCols()).clone();
    }

    default String[] getCategoricalCols() {
        return getOrDefault(categoricalCols()).clone();
    }

    default String getLabelCol() {
        return getOrDefault(labelCol());
    }

    default String getWeightCol() {
        return getOrDefault(weightCol());
    }

    default String getIdCol() {
        return getOrDefault(idCol());
    }

    default String getGroupCol() {
        return getOrDefault(groupCol());
    }

    default String getTimeCol() {
        return getOrDefault(timeCol());
    }

    default String getExposureCol() {
        return getOrDefault(exposureCol());
    }

    default String getTask() {
        return getOrDefault(task());
    }

    default String getDateFormat() {
        return getOrDefault(dateFormat());
    }

    default String getFeaturesCol() {
        return getOrDefault(featuresCol());
    }

    default String getIndexedLabelCol() {
        return getOrDefault(indexedLabelCol());
    }
}
