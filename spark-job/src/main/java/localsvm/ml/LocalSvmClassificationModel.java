package localsvm.ml;

import java.util.LinkedHashMap;
import java.util.Map;
import localsvm.core.data.TaskType;
import localsvm.core.model.Readout;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.settings.SettingsCheck;
import localsvm.engine.score.ScoreColumns;
import localsvm.engine.store.DriverCopy;
import localsvm.engine.store.FittedModel;
import org.apache.spark.ml.classification.ProbabilisticClassificationModel;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Tuple3;

/**
 * A fitted {@link LocalSvmClassifier}. Its raw prediction holds the composed scores, as (−f, f) for two classes. Its
 * probabilities are calibrated, and its prediction is the index of the likeliest class unless thresholds are set.
 */
public final class LocalSvmClassificationModel
        extends ProbabilisticClassificationModel<Vector, LocalSvmClassificationModel> implements LocalSvmModel {
    private static final long serialVersionUID = 1L;

    private final String uid;
    private final FittedModel trained;
    private transient volatile @Nullable FittedModel withThresholds;

    /** Not for use. Spark Connect finds stages through a ServiceLoader, which demands this constructor. */
    @SuppressWarnings("NullAway")
    public LocalSvmClassificationModel() {
        this("", null);
    }

    LocalSvmClassificationModel(String uid, FittedModel trained) {
        this(StageUid.stash(uid), trained);
    }

    private LocalSvmClassificationModel(StageUid stashed, FittedModel trained) {
        uid = stashed.take();
        this.trained = trained;
        SettingParams.setDefaults(this);
    }

    /** Thresholds are the one setting that may change after the fit. */
    FittedModel fitted() {
        Settings settings = SettingParams.with(trained.head().settings(), this, Catalog.THRESHOLDS);
        SettingsCheck.checkThresholds(settings, numClasses());
        FittedModel last = withThresholds;
        FittedModel current =
                last != null && last.head().settings().equals(settings) ? last : trained.withThresholds(settings);
        withThresholds = current;
        return current;
    }

    @Override
    public String uid() {
        return StageUid.orStashed(uid);
    }

    @Override
    public int numFeatures() {
        return trained.head().plan().features().schema().width();
    }

    @Override
    public int numClasses() {
        return trained.head().plan().classes();
    }

    /** The classes in index order: as the training table spelled them, or else their indices. */
    public String[] classes() {
        return trained.head().classNames().toArray(new String[0]);
    }

    @Override
    public Vector predictRaw(Vector features) {
        return ScoreColumns.raw(trained.scores(features.toArray()));
    }

    private double[] scores(Vector raw) {
        return numClasses() == 2 ? new double[] {raw.apply(1)} : raw.toArray();
    }

    @Override
    public Vector raw2probabilityInPlace(Vector raw) {
        return Vectors.dense(trained.head().calibration().probabilities(scores(raw)));
    }

    @Override
    public double raw2prediction(Vector raw) {
        return fitted().head().readout().prediction(scores(raw));
    }

    @Override
    public StructType transformSchema(StructType schema) {
        return super.transformSchema(ModelInput.withFeatures(this, schema));
    }

    @Override
    public Dataset<Row> transform(Dataset<?> dataset) {
        return ModelStages.transform(this, dataset);
    }

    Map<String, Column> outputs() {
        Readout readout = fitted().head().readout();
        Map<String, Column> outputs = new LinkedHashMap<>();
        outputs.put(getRawPredictionCol(), ScoreColumns.raw());
        outputs.put(getProbabilityCol(), ScoreColumns.probabilityVector(readout));
        outputs.put(getPredictionCol(), ScoreColumns.prediction(readout));
        return outputs;
    }

    @Override
    public LocalSvmClassificationModel refit(Dataset<?> labelled) {
        return copyValues(new LocalSvmClassificationModel(uid, ModelStages.refit(this, labelled)), new ParamMap());
    }

    @Override
    public LocalSvmClassificationModel copy(ParamMap extra) {
        return copyValues(new LocalSvmClassificationModel(uid, trained), extra).setParent(parent());
    }

    /** Private to Spark, and never called. Java cannot compile a subclass without it, nor with its Scala type. */
    @Override
    @SuppressWarnings({"rawtypes", "unchecked"})
    public Tuple3 findSummaryModel() {
        return new Tuple3<>(this, getProbabilityCol(), getPredictionCol());
    }

    /** For Spark Connect's model cache. Spark's own estimate would walk the whole SparkContext. */
    @Override
    public long estimatedSize() {
        return DriverCopy.size(trained);
    }

    @Override
    public MLWriter write() {
        return ModelPersistence.writer(this);
    }

    public static MLReader<LocalSvmClassificationModel> read() {
        return ModelPersistence.reader(TaskType.CLASSIFICATION, LocalSvmClassificationModel::new);
    }

    public static LocalSvmClassificationModel load(String path) {
        return read().load(path);
    }

    @Override
    public String toString() {
        return "LocalSvmClassificationModel: uid=" + uid + ", numClasses=" + numClasses() + ", numFeatures="
                + numFeatures() + ", numRegions=" + trained.head().regions().size();
    }
}
