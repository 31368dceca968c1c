package localsvm.core.metric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import org.junit.jupiter.api.Test;

class ProbeTest {
    private static final int TRAINING_ROWS = 60;
    private static final double STEP = 1e-2;

    private final Random random = new Random(14);
    private final Rows rows = Fit.labelled(
            Stream.generate(() -> new double[] {random.nextGaussian(), random.nextGaussian(), random.nextInt(3)})
                    .limit(100)
                    .toArray(double[][]::new),
            x -> Math.sin(2 * x[0]) + x[2] + 0.1 * random.nextGaussian());

    /** The probe after a change in the logarithms of the first scale, the mismatch, γ and the ridge. */
    private Probe probe(double[] logs) {
        Rows scaled = rows.filter(i -> true);
        Arrays.setAll(scaled.values, k -> rows.values[k] * (k % 3 == 0 ? Math.exp(logs[0]) : 1));
        return new Probe(
                new Space(2, new int[] {3}, new double[] {2 * Math.exp(logs[1])}),
                scaled,
                TRAINING_ROWS,
                new double[][] {rows.label},
                Math.exp(logs[2]),
                0.1 * Math.exp(logs[3]),
                new Probe.Buffers());
    }

    @Test
    void theGradientMatchesAFiniteDifference() {
        Probe.Gradient gradient = probe(new double[4]).gradient();
        double byScale = IntStream.range(0, rows.size())
                .mapToDouble(i -> gradient.coordinates()[0][i] * rows.value(i, 0))
                .sum();
        double[] analytic = {byScale, gradient.logMismatch()[0], gradient.logGamma(), gradient.logRidge()};
        for (int k = 0; k < analytic.length; k++) {
            double[] logs = new double[4];
            logs[k] = STEP;
            double above = probe(logs).heldOutError();
            logs[k] = -STEP;
            // The gradient is of half the squared error.
            assertThat(analytic[k]).isCloseTo((above - probe(logs).heldOutError()) / (4 * STEP), withinPercentage(1));
        }
    }
}
