package localsvm.engine.rows;

import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.columns.AuxiliaryCells;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema;
import localsvm.core.model.Means;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * A DataFrame, and which of its columns hold the features, the label, and such things as the row weight.
 *
 * @param encoded the frame's rows, if they are at hand and their cells need no cast, so that no query has to be planned
 */
public record Examples(
        Dataset<Row> frame,
        String features,
        @Nullable String label,
        Map<Role, String> auxiliary,
        @Nullable JavaRDD<Row> encoded) {
    /** The positions in {@link #rows}. */
    public static final int FEATURES = 0;

    public static final int LABEL = 1;
    public static final int WEIGHT = 2;
    static final int ID = 3;
    static final int GROUP = 4;
    static final int TIME = 5;
    public static final int EXPOSURE = 6;

    public Examples(Dataset<Row> frame, String features, @Nullable String label, Map<Role, String> auxiliary) {
        this(frame, features, label, auxiliary, null);
    }

    public SparkSession spark() {
        return frame.sparkSession();
    }

    public static Column column(String name) {
        return functions.col("`" + name.replace("`", "``") + "`");
    }

    public boolean has(Role role) {
        return auxiliary.containsKey(role);
    }

    public boolean hasLabel() {
        return Arrays.stream(frame.columns()).anyMatch(name -> name.equalsIgnoreCase(label));
    }

    /** The same, without the auxiliary columns that the frame lacks. */
    public Examples withPresentColumns() {
        List<String> present = List.of(frame.columns());
        return new Examples(
                frame,
                features,
                label,
                Role.columns(role -> present.stream().anyMatch(name -> name.equalsIgnoreCase(auxiliary.get(role)))
                        ? auxiliary.get(role)
                        : null),
                encoded);
    }

    /** Features, label, weight, id, group, time and exposure. A missing label column reads as 0, a weight or exposure as 1, and the rest as null. */
    public JavaRDD<Row> rows() {
        if (!field(features, "featuresCol").dataType().equals(SQLDataTypes.VectorType())) {
            throw new BadInputException("The column '" + features
                    + "' does not hold vectors. Build it with ColumnEncoder or VectorAssembler.");
        }
        refuseStream(frame);
        if (encoded != null) {
            return inOrder(encoded);
        }
        return frame.select(
                        column(features),
                        labelColumn(),
                        factor(Role.WEIGHT),
                        text(Role.ID),
                        text(Role.GROUP),
                        time(),
                        exposure())
                .javaRDD();
    }

    public static void refuseStream(Dataset<?> dataset) {
        if (dataset.isStreaming()) {
            throw new BadInputException("This needs a batch DataFrame, and was given a stream. Use foreachBatch.");
        }
    }

    /** What the query in {@link #rows} gives, whose columns after the label are in the order of {@link Role#AUXILIARY}. */
    private JavaRDD<Row> inOrder(JavaRDD<Row> rows) {
        int[] positions = Stream.concat(
                        Stream.of(features, label), Role.AUXILIARY.stream().map(auxiliary::get))
                .mapToInt(name -> name == null ? -1 : frame.schema().fieldIndex(name))
                .toArray();
        return rows.map(row -> {
            @Nullable Object[] cells = {null, 0.0, 1.0, null, null, null, 1.0};
            for (int k = 0; k < cells.length; k++) {
                if (positions[k] >= 0) {
                    cells[k] = row.get(positions[k]);
                }
            }
            return RowFactory.create(cells);
        });
    }

    public Column exposure() {
        return factor(Role.EXPOSURE);
    }

    /** An auxiliary column, or else the label's, under the name that the user gave it. */
    public String nameOf(Role role) {
        String here = Objects.requireNonNull(role == Role.LABEL ? label : auxiliary.get(role));
        String columns = columns();
        if (columns == null || !here.startsWith("__localsvm")) {
            return here;
        }
        ColumnEncoding encoding = ColumnEncoding.fromJson(columns);
        return role == Role.LABEL
                ? encoding.labelName()
                : Objects.requireNonNullElse(
                        encoding.nameOf(role), role.option().param());
    }

    public void refuseBadExposures() {
        long bad = has(Role.EXPOSURE)
                ? frame.select(exposure())
                        .javaRDD()
                        .filter(row -> row.isNullAt(0) || !Means.validExposure(row.getDouble(0)))
                        .count()
                : 0;
        if (bad > 0) {
            throw Means.badExposures(nameOf(Role.EXPOSURE), Cells.count(bad, "row"));
        }
    }

    public boolean wholeLabels() {
        return rows().filter(row -> row.getDouble(LABEL) != Math.rint(row.getDouble(LABEL)))
                        .count()
                == 0;
    }

    /** The same rows in the same order, each with the time of its group's first row. */
    public Examples withTimeOfGroup() {
        String position = "__localsvm_position";
        String first = "__localsvm_first_time";
        Dataset<Row> timed = frame.withColumn(position, functions.monotonically_increasing_id())
                .withColumn(first, functions.min(time()).over(Window.partitionBy(text(Role.GROUP))))
                .orderBy(position);
        return new Examples(
                timed, features, label, Role.columns(role -> role == Role.TIME ? first : auxiliary.get(role)));
    }

    private Column text(Role role) {
        String name = auxiliary.get(role);
        return (name == null
                        ? functions.lit(null)
                        : column(field(name, role.option().param()).name()))
                .cast(DataTypes.StringType);
    }

    /** Dates are days since 1970, as in {@link AuxiliaryCells#time}. */
    private Column time() {
        String name = auxiliary.get(Role.TIME);
        if (name == null) {
            return functions.lit(null).cast(DataTypes.DoubleType);
        }
        return field(name, "timeCol").dataType() instanceof NumericType
                ? column(name).cast(DataTypes.DoubleType)
                : functions
                        .try_to_timestamp(text(Role.TIME))
                        .cast(DataTypes.DoubleType)
                        .divide(Duration.ofDays(1).toSeconds());
    }

    private Column labelColumn() {
        if (label == null) {
            return functions.lit(0.0);
        }
        if (!(field(label, "labelCol").dataType() instanceof NumericType)) {
            throw new BadInputException(
                    "The column '" + label + "' is not numeric. Encode it with ColumnEncoder, or set labelCol.");
        }
        return column(label).cast(DataTypes.DoubleType);
    }

    /** A weight or an exposure. Text is read as the command line reads it. */
    private Column factor(Role role) {
        String name = auxiliary.get(role);
        if (name == null) {
            return functions.lit(1.0);
        }
        if (field(name, role.option().param()).dataType() instanceof NumericType) {
            return column(name).cast(DataTypes.DoubleType);
        }
        UDF1<@Nullable String, Double> read = cell -> Cells.number(cell, DecimalMark.PLAIN, name);
        return functions.udf(read, DataTypes.DoubleType).apply(text(role));
    }

    private StructField field(String name, String param) {
        return Arrays.stream(frame.schema().fields())
                .filter(field -> field.name().equalsIgnoreCase(name))
                .min(Comparator.comparing(field -> !field.name().equals(name)))
                .orElseThrow(() -> new BadInputException("There is no column '" + name + "' among "
                        + String.join(", ", frame.columns()) + ". Add it, or set " + param + "."));
    }

    /** The column encoding that made the features, as JSON. */
    @Nullable
    public String columns() {
        Metadata metadata = field(features, "featuresCol").metadata();
        return metadata.contains(ColumnEncoding.METADATA_KEY) ? metadata.getString(ColumnEncoding.METADATA_KEY) : null;
    }

    /** The classes that the label's metadata declares, if any. */
    public List<String> declaredClasses() {
        return label == null ? List.of() : classes(field(label, "labelCol"));
    }

    public static List<String> classes(StructField label) {
        return label.dataType() instanceof NumericType
                        && Attribute.fromStructField(label) instanceof NominalAttribute nominal
                ? categories(nominal)
                : List.of();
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
            List<Integer> first = Transport.take(
                    rows.filter(row -> !row.isNullAt(FEATURES))
                            .map(row -> row.<Vector>getAs(FEATURES).size()),
                    1);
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
