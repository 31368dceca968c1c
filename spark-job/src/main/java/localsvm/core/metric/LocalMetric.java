package localsvm.core.metric;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.kernel.Points;
import localsvm.core.model.Task;

/**
 * Proposes one region's own scale for each coordinate, by a few gradient steps on probes of its rows. The caller accepts
 * or refuses each proposal on other rows.
 */
public final class LocalMetric {
    /** The steps before each proposal. Most regions refuse the first, so it is cheap. */
    public static final List<Integer> STAGES = List.of(3, 7);

    private static final int MIN_ROWS = 200;
    private static final double RATE = 0.12;

    private final Space space;
    private final Rows clipped;
    private final Task task;
    private final Holdout holdout;
    private final double effort;
    private final Points index;
    private final SplittableRandom random;
    private final ProbeTuner tuner = new ProbeTuner();
    private final double[] logScale;
    private final Adam adam;

    private LocalMetric(Space space, Rows clipped, Task task, Holdout holdout, double effort) {
        this.holdout = holdout;
        this.space = space;
        this.clipped = clipped;
        this.task = task;
        this.effort = effort;
        index = new Points(space, space.unitScales(), clipped.values);
        random = new SplittableRandom(clipped.hash[0]);
        logScale = new double[space.width()];
        adam = new Adam(logScale.length, 0.1);
    }

    /** A learner, if there are enough rows to fit it. */
    public static Optional<LocalMetric> of(Space space, Rows rows, Task task, Holdout holdout, double effort) {
        Rows clipped = ProbeTargets.clipped(rows, task);
        return clipped.size() < MIN_ROWS
                ? Optional.empty()
                : Optional.of(new LocalMetric(space, clipped, task, holdout, effort));
    }

    /** The scales after so many more steps, times the effort. */
    public double[] propose(int steps, Runnable checkCancelled) {
        for (int step = 0; step < steps * effort; step++) {
            checkCancelled.run();
            Rows near = clipped.select(ProbeTuner.neighbourhood(clipped, index, random));
            adam.step(logScale, gradient(holdout.inFittingOrder(near)), RATE / Math.sqrt(Math.max(1, effort)), 3);
        }
        return Arrays.stream(logScale).map(Math::exp).toArray();
    }

    private double[] gradient(Rows near) {
        int numeric = space.numeric();
        double[] scale = Arrays.stream(logScale).map(Math::exp).toArray();
        Arrays.setAll(
                near.values, k -> k % near.width < numeric ? near.values[k] * scale[k % near.width] : near.values[k]);
        double[] mismatch = new double[space.levels().length];
        Arrays.setAll(mismatch, c -> space.mismatch()[c] * scale[numeric + c] * scale[numeric + c]);
        Probe.Gradient probe = tuner.gradient(
                new Space(numeric, space.levels(), mismatch),
                near,
                ProbeTargets.of(near, task, 1, random.nextInt()),
                0.3);
        double[] gradient = new double[logScale.length];
        for (int j = 0; j < numeric; j++) {
            for (int i = 0; i < near.size(); i++) {
                gradient[j] += probe.coordinates()[j][i] * (near.value(i, j) - near.value(0, j));
            }
        }
        for (int c = 0; c < mismatch.length; c++) {
            gradient[numeric + c] = 2 * probe.logMismatch()[c];
        }
        return gradient;
    }
}
