package localsvm.ml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Setting;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.param.Params;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No setting is accepted and then ignored. */
class EverySettingTest extends EstimatorSuite {
    /** For each setting: another value, then the settings under which it matters. */
    private static final Map<String, String> CHANGES = Map.ofEntries(
            Map.entry("loss", "huber"),
            Map.entry("epsilon", "0.5 loss=epsilon-insensitive"),
            Map.entry("delta", "0.1 loss=huber"),
            Map.entry("tau", "0.8 loss=pinball"),
            Map.entry("c1", "0.3 loss=asymmetric-logistic"),
            Map.entry("c2", "5 loss=asymmetric-logistic"),
            Map.entry("variancePower", "1.9 loss=tweedie"),
            Map.entry("increasing", "x1 metric=global"),
            Map.entry("decreasing", "x1 metric=global"),
            Map.entry("kernel", "gaussian"),
            Map.entry("degree", "3 kernel=polynomial"),
            Map.entry("coef0", "0 kernel=polynomial"),
            Map.entry("gamma", "30"),
            Map.entry("gammaGrid", "20,30"),
            Map.entry("regParam", "1"),
            Map.entry("regParamGrid", "1,2"),
            Map.entry("regSchedule", "1,0.25"),
            Map.entry("maxShift", "0.01"),
            Map.entry("regionalizer", "tree numRegions=3"),
            Map.entry("regionSize", "40"),
            Map.entry("numRegions", "3"),
            Map.entry("landmarks", "10"),
            Map.entry("globalMachine", "additive metric=none"),
            Map.entry("overlap", "0 numRegions=3"),
            Map.entry("weighting", "nearest numRegions=3"),
            Map.entry("scaling", "minmax"),
            Map.entry("metric", "global"),
            Map.entry("effort", "0.1 metric=global"),
            Map.entry("quantiles", "0.5"),
            Map.entry("intervalLevel", "0.5 intervalLevel=0.9"),
            Map.entry("classWeights", "balanced"),
            Map.entry("thresholds", "0.9,0.1"),
            Map.entry("compact", "true"),
            Map.entry("tol", "1e-10 tol=0.1"),
            Map.entry("maxIter", "1 tol=1e-10"),
            Map.entry("seed", "7 numRegions=3"));

    /** Many changes start from the same settings, whose result is found once. */
    private static final Map<Map<String, String>, List<String>> RESULTS = new HashMap<>();

    /** The other two change what is stored, and have tests of their own below. */
    static Stream<String> settings() {
        return Catalog.ALL.stream()
                .map(Setting::name)
                .filter(name -> !List.of("keepRows", "checkpointDir").contains(name));
    }

    /** A metric is kept only where it helps, as it does when one feature of five matters. */
    private Dataset<Row> mostlyIrrelevant() {
        return frame(400, 1, (i, random) -> {
            double[] features = random.doubles(5, -2, 2).toArray();
            return row(Math.sin(3 * features[0]) + 0.05 * random.nextGaussian(), features);
        });
    }

    private List<String> result(boolean classify, Map<String, String> values) {
        Params estimator = classify ? classifier() : regressor();
        values.forEach((name, text) -> estimator.set(
                estimator.getParam(name), Catalog.named(name).orElseThrow().parse(text)));
        Dataset<Row> data = classify ? coins(120, 1) : values.containsKey("metric") ? mostlyIrrelevant() : wave(120, 1);
        if ("tweedie".equals(values.get("loss"))) {
            data = data.withColumn("label", functions.exp("label"));
        }
        Transformer model =
                classify ? ((LocalSvmClassifier) estimator).fit(data) : ((LocalSvmRegressor) estimator).fit(data);
        return model.transform(data).limit(120).collectAsList().stream()
                .map(Row::toString)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("settings")
    void changingASettingChangesTheResult(String name) {
        List<String> words = List.of(Objects.requireNonNull(CHANGES.get(name), "add a change for " + name)
                .split(" ", -1));
        boolean classify = List.of("classWeights", "thresholds").contains(name);
        Map<String, String> base = new HashMap<>(
                name.equals("metric") ? Map.of("metric", "none") : classify ? Map.of("loss", "logistic") : Map.of());
        words.stream().skip(1).map(pair -> pair.split("=", -1)).forEach(pair -> base.put(pair[0], pair[1]));
        Map<String, String> changed = new HashMap<>(base);
        changed.put(name, words.get(0));

        assertThat(result(classify, changed))
                .isNotEqualTo(RESULTS.computeIfAbsent(base, values -> result(classify, values)));
    }

    @Test
    void changingNothingChangesNothing() {
        assertThat(result(false, Map.of("numRegions", "3"))).isEqualTo(result(false, Map.of("numRegions", "3")));
    }

    @Test
    void keepRowsDecidesWhetherDiagnosticsWork() {
        assertThat(regressor().fit(wave(40, 1)).outliers(2).collectAsList()).hasSize(2);
        assertThatThrownBy(() -> regressor().setKeepRows(false).fit(wave(40, 1)).outliers(2))
                .hasMessageContaining("keepRows");
    }

    @Test
    void checkpointDirGetsTheFinishedRegions(@TempDir Path folder) {
        regressor().setCheckpointDir(folder + "/checkpoint").fit(wave(40, 1));

        assertThat(folder.resolve("checkpoint")).isNotEmptyDirectory();
    }
}
