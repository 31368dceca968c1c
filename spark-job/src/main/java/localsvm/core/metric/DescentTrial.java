package localsvm.core.metric;

/**
 * Ends a descent early where its probes add nothing to the offsets. A signal that lies across many columns can be slow to show, so a
 * descent that has about drawn level gets more time.
 */
final class DescentTrial {
    /** Probes that save this share of the error that the offsets leave, over one stretch of steps, have found something. */
    private static final double PASSING_GAIN = 0.005;

    /** By stretch, the gain that earns another one. The first only warms up. */
    private static final double[] LEAST_GAINS = {Double.NEGATIVE_INFINITY, -0.002, 0.002, PASSING_GAIN};

    private final int stretch;
    private int steps;
    private double probeError;
    private double offsetError;
    private boolean passed;

    DescentTrial(int stretch) {
        this.stretch = Math.max(1, stretch);
    }

    /** Takes one step's held-out errors, with the probe and without it, and says whether to give up. */
    boolean failsAfter(double ofProbe, double ofOffsets) {
        probeError += ofProbe;
        offsetError += ofOffsets;
        if (passed || ++steps % stretch != 0) {
            return false;
        }
        int finished = steps / stretch - 1;
        double gain = 1 - probeError / offsetError;
        probeError = 0;
        offsetError = 0;
        boolean fails = gain < LEAST_GAINS[finished];
        passed = finished > 0 && !(gain < PASSING_GAIN);
        return fails;
    }
}
