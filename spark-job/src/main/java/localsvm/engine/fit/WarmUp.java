package localsvm.engine.fit;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Rows;
import localsvm.core.model.Classification;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.simd.Simd;
import localsvm.core.tuning.Planner;
import localsvm.core.tuning.RegionTuner;

/**
 * Fits a tiny made-up region in the background. Vector API code is very slow until the JIT has compiled it, and starting
 * Spark leaves a core idle for long enough to get that done.
 */
public final class WarmUp {
    private static final int ROWS = 640;
    private static final int WIDTH = 8;
    private static final int ROUNDS = 3;
    private static final int LANDMARKS = 128;
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private WarmUp() {}

    /** Does nothing after the first call in a JVM. */
    public static void start() {
        if (Simd.VECTORISED && !STARTED.getAndSet(true)) {
            Thread thread = new Thread(WarmUp::run, "localsvm-warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void run() {
        SplittableRandom random = new SplittableRandom(0);
        double[][] features = Stream.generate(() -> random.doubles(WIDTH).toArray())
                .limit(ROWS)
                .toArray(double[][]::new);
        Rows rows = Rows.of(
                        features,
                        Arrays.stream(features)
                                .mapToDouble(x -> x[0] + x[1] * random.nextDouble() > 0.7 ? 1 : 0)
                                .toArray())
                .merged();
        Plan plan = Planner.plan(
                Settings.DEFAULTS.with(Catalog.METRIC, "none"),
                new Classification(2),
                FeatureSchema.numeric(WIDTH),
                new double[] {1, 1},
                rows);
        Plan onLandmarks = plan.withSettings(plan.settings().with(Catalog.LANDMARKS, LANDMARKS));
        for (int round = 0; round < ROUNDS; round++) {
            new RegionTuner(onLandmarks, plan.map(rows), () -> {}).train(0, false);
            ComposedPredictor predictor = new ComposedPredictor(
                    plan,
                    List.of(new RegionTuner(plan, plan.map(rows), () -> {})
                            .train(0, false)
                            .machine()));
            for (int i = 0; i < 4 * ROWS; i++) {
                predictor.scores(features[i % ROWS]);
            }
        }
    }
}
