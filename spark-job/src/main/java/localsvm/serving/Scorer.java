package localsvm.serving;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.DecimalMark;
import localsvm.core.columns.InputColumn;
import localsvm.core.columns.Names;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Space;
import localsvm.core.format.HeadCodec;
import localsvm.core.format.Manifest;
import localsvm.core.format.ModelFiles;
import localsvm.core.format.RegionCodec;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.Means;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Readout;
import localsvm.core.reasons.Shapley;
import localsvm.core.robustness.Certifier;
import localsvm.core.simd.Simd;
import org.jspecify.annotations.Nullable;

/**
 * A saved model, loaded whole into memory, that scores single rows with no Spark. It is thread-safe, and gives the same
 * numbers as Spark. Start the JVM with {@code --add-modules=jdk.incubator.vector} for full speed.
 *
 * <p>A damaged model or a bad row throws an {@link IllegalArgumentException} that names the cause.
 */
public final class Scorer {
    private final ComposedPredictor predictor;
    private final Readout readout;
    private final ModelHead head;
    private final @Nullable Certifier certifier;
    private final List<String> classes;
    private final @Nullable ColumnEncoding encoding;
    private final List<String> featureNames;
    private final @Nullable String exposure;
    private @Nullable Shapley shapley;

    private Scorer(
            ModelHead head, List<LocalMachine> machines, @Nullable String exposureParam, @Nullable String dateFormat) {
        predictor = new ComposedPredictor(head.plan(), machines);
        readout = head.readout();
        this.head = head;
        certifier = Certifier.exists(head) ? new Certifier(head) : null;
        classes = head.classNames();
        encoding = head.encoding()
                .map(saved -> dateFormat == null ? saved : saved.withDateFormat(dateFormat))
                .orElse(null);
        String named = exposureParam != null ? exposureParam : encoding == null ? null : encoding.nameOf(Role.EXPOSURE);
        exposure = head.plan().task() instanceof Means && named != null && !named.isEmpty() ? named : null;
        featureNames = head.plan().features().schema().features().stream()
                .map(FeatureSchema.Feature::name)
                .toList();
    }

    /** Loads a model that the command line or Spark saved, or a saved pipeline of a ColumnEncoder and a model. */
    public static Scorer load(Path folder) throws IOException {
        ModelFiles files = LocalFiles.ofModelOrPipeline(folder);
        String dateFormat = LocalFiles.dateFormat(folder).orElse(null);
        return Manifest.reading(files, manifest -> load(files, manifest, dateFormat));
    }

    private static Scorer load(ModelFiles files, Manifest manifest, @Nullable String dateFormat) throws IOException {
        ModelHead head = HeadCodec.decode(manifest.head().read(files));
        Simd.slowReason()
                .ifPresent(reason -> System.getLogger(Scorer.class.getName())
                        .log(System.Logger.Level.WARNING, "Scoring is slow, since " + reason + "."));
        Space space = head.plan().space();
        return new Scorer(
                head,
                manifest.readMachines(files).stream()
                        .map(bytes -> RegionCodec.machine(bytes, space))
                        .toList(),
                Role.EXPOSURE.savedIn(manifest.params()),
                dateFormat);
    }

    /** Scores a row by column name. Values may be text, numbers, booleans, dates, or null for a missing cell. */
    public Prediction predict(Map<String, ?> row) {
        return new Prediction(readout, classes, overExposure(row, predictor.scores(features(row))));
    }

    private double[] overExposure(Map<String, ?> row, double[] scores) {
        return exposure == null
                ? scores
                : Means.over(Cells.number(cell(row, exposure), DecimalMark.PLAIN, exposure), scores, exposure);
    }

    private static @Nullable Object cell(Map<String, ?> row, String column) {
        if (row.containsKey(column)) {
            return row.get(column);
        }
        List<String> names = new ArrayList<>(row.keySet());
        return row.get(names.get(Names.locate(List.of(column), names)[0]));
    }

