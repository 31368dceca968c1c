package localsvm.ml;

import localsvm.core.data.TaskType;
import org.apache.spark.ml.classification.ProbabilisticClassifier;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.shared.HasWeightCol;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;

/** Fits a localized kernel classifier. Labels are class indices from 0, as for Spark's own classifiers. */
public final class LocalSvmClassifier
        extends ProbabilisticClassifier<Vector, LocalSvmClassifier, LocalSvmClassificationModel>
        implements LocalSvmSetters<LocalSvmClassifier>, HasWeightCol, MLWritable {
    private static final long serialVersionUID = 1L;

    private final String uid;

    public LocalSvmClassifier() {
        this(Identifiable.randomUID("localSvmClassifier"));
    }

    public LocalSvmClassifier(String uid) {
        this(StageUid.stash(uid));
    }

    private LocalSvmClassifier(StageUid stashed) {
        uid = stashed.take();
        SettingParams.setDefaults(this);
    }

    @Override
    public String uid() {
        return StageUid.orStashed(uid);
    }

    /** OneVsRest passes weights only to a classifier with Spark's own trait. */
    @Override
    public Param<String> weightCol() {
        return LocalSvmSetters.super.weightCol();
    }

    @Override
    public String getWeightCol() {
        return LocalSvmSetters.super.getWeightCol();
    }

    /** Not for use. Scala's trait demands it, and the param has no field here. */
    @Override
    public void org$apache$spark$ml$param$shared$HasWeightCol$_setter_$weightCol_$eq(Param<String> param) {}

    @Override
    public LocalSvmClassificationModel fit(Dataset<?> dataset) {
        return RemoteCall.in(dataset)
                .map(call -> (LocalSvmClassificationModel) call.refit())
                .orElseGet(() -> super.fit(dataset));
    }

    @Override
    public LocalSvmClassificationModel train(Dataset<?> dataset) {
        return EstimatorStages.fit(
                this,
                dataset,
                getFeaturesCol(),
                getLabelCol(),
                TaskType.CLASSIFICATION,
                fitted -> new LocalSvmClassificationModel(uid, fitted));
    }

    @Override
    public LocalSvmClassifier copy(ParamMap extra) {
        return copyValues(new LocalSvmClassifier(uid), extra);
    }

    @Override
    public MLWriter write() {
        return EstimatorStages.writer(this);
    }

    public static MLReader<LocalSvmClassifier> read() {
        return EstimatorStages.reader(LocalSvmClassifier.class, LocalSvmClassifier::new);
    }

    public static LocalSvmClassifier load(String path) {
        return read().load(path);
    }
}
