package localsvm.engine.rows;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** A DataFrame, and which of its columns hold the features, the label, the row weight and the id. */
public record Examples(
        Dataset<Row> frame,
        String features,
        @Nullable String label,
        @Nullable String weight,
        @Nullable String id) {
    /** The positions in {@link #rows}. */
    public static final int FEATURES = 0;

    public static final int LABEL = 1;
    public static final int WEIGHT = 2;
    static final int ID = 3;

    public SparkSession spark() {
        return frame.sparkSession();
    }

    public static Column column(String name) {
        return functions.col("`" + name.replace("`", "``") + "`");
    }

    /** Features, label, weight and id; a missing label column reads as 0, a weight as 1, and an id as null. */
    public JavaRDD<Row> rows() {
        if (!field(features, "featuresCol").dataType().equals(SQLDataTypes.VectorType())) {
            throw new BadInputException("The column '" + features
                    + "' does not hold vectors. Build it with ColumnEncoder or VectorAssembler.");
        }
        if (frame.isStreaming()) {
            throw new BadInputException("This needs a batch DataFrame, and was given a stream. Use foreachBatch.");
        }
        Column ids =
                id == null ? functions.lit(null) : column(field(id, "idCol").name());
        return frame.select(
                        column(features),
                        number(label, "labelCol", 0),
                        number(weight, "weightCol", 1),
                        ids.cast(DataTypes.StringType))
                .javaRDD();
    }

    private Column number(@Nullable String name, String param, double otherwise) {
        if (name == null) {
            return functions.lit(otherwise);
        }
        if (!(field(name, param).dataType() instanceof NumericType)) {
            throw new BadInputException(
                    "The column '" + name + "' is not numeric. Encode it with ColumnEncoder, or set " + param + ".");
        }
        return column(name).cast(DataTypes.DoubleType);
    }

    private StructField field(String name, String param) {
        return Arrays.stream(frame.schema().fields())
                .filter(field -> field.name().equalsIgnoreCase(name))
                .min(Comparator.comparing(field -> !field.name().equals(name)))
                .orElseThrow(() -> new BadInputException("There is no column '" + name + "' among "
                        + String.join(", ", frame.columns()) + ". Set " + param + "."));
    }

    /** The column encoding that made the features, as JSON. */
    @Nullable
    public String columns() {
        Metadata metadata = field(features, "featuresCol").metadata();
        return metadata.contains(ColumnEncoding.METADATA_KEY) ? metadata.getString(ColumnEncoding.METADATA_KEY) : null;
    }

    /** The number of classes that the label's metadata declares, or 0. */
    public int declaredClasses() {
        if (label != null
                && field(label, "labelCol").dataType() instanceof NumericType
                && Attribute.fromStructField(field(label, "labelCol")) instanceof NominalAttribute nominal) {
            return categories(nominal).size();
        }
        return 0;
    }

    /** From the metadata where it says, and otherwise from the first vector. */
    public FeatureSchema schema(JavaRDD<Row> rows) {
        String columns = columns();
        if (columns != null) {
            return ColumnEncoding.fromJson(columns).schema();
        }
        AttributeGroup group = AttributeGroup.fromStructField(field(features, "featuresCol"));
        int width = group.size();
        if (width < 0) {
            List<Integer> first = rows.filter(row -> !row.isNullAt(FEATURES))
                    .map(row -> row.<Vector>getAs(FEATURES).size())
                    .take(1);
            width = first.isEmpty() ? 1 : first.get(0);
        }
        ColumnEncoding.checkWidth(width);
        if (width == 0) {
            throw new BadInputException("The vectors in '" + features + "' are empty. Give at least one feature.");
        }
        List<FeatureSchema.Feature> plain = FeatureSchema.numeric(width).features();
        if (group.attributes().isEmpty()) {
            return new FeatureSchema(plain);
        }
        return new FeatureSchema(IntStream.range(0, width)
                .mapToObj(j -> feature(group.getAttr(j), plain.get(j).name()))
                .toList());
    }

    private static FeatureSchema.Feature feature(Attribute attribute, String fallbackName) {
        String name = attribute.name().isDefined() ? attribute.name().get() : fallbackName;
        boolean ordered = attribute instanceof NominalAttribute nominal
                && nominal.isOrdinal().contains(true);
        List<String> categories =
                attribute instanceof NominalAttribute nominal && !ordered ? categories(nominal) : List.of();
        if (categories.size() > FeatureSchema.MAX_CATEGORIES) {
            throw new BadInputException("The feature '" + name + "' has " + categories.size()
                    + " categories, and the limit is " + FeatureSchema.MAX_CATEGORIES
                    + ". Encode it with ColumnEncoder, which keeps the most frequent.");
        }
        return new FeatureSchema.Feature(name, categories);
    }

    private static List<String> categories(NominalAttribute nominal) {
        if (nominal.values().isDefined()) {
            return List.of(nominal.values().get());
        }
        int count = nominal.getNumValues().isDefined()
                ? (Integer) nominal.getNumValues().get()
                : 0;
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }
}