    private double[] features(Map<String, ?> row) {
        return encoding != null
                ? encoding.encode(row)
                : featureNames.stream().mapToDouble(name -> number(row, name)).toArray();
    }

    /** Scores a feature vector, as Spark's features column holds it. Any exposure counts as 1. */
    public Prediction predict(double[] features) {
        return new Prediction(readout, classes, predictor.scores(features));
    }

    /** Scores a row by column name, and bounds how far added training rows could move the result. */
    public CertifiedPrediction certify(Map<String, ?> row) {
        double[] features = features(row);
        return certified(features, overExposure(row, predictor.scores(features)));
    }

    /** The same for a feature vector. A model whose loss or kernel has no bound throws, and says why. */
    public CertifiedPrediction certify(double[] features) {
        return certified(features, predictor.scores(features));
    }

    private CertifiedPrediction certified(double[] features, double[] scores) {
        if (certifier == null) {
            Certifier.require(head);
        }
        return new CertifiedPrediction(
                new Prediction(readout, classes, scores),
                Objects.requireNonNull(certifier).at(features),
                classes.isEmpty() ? null : scores);
    }

    /** Scores a row by column name, and says how much each column, and any exposure, adds to the result. */
    public Contributions contributions(Map<String, ?> row) {
        return contributions(row, 0, 0);
    }

    /** The same, from so many orders of the columns, or the default number for 0. */
    public Contributions contributions(Map<String, ?> row, int permutations, long seed) {
        double[] features = features(row);
        double[] scores = predictor.scores(features);
        return explained(
                features,
                overExposure(row, scores),
                permutations,
                seed,
                exposure == null ? Map.of() : Map.of(exposure, overExposure(row, new double[1])[0]));
    }

    /** The same for a feature vector. */
    public Contributions contributions(double[] features) {
        return explained(features, predictor.scores(features), 0, 0, Map.of());
    }

    private Contributions explained(
            double[] features, double[] scores, int permutations, long seed, Map<String, Double> more) {
        Shapley.checkPermutations(permutations);
        Shapley.Values values = shapley().of(features, scores, permutations, seed);
        Map<String, Double> byColumn = new LinkedHashMap<>();
        List<InputColumn> columns = head.inputColumns();
        for (int c = 0; c < columns.size(); c++) {
            byColumn.merge(columns.get(c).name(), values.byColumn()[c], Double::sum);
        }
        byColumn.putAll(more);
        return new Contributions(new Prediction(readout, classes, scores), byColumn, values);
    }

    private synchronized Shapley shapley() {
        if (shapley == null) {
            shapley = new Shapley(head, predictor);
        }
        return shapley;
    }

    /** The share of held-out training rows that are less unusual than this one. */
    public double novelty(Map<String, ?> row) {
        return novelty(features(row));
    }

    /** The same for a feature vector. */
    public double novelty(double[] features) {
        ComposedPredictor.check(head.plan(), features);
        return head.requireProfile("novelty").novelty().of(features);
    }

    /** The columns in which a row lies far outside the training range. */
    public List<String> farColumns(Map<String, ?> row) {
        return head.requireProfile("a check of the ranges").columns().farColumns(features(row));
    }

    private static double number(Map<String, ?> row, String name) {
        if (row.get(name) instanceof Number number) {
            return number.doubleValue();
        }
        throw new BadInputException("The row has no number for '" + name
                + "'. This model was trained on vectors, so each feature must be given as one.");
    }

    /** The names that a row must have. */
    public List<String> columns() {
        return Stream.concat(
                        (encoding != null ? encoding.inputNames() : featureNames).stream(), Stream.ofNullable(exposure))
                .distinct()
                .toList();
    }

    /** The classes in index order; none for a regression. */
    public List<String> classes() {
        return classes;
    }

    public double[] quantileLevels() {
        return readout.levels().clone();
    }
}
