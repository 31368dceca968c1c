package localsvm.engine.diagnose;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.InputColumn;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Message;
import localsvm.core.data.Rows;
import localsvm.core.features.FeatureMap;
import localsvm.core.linalg.Vectors;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.ModelHead;
import localsvm.core.profile.Bins;
import localsvm.core.profile.TrainingProfile;
import localsvm.core.reasons.Grid;
import localsvm.core.reasons.Shapley;
import localsvm.engine.Stages;
import localsvm.engine.fit.FitWarnings;
import localsvm.engine.store.FittedModel;
import localsvm.report.ColumnReport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Gathers what the report shows of the data and of each column. The effects and contributions are over the model's background rows. */
final class ColumnReports {
    /** Past this many columns, only the most important get an effect. */
    private static final int MAX_EFFECTS = 300;

    private static final int MAX_CLASSES_DRAWN = 8;
    private static final int MAX_EXPLAINED_COLUMNS = 1_000;

    private ColumnReports() {}

    static ColumnReport of(
            FittedModel model, SparkSession spark, @Nullable JavaRDD<Row> observed, Message.Naming naming) {
        ModelHead head = model.head();
        TrainingProfile profile = head.profile();
        List<String> warnings = Stream.concat(
                        profile == null
                                ? Stream.of(
                                        "This model has format 1, so the page lacks its columns, effects, contributions and drift. Train it again to get them.")
                                : Stream.concat(
                                        profile.warnings().stream(), whyNoContributions(model, profile).stream()),
                        FitWarnings.of(head).stream().map(warning -> warning.render(naming)))
                .toList();
        List<String> unused = head.encoding().map(ColumnEncoding::describeUnused).orElse(List.of()).stream()
                .map(line -> line.render(naming))
                .toList();
        if (profile == null) {
            return new ColumnReport(warnings, unused, List.of(), new double[0][], List.of());
        }
        FeatureSchema schema = head.plan().features().schema();
        Map<InputColumn, Effects.Curve> curves = curves(model, spark, profile);
        double[] contributions = contributions(model, spark, profile);
        List<ColumnReport.Column> columns = new ArrayList<>();
        for (InputColumn column : profile.columns().columns()) {
            int c = columns.size();
            Effects.Curve curve = curves.get(column);
            columns.add(new ColumnReport.Column(
                    column.name(),
                    column.kind().name().toLowerCase(Locale.ROOT),
                    column.categorical()
                            ? Cells.count(
                                    schema.features()
                                            .get(column.first())
                                            .categories()
                                            .size(),
                                    "level")
                            : profile.columns().range(c, schema),
                    profile.columns().each().get(c).missingShare(),
                    rule(head, column),
                    contributions[c],
                    curve == null ? List.of() : points(curve, schema)));
        }
        return new ColumnReport(
                warnings,
                unused,
                columns,
                profile.calibration(),
                observed == null
                        ? List.of()
                        : ColumnDrift.of(model, spark, observed).records().maps());
    }

    private static String rule(ModelHead head, InputColumn column) {
        FeatureMap features = head.plan().features();
        return Stream.ofNullable(features.global())
                .flatMap(global -> global.rules().stream())
                .filter(rule -> features.scaler().source()[rule.coordinate()] == column.first())
                .map(rule -> rule.sign() > 0 ? "increasing" : "decreasing")
                .findFirst()
                .orElse("");
    }

    private static Map<InputColumn, Effects.Curve> curves(
            FittedModel model, SparkSession spark, TrainingProfile profile) {
        ModelHead head = model.head();
        Rows rows = Rows.of(profile.background(), new double[profile.background().length]);
        List<InputColumn> chosen = profile.columns().columns().stream()
                .sorted(Comparator.comparingDouble(
                        column -> rule(head, column).isEmpty() ? -head.importances()[column.first()] : -1))
                .limit(MAX_EFFECTS)
                .toList();
        return Stages.named(
                        spark,
                        "measure each column's effect",
                        () -> Effects.curves(
                                model,
                                spark,
                                chosen.stream()
                                        .map(column -> grid(head, profile, column))
                                        .toList(),
                                rows))
                .stream()
                .collect(Collectors.toMap(curve -> curve.grid().column(), curve -> curve));
    }

    /** The background rows' values, and those that so few rows may lack: a rare flag, or a rare level. */
    private static Grid grid(ModelHead head, TrainingProfile profile, InputColumn column) {
        Bins bins = profile.columns()
                .each()
                .get(profile.columns().columns().indexOf(column))
                .bins();
        double[] more = column.categorical()
                ? bins.cuts()
                : column.kind() == InputColumn.Kind.NUMBER ? new double[] {bins.low(), bins.high()} : new double[0];
        double[][] rows = Stream.concat(
                        Arrays.stream(profile.background()), Arrays.stream(more).mapToObj(value -> {
                            double[] row = new double[profile.background()[0].length];
                            row[column.first()] = value;
                            return row;
                        }))
                .toArray(double[][]::new);
        return Grid.of(column, head.plan().features().schema(), Rows.of(rows, new double[rows.length]));
    }

    private static List<ColumnReport.Point> points(Effects.Curve curve, FeatureSchema schema) {
        Grid grid = curve.grid();
        return IntStream.range(0, grid.size())
                .mapToObj(k -> new ColumnReport.Point(
                        grid.spell(k, schema),
                        k < grid.present().length ? grid.present()[k] : Double.NaN,
                        Arrays.stream(curve.effects()[k])
                                .limit(MAX_CLASSES_DRAWN)
                                .boxed()
                                .toList()))
                .toList();
    }

    private static Optional<String> whyNoContributions(FittedModel model, TrainingProfile profile) {
        return model.distributed() || profile.columns().columns().size() > MAX_EXPLAINED_COLUMNS
                ? Optional.of("The page lacks the columns' contributions, since the model "
                        + (model.distributed() ? "is too large for the driver." : "has too many columns."))
                : Optional.empty();
    }

    /** The mean size of each column's contribution; NaN where they cannot be had. */
    private static double[] contributions(FittedModel model, SparkSession spark, TrainingProfile profile) {
        double[] mean = new double[profile.columns().columns().size()];
        if (whyNoContributions(model, profile).isPresent()) {
            Arrays.fill(mean, Double.NaN);
            return mean;
        }
        ComposedPredictor predictor = model.broadcast(spark).value().predictor();
        Shapley shapley = new Shapley(model.head(), predictor);
        for (double[] row : profile.background()) {
            Vectors.add(
                    1.0 / profile.background().length,
                    Arrays.stream(shapley.of(row, predictor.scores(row), 0, 0).byColumn())
                            .map(Math::abs)
                            .toArray(),
                    mean);
        }
        return mean;
    }
}
