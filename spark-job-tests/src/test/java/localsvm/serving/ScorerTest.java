package localsvm.serving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.SavedModels;
import localsvm.cli.CommandSuite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scoring with no Spark gives Spark's numbers. */
class ScorerTest extends CommandSuite {
    @Test
    void aClassifierGivesSparksNumbersFromManyThreads() throws Exception {
        write("data.csv", classes(150));
        run("train --input @data.csv --model @model --id key --regions 3" + QUICK);
        run("predict --model @model --input @data.csv --output @out.csv");
        List<Map<String, String>> rows = table("out.csv");
        Scorer scorer = Scorer.load(folder.resolve("model"));
        Callable<Long> mismatches = () -> rows.stream()
                .filter(row -> {
                    Prediction prediction = scorer.predict(row);
                    return !prediction.label().equals(row.get("prediction"))
                            || prediction.scores()[0] != Double.parseDouble(row.get("score"))
                            || prediction.probabilities()[1] != Double.parseDouble(row.get("probability_yes"));
                })
                .count();

        ExecutorService threads = Executors.newFixedThreadPool(8);
        try {
            for (Future<Long> count : threads.invokeAll(Collections.nCopies(64, mismatches))) {
                assertThat(count.get()).isZero();
            }
        } finally {
            threads.shutdownNow();
        }
        assertThat(scorer.columns()).containsExactly("x", "y", "colour");
        assertThat(scorer.classes()).containsExactly("no", "yes");
    }

    @Test
    void aRegressionGivesSparksQuantilesAndInterval() throws IOException {
        write("data.csv", csv("x,y,label", 100, i -> x(i) + "," + y(i) + "," + surface(i)));
        run("train --input @data.csv --model @model --regions 2 --quantiles 0.2 --interval 0.8" + QUICK);
        run("predict --model @model --input @data.csv --output @out.csv");
        Scorer scorer = Scorer.load(folder.resolve("model"));
        List<Prediction> served = IntStream.range(0, 100)
                .mapToObj(i -> scorer.predict(new double[] {x(i), y(i)}))
                .toList();

        assertThat(served.stream().mapToDouble(Prediction::value).toArray())
                .containsExactly(numbers("out.csv", "prediction"));
        assertThat(served.stream().mapToDouble(row -> row.quantiles()[0]).toArray())
                .containsExactly(numbers("out.csv", "quantile_0.2"));
        assertThat(served.stream().mapToDouble(Prediction::lower).toArray())
                .containsExactly(numbers("out.csv", "lower"));
        assertThat(served.stream().mapToDouble(Prediction::upper).toArray())
                .containsExactly(numbers("out.csv", "upper"));
    }

    @Test
    void aBadRowIsNamed() throws IOException {
        Scorer scorer = Scorer.load(SavedModels.path("classifier"));

        assertThatThrownBy(() -> scorer.predict(Map.of("x", 1, "y", 2)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("colour");
        assertThatThrownBy(() -> scorer.predict(Map.of("x", "tall", "y", 2, "colour", "red")))
                .hasMessageContaining("tall");
        assertThatThrownBy(() -> scorer.predict(new double[1])).hasMessageContaining("has 1 values");
    }

    @ParameterizedTest
    @CsvSource({"1, regression", "2, compact"})
    void worksWithNoSparkScalaOrHadoop(int version, String name) throws Exception {
        SavedModels.Fixture fixture = new SavedModels.Fixture(version, name);
        // The jar holds its own Gson and XZ, and a folder of classes does not.
        URL[] classPath = Stream.of(
                        Scorer.class, Class.forName("com.google.gson.Gson"), Class.forName("org.tukaani.xz.XZ"))
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (URLClassLoader bare = new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader())) {
            for (String absent : List.of("org.apache.spark.SparkConf", "scala.Option", "org.apache.hadoop.fs.Path")) {
                assertThatThrownBy(() -> bare.loadClass(absent)).isInstanceOf(ClassNotFoundException.class);
            }
            Class<?> type = bare.loadClass(Scorer.class.getName());
            Object scorer = type.getMethod("load", Path.class).invoke(null, fixture.folder());
            for (Map<String, String> row : SavedModels.rows(fixture.predictions())) {
                Object prediction = type.getMethod("predict", Map.class).invoke(scorer, row);
                assertThat((Double) prediction.getClass().getMethod("value").invoke(prediction))
                        .isCloseTo(Double.parseDouble(row.get("prediction")), within(1e-4));
            }
        }
    }
}
