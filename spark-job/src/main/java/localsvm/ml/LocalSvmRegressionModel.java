package localsvm.ml;

import java.util.LinkedHashMap;
import java.util.Map;
import localsvm.core.data.TaskType;
import localsvm.engine.score.ScoreColumns;
import localsvm.engine.store.DriverCopy;
import localsvm.engine.store.FittedModel;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.regression.RegressionModel;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A fitted {@link LocalSvmRegressor}. It adds the prediction, and any quantile_&lt;level&gt;, lower and upper columns. */
public final class LocalSvmRegressionModel extends RegressionModel<Vector, LocalSvmRegressionModel>
        implements LocalSvmModel {
    private static final long serialVersionUID = 1L;

    private final String uid;
    private final FittedModel fitted;

    /** Not for use. Spark Connect finds stages through a ServiceLoader, which demands this constructor. */
    @SuppressWarnings("NullAway")
    public LocalSvmRegressionModel() {
        this("", null);
    }

    LocalSvmRegressionModel(String uid, FittedModel fitted) {
        this(StageUid.stash(uid), fitted);
    }

    private LocalSvmRegressionModel(StageUid stashed, FittedModel fitted) {
        uid = stashed.take();
        this.fitted = fitted;
        SettingParams.setDefaults(this);
    }

    FittedModel fitted() {
        return fitted;
    }

    @Override
    public String uid() {
        return StageUid.orStashed(uid);
    }

    @Override
    public int numFeatures() {
        return fitted.head().plan().features().schema().width();
    }

    /** For a model with an exposure, the prediction for an exposure of 1. */
    @Override
    public double predict(Vector features) {
        return fitted.head().readout().prediction(fitted.scores(features.toArray()));
    }

    @Override
    public StructType transformSchema(StructType schema) {
        StructType result = super.transformSchema(ModelInput.withFeatures(this, schema));
        for (String name : fitted.head().readout().extraNames()) {
            result = ModelStages.add(result, name, DataTypes.DoubleType);
        }
        return result;
    }

    @Override
    public Dataset<Row> transform(Dataset<?> dataset) {
        return ModelStages.transform(this, dataset);
    }

    Map<String, Column> outputs() {
        Map<String, Column> outputs = new LinkedHashMap<>();
        outputs.put(getPredictionCol(), ScoreColumns.prediction(fitted.head().readout()));
        outputs.putAll(ScoreColumns.extras(fitted.head().readout()));
        return outputs;
    }

    @Override
    public LocalSvmRegressionModel refit(Dataset<?> labelled) {
        return copyValues(new LocalSvmRegressionModel(uid, ModelStages.refit(this, labelled)), new ParamMap());
    }

    @Override
    public LocalSvmRegressionModel copy(ParamMap extra) {
        return copyValues(new LocalSvmRegressionModel(uid, fitted), extra).setParent(parent());
    }

    /** For Spark Connect's model cache. Spark's own estimate would walk the whole SparkContext. */
    @Override
    public long estimatedSize() {
        return DriverCopy.size(fitted);
    }

    @Override
    public MLWriter write() {
        return ModelPersistence.writer(this);
    }

    public static MLReader<LocalSvmRegressionModel> read() {
        return ModelPersistence.reader(TaskType.REGRESSION, LocalSvmRegressionModel::new);
    }

    public static LocalSvmRegressionModel load(String path) {
        return read().load(path);
    }

    @Override
    public String toString() {
        return "LocalSvmRegressionModel: uid=" + uid + ", numFeatures=" + numFeatures() + ", numRegions="
                + fitted.head().regions().size();
    }
}
