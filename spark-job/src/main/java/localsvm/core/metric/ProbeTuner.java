package localsvm.core.metric;

import java.util.Arrays;
import java.util.SplittableRandom;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Points;
import localsvm.core.kernel.Scratch;

/** Builds probes, and lets their bandwidth and ridge follow the gradient so that they stay good stand-ins. */
final class ProbeTuner {
    static final int TRAINING_ROWS = 384;
    static final int ROWS = 2 * TRAINING_ROWS;

    private static final double START_GAMMA = 0.5;
    private static final double START_RIDGE = 0.1;

    private final Probe.Buffers own = new Probe.Buffers();
    private final Adam adam = new Adam(2, 0);
    private final double[] logs = new double[2];

    Probe probe(Space space, Rows rows, int trainingRows, double[][] targets) {
        return probe(space, rows, trainingRows, targets, own);
    }

    Probe probe(Space space, Rows rows, int trainingRows, double[][] targets, Probe.Buffers buffers) {
        double gamma = START_GAMMA * Math.exp(logs[0]);
        return new Probe(space, rows, trainingRows, targets, gamma, START_RIDGE * Math.exp(logs[1]), buffers);
    }

    /** How many of a neighbourhood's rows a probe fits. */
    static int trainingRows(Rows rows) {
        return Math.min(TRAINING_ROWS, rows.size() * 2 / 3);
    }

    /** Probes rows that come in random order, and learns from the result. */
    Probe.Gradient gradient(Space space, Rows rows, double[][] targets, double rate) {
        Probe.Gradient gradient =
                probe(space, rows, trainingRows(rows), targets).gradient();
        learn(gradient, rate);
        return gradient;
    }

    void learn(Probe.Gradient gradient, double rate) {
        adam.step(logs, new double[] {gradient.logGamma(), gradient.logRidge()}, rate, 5);
        logs[0] = Stats.clamp(logs[0], -1.5, 2.5);
    }

    /** The rows nearest to a random one, in random order. */
    static int[] neighbourhood(Rows rows, Points points, SplittableRandom random) {
        float[] squared = Scratch.get().row(points.padded());
        points.squaredDistances(rows.values, random.nextInt(rows.size()) * rows.width, squared);
        int count = Math.min(ROWS, rows.size());
        int[] near = Stats.positionsOfLeast(squared, rows.size(), count);
        for (int i = 0; i < count; i++) {
            int other = i + random.nextInt(near.length - i);
            int swapped = near[other];
            near[other] = near[i];
            near[i] = swapped;
        }
        return Arrays.copyOf(near, count);
    }
}
