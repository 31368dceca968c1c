package localsvm.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.solver.DualSolver;
import localsvm.engine.diagnose.Drift;
import localsvm.engine.diagnose.Outliers;
import localsvm.engine.fit.RegionJob;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Box;
import localsvm.transport.Transport;
import org.apache.spark.SerializableWritable;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.BroadcastBlockId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a fit leaves behind on a shared cluster, and how it looks while it runs. */
class HousekeepingTest extends EngineSuite {
    private long firstBroadcast;

    @BeforeEach
    void forgetEarlierFits() {
        Transport.context(spark()).getPersistentRDDs().values().forEach(rdd -> rdd.unpersist(true));
        firstBroadcast = nextBroadcast();
    }

    private long nextBroadcast() {
        return Transport.context(spark()).broadcast(0).id();
    }

    private List<String> cached() {
        return Transport.context(spark()).getPersistentRDDs().values().stream()
                .map(JavaRDD::name)
                .toList();
    }

    /** Spark broadcasts each stage's code too, and frees that itself. */
    private long shipments() {
        BlockManager blocks = SparkEnv.get().blockManager();
        return LongStream.range(firstBroadcast, nextBroadcast())
                .mapToObj(id -> blocks.getLocalValues(new BroadcastBlockId(id, "")))
                .filter(found -> found.isDefined()
                        && found.get().data().toList().head() instanceof SerializableWritable<?> boxed
                        && boxed.value() instanceof Box box
                        && box.<Object>value() instanceof ModelBroadcast)
                .count();
    }

    @Test
    void aSmallModelWithoutRowsLeavesNothing() {
        FittedModel model =
                fitWave(PAST_THE_SAMPLE, CHEAP.with(Catalog.KEEP_ROWS, false).with(Catalog.REGION_SIZE, 80));
        assertThat(cached()).isEmpty();
        await("the plans are no longer broadcast", () -> shipments() == 0);
        assertThat(scores(model)).doesNotHaveDuplicates();
    }

    @Test
    void aSmallModelHoldsNoExecutor() {
        FittedModel model = fitWave(400, CHEAP);
        assertThat(cached()).isEmpty();
        assertThat(Outliers.find(model, spark(), 3)).hasSize(3);
    }

    @Test
    void aLargeModelHoldsNoExecutorIfSparkHasACheckpointFolder(@TempDir Path folder) {
        forbidBroadcast();
        spark().sparkContext().setCheckpointDir(folder.toString());
        try {
            FittedModel model = fitWave(400, CHEAP);
            assertThat(cached()).isEmpty();
            assertThat(scores(model)).doesNotHaveDuplicates();
        } finally {
            spark().sparkContext().setCheckpointDir(null);
        }
    }

    private static final AtomicInteger NIGHT = new AtomicInteger();

    @Test
    void aLostRegionIsRebuiltOnlyFromTheSameRows() {
        forbidBroadcast();
        Points changing = i -> Points.WAVE.at(i + NIGHT.get());
        FittedModel model = fit(changing.examples(spark(), 400, 2), CHEAP);
        List<String> before = scores(model);
        loseExecutors();
        assertThat(scores(model)).isEqualTo(before);
        NIGHT.addAndGet(50);
        loseExecutors();
        assertThatThrownBy(() -> scores(model)).hasStackTraceContaining("training data has changed");
    }

    @Test
    void aLargeModelCachesOnlyItsRegions() {
        forbidBroadcast();
        FittedModel model = fitWave(400, CHEAP);
        assertThat(cached()).containsExactly(Stages.PREFIX + "trained regions");
        assertThat(shipments()).as("the plan that rebuilds a lost region").isEqualTo(1);
        assertThat(model.regions(spark()).count()).isEqualTo(4);
    }

    private static boolean solving() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().equals(DualSolver.class.getName()));
    }

    @Test
    void cancellingStopsTheSolversAndLeavesNothing() {
        // Noise, almost no regularisation and a gap that cannot be reached: this solve would go on for hours.
        Points noise = i -> Points.row(Points.draw(i, 0), Points.draw(i, 1), Points.draw(i, 2));
        Examples examples = noise.examples(spark(), 2_000, 2);
        Settings endless = CHEAP.with(Catalog.REGIONS, 1)
                .with(Catalog.KERNEL, "gaussian")
                .with(Catalog.LAMBDA, 1e-12)
                .with(Catalog.TOL, 1e-30)
                .with(Catalog.MAX_ITER, Integer.MAX_VALUE);
        CompletableFuture<FittedModel> fit = CompletableFuture.supplyAsync(() -> fit(examples, endless));
        await("a solver runs", HousekeepingTest::solving);

        long cancelled = System.nanoTime();
        spark().sparkContext().cancelAllJobs();
        assertThatThrownBy(fit::join).hasMessageContaining("cancelled");
        await(
                "no task runs",
                () -> Thread.getAllStackTraces().values().stream()
                        .flatMap(Arrays::stream)
                        .noneMatch(frame -> frame.getClassName().equals(RegionJob.class.getName())));

        assertThat(Duration.ofNanos(System.nanoTime() - cancelled)).isLessThan(Duration.ofSeconds(15));
        assertThat(cached()).isEmpty();
        await("the plan is no longer broadcast", () -> shipments() == 0);
    }

    @Test
    void everyStageHasOurName(@TempDir Path folder) throws IOException {
        forbidBroadcast();
        Examples examples = Points.WAVE.examples(spark(), 400, 12);
        try (StageLog log = new StageLog(spark())) {
            save(trainer(examples).refit(fit(examples, CHEAP), null), folder.toString());
            FittedModel loaded = load(folder.toString());
            Scoring.evaluate(loaded, examples);
            Drift.of(loaded, examples);

            assertThat(log.names())
                    .allMatch(name -> name.startsWith(Stages.PREFIX))
                    .map(name -> name.substring(Stages.PREFIX.length()))
                    .contains("survey and sample the rows", "tune and solve the regions", "save the regions");
        }
        assertThat(spark().sparkContext().getLocalProperty("callSite.short")).isNull();
    }
}
