package localsvm.input;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DateReader;
import localsvm.core.columns.Names;
import localsvm.core.columns.Role;
import localsvm.core.columns.Tally;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.profile.Histograms;
import localsvm.input.source.DataOptions;
import localsvm.input.source.Faults;
import localsvm.input.source.RowEncoder;
import localsvm.input.source.Source;
import localsvm.input.source.WideFrames;
import localsvm.input.text.CsvSource;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/** The user's data, in any format: the way from an --input to encoded rows. */
public final class Table {
    public static final String FEATURES = "__localsvm_features";
    public static final String LABEL = "__localsvm_label";

    private static final int MOST_FAR_WARNINGS = 20;

    private final SparkSession spark;
    private final String input;
    private final DataOptions options;
    private final Source source;
    private final Names names;
    private final Consumer<Message> warn;

    private Table(SparkSession spark, String input, DataOptions options, Source source, Consumer<Message> warn) {
        this.spark = spark;
        this.input = input;
        this.options = options;
        this.source = source;
        this.names = new Names(source.names());
        this.warn = warn;
    }

    /**
     * Opens a file, folder, glob or catalog table, and checks that it has the columns that are needed.
     *
     * @param known the model's encoding when scoring, and null when training
     */
    public static Table read(
            SparkSession spark,
            String input,
            DataOptions given,
            @Nullable ColumnEncoding known,
            Consumer<Message> warn) {
        Source source = Faults.unwrapped(() -> Sources.open(spark, input, given, known, warn));
        boolean partitioned =
                source.ownColumns() < source.names().size() && !source.names().contains("last");
        DataOptions options = partitioned ? given.withLast(source.ownColumns()) : given;
        WideFrames.prepare(spark, source.names().size());
        Table table = new Table(spark, input, options, source, warn);
        if (known == null) {
            table.naming(() -> EncodingFit.choices(source, options.request(), input));
        } else {
            table.encoder(known);
        }
        return table;
    }

    /** The name under which {@link #labelled} gives an auxiliary column. */
    public static String nameOf(Role role) {
        return "__localsvm_" + role.name().toLowerCase(Locale.ROOT);
    }

    /** The input's columns, in its order. */
    public List<String> columnNames() {
        return source.names();
    }

    /** Chooses how to read each column, from all the labelled rows. */
    public ColumnEncoding fitEncoding() {
        return EncodingFit.fit(source, options.request(), input, warn);
    }

    /**
     * The labelled rows in input order, as {@link #FEATURES}, {@link #LABEL} and any auxiliary columns. They
     * have all been read, and the caller closes them.
     */
    public Labelled labelled(ColumnEncoding encoding) {
        RowEncoder encoder = encoder(encoding);
        LabelledRows labelled = naming(() -> new LabelledRows(
                encoding,
                encoder,
                labelIndex(encoding),
                auxiliaryIndices(encoding),
                DateReader.of(Objects.requireNonNullElse(options.dateFormat(), "")),
                source.names()));
        CollectionAccumulator<LabelledRows.PartitionTally> tallies =
                spark.sparkContext().collectionAccumulator();
        BitSet needed = labelled.needed();
        JavaRDD<Row> rows = source.rows(needed::get).mapPartitions(partition -> labelled.encode(partition, tallies));
        Labelled cached = Faults.unwrapped(() ->
                Labelled.read(spark, rows, labelled.schema(), encoding.schema().width()));
        if (cached.isEmpty()) {
            cached.close();
            throw new BadInputException(input + " has no rows with a label in " + Cells.show(encoding.labelName())
                    + "; this command needs labelled rows");
        }
        report(LabelledRows.total(tallies.value()));
        return cached;
    }

    /**
     * Every row and column, unchanged and in input order, plus {@link #FEATURES}. A first pass checks the cells, so
     * that errors and warnings come before any scoring.
     *
     * @param training if given, many values far outside its ranges get a warning
     */
    public Dataset<Row> withFeatures(ColumnEncoding encoding, @Nullable Histograms training) {
        RowEncoder encoder = encoder(encoding);
        Checked checked = Faults.unwrapped(() -> Transport.aggregate(
                source.unorderedRows(encoder.needed()::get),
                new Checked(new Tally(), training == null ? null : training.empty()),
                (total, row) -> total.add(encoder.dense(row, total.tally())),
                Checked::merge));
        report(checked.tally());
        if (training != null && checked.values() != null) {
            checked.values().farWarnings(training, encoding.schema()).stream()
                    .limit(MOST_FAR_WARNINGS)
                    .forEach(warning -> warn.accept(Message.of(input + ": " + warning)));
        }
        return source.withFeatures(forThisFile(encoding), FEATURES);
    }

    public Dataset<Row> withFeatures(ColumnEncoding encoding) {
        return withFeatures(encoding, null);
    }

    private record Checked(Tally tally, @Nullable Histograms values) implements Serializable {
        void add(Vector features) {
            if (values != null) {
                values.add(features.toArray(), 0, new BitSet(0), 1);
            }
        }

        Checked merge(Checked other) {
            return new Checked(
                    tally.merge(other.tally),
                    values == null || other.values == null ? null : values.merge(other.values));
        }
    }

