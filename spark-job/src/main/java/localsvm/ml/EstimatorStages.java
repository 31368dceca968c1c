package localsvm.ml;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.Function;
import localsvm.core.columns.Role;
import localsvm.core.data.TaskType;
import localsvm.engine.Progress;
import localsvm.engine.WarmUp;
import localsvm.engine.fit.Trainer;
import localsvm.engine.rows.Examples;
import localsvm.engine.store.FittedModel;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;

/** What the two estimators do alike. */
final class EstimatorStages {
    private EstimatorStages() {}

    static <M extends LocalSvmModel> M fit(
            LocalSvmParams stage,
            Dataset<?> dataset,
            String featuresCol,
            String labelCol,
            TaskType task,
            Function<FittedModel, M> create) {
        WarmUp.ofVectorLoops();
        Examples plain = new Examples(dataset.toDF(), featuresCol, labelCol, Map.of());
        Map<Role, String> encoded = EncoderColumns.of(stage, plain, task);
        Examples examples =
                new Examples(plain.frame(), featuresCol, labelCol, SettingParams.columns(stage, encoded::get));
        FittedModel fitted = new Trainer(EncodedLabel.forFit(examples, task), Progress.logged())
                .fit(SettingParams.settings(stage), task);
        M model = create.apply(fitted);
        // The data has chosen some settings, such as the loss.
        SettingParams.apply(fitted.head().settings(), model);
        if (plain.columns() == null) {
            encoded.forEach(
                    (role, column) -> model.set(model.getParam(role.option().param()), column));
        }
        return model;
    }

    static MLWriter writer(Params stage) {
        return new MLWriter() {
            @Override
            public void saveImpl(String path) {
                try {
                    StageMetadata.write(stage, path, sparkSession());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    static <E extends Params> MLReader<E> reader(Class<E> type, Function<String, E> withUid) {
        return new MLReader<>() {
            @Override
            public E load(String path) {
                try {
                    StageMetadata metadata = StageMetadata.read(path, sparkSession(), type);
                    E stage = withUid.apply(metadata.uid());
                    metadata.applyTo(stage);
                    return stage;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }
}
