package localsvm.ml;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DecimalMark;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema;
import localsvm.core.model.ModelHead;
import localsvm.engine.rows.Examples;
import localsvm.input.source.EncodedFields;
import org.apache.spark.sql.types.StructField;

/** Finds columns from another fit of a {@link ColumnEncoder} than the model's, where that numbered things otherwise. */
final class SameEncoder {
    private SameEncoder() {}

    static void checkFeatures(ModelHead head, StructField features) {
        if (head.columns() == null || !features.metadata().contains(ColumnEncoding.METADATA_KEY)) {
            return;
        }
        String theirs = features.metadata().getString(ColumnEncoding.METADATA_KEY);
        if (!theirs.equals(head.columns())
                && !agree(
                        ColumnEncoding.fromJson(theirs).schema(),
                        head.plan().features().schema())) {
            throw mismatch(features, "other features or categories");
        }
    }

    /** A batch may lack the last categories, which changes no number. */
    private static boolean agree(FeatureSchema theirs, FeatureSchema ours) {
        return theirs.width() == ours.width()
                && IntStream.range(0, ours.width()).allMatch(j -> {
                    FeatureSchema.Feature their = theirs.features().get(j);
                    FeatureSchema.Feature our = ours.features().get(j);
                    return their.name().equalsIgnoreCase(our.name())
                            && their.categorical() == our.categorical()
                            && Collections.indexOfSubList(our.categories(), their.categories()) == 0;
                });
    }

    /** Whether a column was encoded from another label than the model's, or with its classes numbered otherwise. */
    static boolean isOtherLabel(ModelHead head, StructField label) {
        ColumnEncoding ours = head.encoding().orElse(null);
        String source = EncodedFields.sourceOf(label);
        if (ours == null || source == null) {
            return false;
        }
        // Format 1 kept the label of the features' encoder, even where it was trained on another's.
        if (head.plan().formatVersion() > 1 && !source.equalsIgnoreCase(ours.labelName())) {
            return true;
        }
        List<String> theirs = Examples.classes(label);
        return !ours.classes().isEmpty()
                && (theirs.isEmpty()
                        || IntStream.range(0, theirs.size())
                                .anyMatch(k -> ours.encodeLabel(theirs.get(k), DecimalMark.PLAIN) != k));
    }

    static BadInputException mismatch(StructField column, String what) {
        return new BadInputException(
                "The column " + Cells.show(column.name())
                        + " comes from a ColumnEncoder with " + what
                        + " than the model was trained on. Give the raw table, or encode it with the encoder of the training rows.");
    }
}