    /** Each row as {@link RowEncoder#observe} gives it, in any order. */
    public JavaRDD<Row> observed(ColumnEncoding encoding) {
        RowEncoder encoder = encoder(encoding);
        return source.unorderedRows(encoder.needed()::get).map(encoder::observe);
    }

    /** Whether any row has a label. */
    public boolean hasLabels(ColumnEncoding encoding) {
        int label = naming(() -> givenOrTrained(encoding, options.label(), encoding.labelName(), OptionName.LABEL));
        return label >= 0
                && !Faults.unwrapped(() -> Transport.take(
                                source.unorderedRows(column -> column == label)
                                        .filter(row -> !Cells.isMissing(row.cells()[label], row.mark()))
                                        .map(row -> true),
                                1))
                        .isEmpty();
    }

    /**
     * As {@link #withFeatures}, plus the exposure under the name that {@link #nameOf} gives.
     *
     * @param longest many exposures far above this get a warning
     */
    public Dataset<Row> withFeaturesAndExposure(
            ColumnEncoding encoding, @Nullable Histograms training, double longest) {
        String trained = encoding.nameOf(Role.EXPOSURE);
        int index = naming(
                () -> givenOrTrained(encoding, options.auxiliary().get(Role.EXPOSURE), trained, OptionName.EXPOSURE));
        if (index < 0) {
            throw noExposure(Objects.requireNonNull(trained));
        }
        String name = source.names().get(index);
        ExposureCheck exposures = Faults.unwrapped(() -> Transport.aggregate(
                source.unorderedRows(column -> column == index),
                new ExposureCheck(name, index, longest),
                ExposureCheck::add,
                ExposureCheck::merge));
        exposures.refuseBad();
        exposures.warning().ifPresent(warning -> warn.accept(Message.of(input + ": " + warning)));
        UDF1<Vector, Double> last = vector -> vector.apply(vector.size() - 1);
        UDF1<Vector, Vector> rest = vector -> Vectors.dense(Arrays.copyOf(vector.toArray(), vector.size() - 1));
        return withFeatures(encoding.withLastNumber(name), training)
                .withColumn(
                        nameOf(Role.EXPOSURE),
                        functions.udf(last, DataTypes.DoubleType).apply(functions.col(FEATURES)))
                .withColumn(
                        FEATURES, functions.udf(rest, SQLDataTypes.VectorType()).apply(functions.col(FEATURES)));
    }

    private static BadInputException noExposure(String column) {
        return new BadInputException("there is no exposure column " + Cells.show(column)
                + ", and the model predicts totals over it; add it, or name it with --exposure");
    }

    private ColumnEncoding forThisFile(ColumnEncoding encoding) {
        return options.dateFormat() == null ? encoding : encoding.withDateFormat(options.dateFormat());
    }

    private RowEncoder encoder(ColumnEncoding encoding) {
        return naming(() -> new RowEncoder(forThisFile(encoding), source.names()));
    }

    private int labelIndex(ColumnEncoding encoding) {
        int index = givenOrTrained(encoding, options.label(), encoding.labelName(), OptionName.LABEL);
        if (index < 0) {
            throw new BadInputException("there is no label column " + Cells.show(encoding.labelName())
                    + ", and this command needs one; add it, or name it with --label");
        }
        return index;
    }

    private Map<Role, Integer> auxiliaryIndices(ColumnEncoding encoding) {
        Map<Role, Integer> indices = new EnumMap<>(Role.class);
        for (Role role : Role.AUXILIARY) {
            String trained = encoding.nameOf(role);
            String given = options.auxiliary().get(role);
            // Test rows need no id, group or time, even where the flag names one for the training rows.
            boolean optional = (role == Role.ID || role == Role.GROUP || role == Role.TIME)
                    && trained != null
                    && given != null
                    && new Names(List.of(trained)).find(given) == 0;
            int index = givenOrTrained(encoding, optional ? null : given, trained, role.option());
            if (index >= 0) {
                indices.put(role, index);
            } else if (trained != null && role == Role.EXPOSURE) {
                throw noExposure(trained);
            } else if (trained != null && (role == Role.WEIGHT || role == Role.ID)) {
                warn.accept(Message.of(input + " has no column " + Cells.show(trained) + ", so "
                        + (role == Role.WEIGHT ? "every row counts once" : "the rows have no ids")));
            }
        }
        return indices;
    }

    /** A position given for the training file need not hold in this one, so the name that it had there is used. */
    private int givenOrTrained(
            ColumnEncoding encoding, @Nullable String given, @Nullable String trained, OptionName option) {
        int byTrainedName = trained == null ? -1 : names.find(trained, encoding.columnNames());
        if (given == null || (trained != null && given.matches("last|\\d+"))) {
            return byTrainedName;
        }
        return names.resolve(given, option);
    }

    private void report(Tally tally) {
        tally.warnings().forEach(warning -> warn.accept(Message.of(input + ": " + warning)));
    }

    /** Runs a check of the columns, and puts the input's name before its fault. */
    private <T> T naming(Supplier<T> check) {
        try {
            return check.get();
        } catch (BadInputException e) {
            String hint = source instanceof CsvSource && source.names().size() == 1 ? ", or give --separator" : "";
            throw new BadInputException(Message.of(input + ": ", e.message(), hint));
        }
    }
}
