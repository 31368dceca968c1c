package localsvm.core.metric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import localsvm.core.Fit;
import localsvm.core.data.Rows;
import localsvm.core.settings.Settings;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FineStructureTest {
    private static final double[] EVEN = {1, 1, 1, 1};
    private static final List<List<Integer>> SUSPECTS =
            List.of(List.of(1), List.of(0, 1), List.of(1, 3), List.of(2, 3));

    private static double ripples(double[] x) {
        return 2 * Math.sin(8 * x[1]) * Math.sin(8 * x[3]);
    }

    private static double[] scales(long seed, ToDoubleFunction<double[]> missed) {
        Random random = new Random(seed);
        Rows rows = Fit.labelled(
                        Fit.uniformPoints(random, 5_000, EVEN.length),
                        x -> missed.applyAsDouble(x) + random.nextGaussian())
                .merged();
        return new FineStructure(rows, EVEN.length, new double[][] {rows.label}).favour(EVEN, SUSPECTS);
    }

    @Property(tries = 20, seed = "1")
    void noiseFavoursNoColumn(@ForAll long seed) {
        assertThat(scales(seed, x -> 0)).containsExactly(EVEN);
    }

    @Property(tries = 10, seed = "2")
    void thePairWhoseNeighboursAgreeIsFavoured(@ForAll long seed) {
        assertThat(scales(seed, FineStructureTest::ripples))
                .containsExactly(new double[] {1, Math.sqrt(10), 1, Math.sqrt(10)}, within(1e-9));
    }

    @Test
    void aFineMapDoesNotHideALargerSignalInOtherColumns() {
        Random random = new Random(4);
        double[] districts = random.doubles(144, -1.7, 1.7).toArray();
        ToDoubleFunction<double[]> truth = x -> districts[12 * (int) (3 * x[1] + 6) + (int) (3 * x[3] + 6)]
                + 1.5 * Math.sin(1.25 * (x[0] + x[2] + x[4] + x[5] + x[6]));

        Fit fit = Fit.train(
                Settings.DEFAULTS,
                0,
                Fit.labelled(
                        Fit.uniformPoints(random, 5_000, 8),
                        x -> truth.applyAsDouble(x) + 0.3 * random.nextGaussian()));

        // A metric of the map alone errs by 1.0.
        assertThat(fit.error(Fit.uniformPoints(random, 1_000, 8), truth)).isLessThan(0.85);
    }

    @Test
    void aFineMapAmongManyColumnsIsLearned() {
        Random random = new Random(3);
        ToDoubleFunction<double[]> truth = x -> x[1] * x[3] + ripples(x) + x[0] + x[2] + x[4];

        Fit fit = Fit.train(
                Settings.DEFAULTS,
                0,
                Fit.labelled(
                        Fit.uniformPoints(random, 8_000, 20), x -> truth.applyAsDouble(x) + random.nextGaussian()));

        // The ripples alone average 0.81.
        assertThat(fit.error(Fit.uniformPoints(random, 1_000, 20), truth)).isLessThan(0.45);
    }
}
