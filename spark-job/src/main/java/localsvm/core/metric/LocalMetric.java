package localsvm.core.metric;

import java.util.Arrays;
import java.util.SplittableRandom;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Task;
import localsvm.core.kernel.Points;

/** Proposes one region's own scale for each coordinate, by a few gradient steps on probes of its rows. */
public final class LocalMetric {
    private static final int MIN_ROWS = 200;
    private static final int STEPS = 10;
    private static final double RATE = 0.12;

    private LocalMetric() {}

    /** The caller accepts or refuses the result on rows that are not among {@code rows}. */
    public static double[] propose(Space space, Rows rows, Task task, double effort, Runnable checkCancelled) {
        Rows tamed = ProbeTargets.tamed(rows, task);
        double[] logScale = new double[space.width()];
        if (tamed.size() >= MIN_ROWS) {
            SplittableRandom random = new SplittableRandom(tamed.hash[0]);
            Points index = new Points(space, space.unitScales(), tamed.values);
            ProbeTuner tuner = new ProbeTuner();
            Adam adam = new Adam(logScale.length, 0.1);
            int steps = (int) Math.ceil(STEPS * effort);
            for (int step = 0; step < steps; step++) {
                checkCancelled.run();
                Rows near = tamed.select(ProbeTuner.neighbourhood(tamed, index, random));
                adam.step(
                        logScale,
                        gradient(space, near, logScale, task, tuner, step),
                        RATE / Math.sqrt(Math.max(1, effort)),
                        3);
            }
        }
        return Arrays.stream(logScale).map(Math::exp).toArray();
    }

    private static double[] gradient(Space space, Rows near, double[] logScale, Task task, ProbeTuner tuner, int step) {
        int numeric = space.numeric();
        double[] scale = Arrays.stream(logScale).map(Math::exp).toArray();
        Arrays.setAll(
                near.values, k -> k % near.width < numeric ? near.values[k] * scale[k % near.width] : near.values[k]);
        double[] mismatch = new double[space.levels().length];
        Arrays.setAll(mismatch, c -> space.mismatch()[c] * scale[numeric + c] * scale[numeric + c]);
        Probe.Gradient probe = tuner.gradient(
                new Space(numeric, space.levels(), mismatch), near, ProbeTargets.of(near, task, 1, step), 0.3);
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
