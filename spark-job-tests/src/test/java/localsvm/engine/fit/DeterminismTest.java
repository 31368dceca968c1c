package localsvm.engine.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import localsvm.core.Fit;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.TaskType;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.global.fit.RowSum;
import localsvm.core.global.fit.Target;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.tuning.GlobalFit;
import localsvm.engine.EngineSuite;
import localsvm.engine.FaultyFileSystem;
import localsvm.engine.Points;
import localsvm.engine.rows.SpreadRows;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Transport;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DeterminismTest extends EngineSuite {
    private static final AtomicInteger FAILED_READS = new AtomicInteger();

    @Override
    public SparkConf conf() {
        return super.conf().setMaster("local[2,3]");
    }

    /** The same rows in another order. The factor is a prime, so no row is left out. */
    private static Points shuffled(Points points, int count) {
        return i -> points.at((int) (i * 7_919L % count));
    }

    /** Some rows come twice, far apart, so that the copies meet in one partitioning and not in another. */
    private static Points repeating(Points points, int distinct) {
        return i -> points.at(i % distinct);
    }

    @Test
    void aTunedClassifierIgnoresOrderAndPartitions() {
        Settings tuned = Settings.DEFAULTS
                .with(Catalog.REGION_SIZE, 200)
                .with(Catalog.EFFORT, 0.1)
                .with(Catalog.CLASS_WEIGHTS, "0=0.3,1=1.7");
        Points points = i -> Points.CLASSES.at(i < 700 ? i : i % 20);
        FittedModel plain = trainer(points.examples(spark(), 900, 1)).fit(tuned, TaskType.CLASSIFICATION);
        FittedModel other =
                trainer(shuffled(points, 900).examples(spark(), 900, 11)).fit(tuned, TaskType.CLASSIFICATION);

        assertThat(scores(other)).isEqualTo(scores(plain));
        assertThat(other.head().regions()).hasSize(4).isEqualTo(plain.head().regions());
        double[] some = plain.scores(new double[] {0.3, 0.5});
        assertThat(other.head().readout().probabilities(some))
                .isEqualTo(plain.head().readout().probabilities(some));
    }

    @Test
    void aRefinedPlanIgnoresOrderAndPartitions() {
        int count = PAST_THE_SAMPLE + 20_000;
        Settings settings = CHEAP.with(Catalog.REGION_SIZE, 80);
        Points points = repeating(Points.WAVE, PAST_THE_SAMPLE);
        FittedModel plain = fit(points.examples(spark(), count, 1), settings);
        FittedModel other = fit(shuffled(points, count).examples(spark(), count, 10), settings);

        assertThat(plain.head().regions().size()).isGreaterThan(800);
        assertThat(other.head().regions()).isEqualTo(plain.head().regions());
        assertThat(scores(other)).isEqualTo(scores(plain));
    }

    @Test
    void theGlobalMachineOnTheExecutorsIgnoresPartitionsAndLostBlocks() {
        Random random = new Random(1);
        Rows rows = Fit.labelled(Fit.uniformPoints(random, 3_000, 2), x -> x[0] + random.nextGaussian() > 0 ? 1 : 0);
        Plan plan = Fit.train(CHEAP.with(Catalog.GLOBAL, "additive"), 2, rows).plan();
        GlobalLevel global = plan.solvedGlobal().orElseThrow();
        List<double[]> solved = new ArrayList<>();

        for (int partitions : new int[] {1, 7}) {
            List<Rows> blocks = IntStream.range(0, partitions)
                    .mapToObj(k -> rows.filter(i -> i % partitions == k))
                    .toList();
            // A claim of many rows spreads these few over several partitions.
            try (GlobalRows spread = SpreadRows.of(
                    spark(),
                    Transport.context(spark()).parallelize(blocks, partitions),
                    3_000_000,
                    plan.features().scaler(),
                    plan.classWeights(),
                    0)) {
                GlobalRows losing = partitions == 1 ? spread : new Losing(spread);
                solved.add(GlobalFit.refit(plan, global, losing)
                        .solvedGlobal()
                        .orElseThrow()
                        .machine()
                        .coefficients(0, CrossFitting.FULL));
            }
        }

        assertThat(solved.get(1))
                .isEqualTo(solved.get(0))
                .containsExactly(global.machine().coefficients(0, CrossFitting.FULL), within(0.02));
    }

    @Test
    void theExecutorsLeaveOutTheSameValidationCopiesAsTheDriver() {
        Rows once = Fit.labelled(Fit.uniformPoints(new Random(1), 500, 2), x -> 0);
        List<Rows> blocks = Collections.nCopies(4, once);
        Rows merged = Rows.concat(once.width, blocks).merged();
        Holdout holdout = Holdout.NONE.byCopy().withValidation(merged, 0.1);

        try (GlobalRows spread = SpreadRows.of(
                        spark(),
                        Transport.context(spark()).parallelize(blocks, 3),
                        3_000_000,
                        once.width,
                        new double[0],
                        0);
                GlobalRows fewer = spread.forPlanning(holdout)) {
            assertThat(fewer.copies())
                    .isEqualTo(holdout.forPlanning(merged).totalCopies())
                    .isBetween(1_700L, 1_900L);
            assertThat(fewer.weight()).isCloseTo((double) fewer.copies(), within(1e-6));
        }
    }

    /** Drops every cached block before each pass, as lost executors would. */
    private final class Losing implements GlobalRows {
        private final GlobalRows rows;

        Losing(GlobalRows rows) {
            this.rows = rows;
        }

        @Override
        public long copies() {
            return rows.copies();
        }

        @Override
        public double weight() {
            return rows.weight();
        }

        @Override
        public CrossFitting folds() {
            return rows.folds();
        }

        @Override
        public GlobalRows forPlanning(Holdout holdout) {
            return new Losing(rows.forPlanning(holdout));
        }

        @Override
        public RowSum.Source source(List<AdditiveKernel> kernels, List<Target> targets, CrossFitting folds) {
            RowSum.Source source = rows.source(kernels, targets, folds);
            return sums -> {
                Transport.context(spark()).getPersistentRDDs().values().forEach(cached -> cached.unpersist(true));
                return source.run(sums);
            };
        }
    }

    @Test
    void retriedTasksChangeNothing(@TempDir Path folder) {
        Settings settings = CHEAP.with(Catalog.REGIONS, 36);
        List<String> expected = scores(fitWave(2_000, settings));

        FAILED_READS.set(0);
        JavaRDD<Row> unsteady = Points.WAVE.rows(spark(), 2_000, 3).map(row -> {
            if (TaskContext.get().attemptNumber() == 0 && row.getDouble(1) > 2.1) {
                FAILED_READS.incrementAndGet();
                throw new IllegalStateException("a lost connection");
            }
            return row;
        });
        // The checkpoint is the one place where a solving task can be made to fail after some of its work.
        Set<Integer> failedSolves = ConcurrentHashMap.newKeySet();
        FaultyFileSystem.failWhen((change, path) -> change.equals("create")
                && TaskContext.get() != null
                && failedSolves.add(TaskContext.get().partitionId()));
        FittedModel retried = fit(
                Points.examples(spark(), unsteady),
                settings.with(Catalog.CHECKPOINT, FaultyFileSystem.location(folder)));

        assertThat(FAILED_READS).hasPositiveValue();
        assertThat(failedSolves).hasSizeGreaterThan(1);
        assertThat(scores(retried)).isEqualTo(expected);
    }

    @Test
    void lostRegionsAreSolvedAgainToTheSameBits() {
        forbidBroadcast();
        FittedModel model = fitWave(1_000, CHEAP);
        List<String> before = scores(model);
        model.regions(spark()).unpersist(true);
        assertThat(scores(model)).isEqualTo(before);
    }
}
