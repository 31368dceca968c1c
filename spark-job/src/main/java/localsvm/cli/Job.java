package localsvm.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.model.Means;
import localsvm.core.profile.Histograms;
import localsvm.engine.Progress;
import localsvm.engine.Stages;
import localsvm.engine.rows.Examples;
import localsvm.engine.store.FittedModel;
import localsvm.engine.store.ModelStore;
import localsvm.input.Labelled;
import localsvm.input.Table;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A command's way to its models and data. It works in a copy of the session, so its Spark settings reach no one else,
 * and it frees what it cached when the command ends. */
final class Job implements AutoCloseable {
    private final SparkSession spark;
    private final SparkSession original;
    private final Console console;
    private final List<Labelled> cached = new ArrayList<>();

    Job(SparkSession spark, Console console) {
        original = spark;
        this.spark = copyOf(spark);
        this.console = console;
        SparkSession.setActiveSession(this.spark);
    }

    /** The method is public in every Spark, but on a class whose name differs between them. */
    private static SparkSession copyOf(SparkSession spark) {
        try {
            return (SparkSession) spark.getClass().getMethod("cloneSession").invoke(spark);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cloneSession", e);
        }
    }

    SparkSession spark() {
        return spark;
    }

    Progress progress() {
        return console;
    }

    /** As in Spark, a column that the saved stage's params name takes the place of its encoder's. */
    FittedModel load(String path) {
        ModelStore.Loaded loaded = ModelStore.load(spark, path);
        FittedModel model = loaded.model();
        for (Role role : Role.AUXILIARY) {
            String column = role.savedIn(loaded.params());
            if (column != null) {
                model = model.withHead(model.head().withRole(role, column));
            }
        }
        return model;
    }

    /** The encoding by which data with these flags is read for a model. */
    static ColumnEncoding encoding(FittedModel model, DataFlags data) {
        if (data.hasExposure() && !(model.head().plan().task() instanceof Means)) {
            throw new BadInputException(
                    "--exposure needs a model that was trained with the poisson or tweedie loss. Leave it out.");
        }
        return model.head()
                .encoding()
                .orElseThrow(() -> new BadInputException(
                        "This model was trained on feature vectors, so it does not know a file's columns. "
                                + "Use it from Spark, or train it through ColumnEncoder or the train command."));
    }

    Table open(String input, DataFlags data, @Nullable ColumnEncoding known) {
        return reading(input, () -> Table.read(spark, input, data.options(), known, console::warn));
    }

    <T> T reading(String input, Supplier<T> work) {
        return Stages.named(spark, "read " + input, work);
    }

    Labelled read(String input, Table table, ColumnEncoding encoding) {
        Labelled rows = reading(input, () -> table.labelled(encoding));
        cached.add(rows);
        return rows;
    }

    Examples labelled(String input, Table table, ColumnEncoding encoding) {
        return examples(read(input, table, encoding));
    }

    static Examples examples(Labelled rows) {
        return new Examples(rows.frame(), Table.FEATURES, Table.LABEL, Role.columns(Table::nameOf), rows.rows())
                .withPresentColumns();
    }

    Examples labelled(String input, DataFlags data, ColumnEncoding encoding) {
        return labelled(input, open(input, data, encoding), encoding);
    }

    Examples unlabelled(String input, DataFlags data, ColumnEncoding encoding) {
        Table table = open(input, data, encoding);
        return new Examples(reading(input, () -> table.withFeatures(encoding)), Table.FEATURES, null, Map.of());
    }

    /** Rows to score, with their exposure if the model or a flag names one. */
    Examples toPredict(String input, DataFlags data, FittedModel model) {
        ColumnEncoding encoding = encoding(model, data);
        Histograms training =
                model.head().profile() == null ? null : model.head().profile().columns();
        Table table = open(input, data, encoding);
        if (encoding.nameOf(Role.EXPOSURE) == null && !data.hasExposure()) {
            return new Examples(
                    reading(input, () -> table.withFeatures(encoding, training)), Table.FEATURES, null, Map.of());
        }
        // A model keeps only the largest product of weight and exposure.
        double longest = encoding.nameOf(Role.EXPOSURE) != null && encoding.nameOf(Role.WEIGHT) == null
                ? model.head().plan().largestWeight()
                : Double.POSITIVE_INFINITY;
        return new Examples(
                reading(input, () -> table.withFeaturesAndExposure(encoding, training, longest)),
                Table.FEATURES,
                null,
                Map.of(Role.EXPOSURE, Table.nameOf(Role.EXPOSURE)));
    }

    @Override
    public void close() {
        cached.forEach(Labelled::close);
        SparkSession.setActiveSession(original);
    }
}
