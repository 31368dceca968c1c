package localsvm.ml;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import localsvm.core.data.BadInputException;
import localsvm.core.data.TaskType;
import localsvm.core.settings.Catalog;
import localsvm.engine.store.DriverCopy;
import localsvm.engine.store.FittedModel;
import localsvm.engine.store.ModelStore;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;

/** Saves and loads the two models. Only Spark Connect's model cache calls saveToLocal and loadFromLocal. */
final class ModelPersistence {
    private ModelPersistence() {}

    static MLWriter writer(LocalSvmModel model) {
        return new MLWriter() {
            /** Spark's own save deletes the old model before it writes the new one. */
            @Override
            public void save(String path) throws IOException {
                ModelStore.save(
                        sparkSession(), ModelStages.fitted(model), path, shouldOverwrite(), model.uid(), params(model));
            }

            @Override
            public void saveImpl(String path) {
                try {
                    save(path);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public void saveToLocal(String path) throws IOException {
                DriverCopy.write(
                        sparkSession(),
                        new ModelStore.Loaded(ModelStages.fitted(model), model.uid(), params(model)),
                        Path.of(path));
            }
        };
    }

    /** The params that are set, as JSON. The settings are left out, since the model's head holds them. */
    private static Map<String, String> params(LocalSvmModel model) {
        Map<String, String> params = new TreeMap<>();
        for (Param<?> param : model.params()) {
            if (model.isSet(param) && Catalog.named(param.name()).isEmpty()) {
                params.put(param.name(), json(model, param));
            }
        }
        return params;
    }

    private static <T> String json(Params model, Param<T> param) {
        return param.jsonEncode(model.getOrDefault(param));
    }

    static <M extends LocalSvmModel> MLReader<M> reader(TaskType task, BiFunction<String, FittedModel, M> create) {
        return new MLReader<>() {
            @Override
            public M load(String path) {
                ModelStore.Loaded loaded = ModelStore.load(sparkSession(), path);
                if (loaded.model().head().task() != task) {
                    throw new BadInputException("The model at " + path + " is not for " + task.key() + ". Load it with "
                            + (task == TaskType.REGRESSION
                                    ? "LocalSvmClassificationModel."
                                    : "LocalSvmRegressionModel."));
                }
                return restore(loaded);
            }

            @Override
            public M loadFromLocal(String path) {
                try {
                    return restore(DriverCopy.read(sparkSession(), Path.of(path)));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            private M restore(ModelStore.Loaded loaded) {
                M model = create.apply(loaded.uid(), loaded.model());
                SettingParams.apply(loaded.model().head().settings(), model);
                loaded.params()
                        .forEach((name, json) -> model.set(
                                model.getParam(name), model.getParam(name).jsonDecode(json)));
                return model;
            }
        };
    }
}
