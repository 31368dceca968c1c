package localsvm.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.model.Classification;
import localsvm.core.model.Plan;
import localsvm.core.settings.Settings;
import localsvm.core.simd.LoopWarmUp;
import localsvm.core.simd.Simd;
import localsvm.core.tuning.Planner;
import localsvm.core.tuning.RegionTuner;

/** Has the JIT compile the hot code in the background. Only the first call in a JVM does anything. */
public final class WarmUp {
    private static final int ROWS = 640;
    private static final int NUMBERS = 6;
    private static final int LEVELS = 5;
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private WarmUp() {}

    /** Starting Spark leaves a core idle for long enough to fit a tiny table after the loops. */
    public static void ofWholeFit() {
        start(WarmUp::fitTinyTable);
    }

    /** Enough for scoring. Beside a fit that has begun, more would only compete with it. */
    public static void ofVectorLoops() {
        start(() -> {});
    }

    private static void start(Runnable afterLoops) {
        if (Simd.VECTORISED && !STARTED.getAndSet(true)) {
            Thread thread = new Thread(
                    () -> {
                        LoopWarmUp.run(Simd.LOOPS);
                        afterLoops.run();
                    },
                    "localsvm-warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Two classes, which depend on numbers, on a pair of them and on a category. */
    private static void fitTinyTable() {
        SplittableRandom random = new SplittableRandom(0);
        double[][] features = Stream.generate(() -> random.doubles(NUMBERS + 1).toArray())
                .limit(ROWS)
                .toArray(double[][]::new);
        double[] labels = Arrays.stream(features)
                .mapToDouble(x -> x[0] + x[NUMBERS] + 6 * (x[1] - 0.5) * (x[2] - 0.5) + x[3] * random.nextDouble())
                .map(score -> score > 1.25 ? 1 : 0)
                .toArray();
        Arrays.stream(features).forEach(x -> x[NUMBERS] = Math.floor(LEVELS * x[NUMBERS]));
        List<FeatureSchema.Feature> columns =
                new ArrayList<>(FeatureSchema.numeric(NUMBERS).features());
        columns.add(new FeatureSchema.Feature(
                "category",
                IntStream.range(0, LEVELS).mapToObj(Integer::toString).toList()));
        Rows rows = Rows.of(features, labels).merged();
        Plan plan = Planner.plan(
                Settings.DEFAULTS, new Classification(2), new FeatureSchema(columns), new double[] {1, 1}, rows);
        new RegionTuner(plan, plan.map(rows), () -> {}).train(0, false);
    }
}
