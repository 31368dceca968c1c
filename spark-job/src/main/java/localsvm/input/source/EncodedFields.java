package localsvm.input.source;

import java.util.List;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.data.FeatureSchema.Feature;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** The columns that encoding adds, with the metadata from which estimators learn what they hold. */
public final class EncodedFields {
    private static final String RAW_LABEL_KEY = "localsvm.rawLabel";

    private EncodedFields() {}

    public static StructField features(String name, ColumnEncoding encoding) {
        Attribute[] attributes = encoding.schema().features().stream()
                .map(EncodedFields::attribute)
                .toArray(Attribute[]::new);
        Metadata metadata = new MetadataBuilder()
                .withMetadata(new AttributeGroup(name, attributes).toMetadata())
                .putString(ColumnEncoding.METADATA_KEY, encoding.toJson())
                .build();
        return new StructField(name, SQLDataTypes.VectorType(), true, metadata);
    }

    public static StructField label(String name, ColumnEncoding encoding) {
        return label(name, encoding.labelName(), encoding.classes());
    }

    /** An encoded label, which has no classes in a regression. */
    public static StructField label(String name, String source, List<String> classes) {
        Metadata metadata = new MetadataBuilder()
                .withMetadata(attribute(new Feature(name, classes)).toMetadata())
                .putString(RAW_LABEL_KEY, source)
                .build();
        return new StructField(name, DataTypes.DoubleType, true, metadata);
    }

    /** The column that an encoded label came from, or null for any other field. */
    public static @Nullable String sourceOf(StructField label) {
        return label.metadata().contains(RAW_LABEL_KEY) ? label.metadata().getString(RAW_LABEL_KEY) : null;
    }

    private static Attribute attribute(Feature feature) {
        // Spark refuses an attribute with an empty name.
        String name = feature.name().isEmpty() ? "(unnamed)" : feature.name();
        return feature.categorical()
                ? NominalAttribute.defaultAttr()
                        .withName(name)
                        .withValues(feature.categories().toArray(new String[0]))
                : NumericAttribute.defaultAttr().withName(name);
    }
}
