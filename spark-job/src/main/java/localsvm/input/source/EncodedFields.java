package localsvm.input.source;

import java.util.List;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.data.FeatureSchema.Feature;
import localsvm.core.data.TaskType;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;

/** The columns that encoding adds, with the metadata from which estimators learn what they hold. */
public final class EncodedFields {
    /** The key under which an encoded label's metadata names the column that it came from. */
    public static final String RAW_LABEL_KEY = "localsvm.rawLabel";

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
        Attribute attribute = attribute(
                new Feature(name, encoding.task() == TaskType.CLASSIFICATION ? encoding.classes() : List.of()));
        Metadata metadata = new MetadataBuilder()
                .withMetadata(attribute.toMetadata())
                .putString(RAW_LABEL_KEY, encoding.labelName())
                .build();
        return new StructField(name, DataTypes.DoubleType, true, metadata);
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
