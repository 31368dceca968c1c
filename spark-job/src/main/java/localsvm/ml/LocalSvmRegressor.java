package localsvm.ml;

import localsvm.core.data.TaskType;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.regression.Regressor;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;

/** Fits a localized kernel regression, with quantiles and intervals if asked. */
public final class LocalSvmRegressor extends Regressor<Vector, LocalSvmRegressor, LocalSvmRegressionModel>
        implements LocalSvmSetters<LocalSvmRegressor>, MLWritable {
    private static final long serialVersionUID = 1L;

    private final String uid;

    public LocalSvmRegressor() {
        this(Identifiable.randomUID("localSvmRegressor"));
    }

    public LocalSvmRegressor(String uid) {
        this(StageUid.stash(uid));
    }

    private LocalSvmRegressor(StageUid stashed) {
        uid = stashed.take();
        SettingParams.setDefaults(this);
    }

    @Override
    public String uid() {
        return StageUid.orStashed(uid);
    }

    @Override
    public LocalSvmRegressionModel fit(Dataset<?> dataset) {
        return RemoteCall.in(dataset)
                .map(call -> (LocalSvmRegressionModel) call.refit())
                .orElseGet(() -> super.fit(dataset));
    }

    @Override
    public LocalSvmRegressionModel train(Dataset<?> dataset) {
        return EstimatorStages.fit(
                this,
                dataset,
                getFeaturesCol(),
                getLabelCol(),
                TaskType.REGRESSION,
                fitted -> new LocalSvmRegressionModel(uid, fitted));
    }

    @Override
    public LocalSvmRegressor copy(ParamMap extra) {
        return copyValues(new LocalSvmRegressor(uid), extra);
    }

    @Override
    public MLWriter write() {
        return EstimatorStages.writer(this);
    }

    public static MLReader<LocalSvmRegressor> read() {
        return EstimatorStages.reader(LocalSvmRegressor.class, LocalSvmRegressor::new);
    }

    public static LocalSvmRegressor load(String path) {
        return read().load(path);
    }
}
