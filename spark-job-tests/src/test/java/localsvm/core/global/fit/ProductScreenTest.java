package localsvm.core.global.fit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ProductScreenTest {
    private static final int ROWS = 2_000;
    private static final int COLUMNS = 200;

    @Property(tries = 10, seed = "1")
    void theOneProductInTheResidualsComesFirstAmongFewOthers(@ForAll long seed) {
        Random random = new Random(seed);
        List<int[]> bins = Stream.generate(() -> random.ints(ROWS, 0, 4).toArray())
                .limit(COLUMNS)
                .toList();
        double[] slope = IntStream.range(0, ROWS)
                .mapToDouble(i -> 0.2 * (bins.get(17)[i] - 1.5) * (bins.get(150)[i] - 1.5) + random.nextGaussian())
                .toArray();

        List<int[]> pairs = ProductScreen.pairs(bins, slope);

        assertThat(pairs).hasSizeBetween(1, 4);
        assertThat(pairs.get(0)).containsExactly(17, 150);
    }

    @Test
    void columnsThatActOnlyTogetherAreFoundInAWideTable() {
        Random random = new Random(2);
        ToDoubleFunction<double[]> logOdds = x -> x[0] + (x[31] * x[120] + x[77] * x[190]) / 2;

        Fit fit = Fit.train(
                Settings.DEFAULTS.with(Catalog.EFFORT, 0.1),
                2,
                Fit.labelled(
                        Fit.uniformPoints(random, 2 * ROWS, COLUMNS),
                        x -> random.nextDouble() * (1 + Math.exp(-logOdds.applyAsDouble(x))) < 1 ? 1 : 0));

        // One product that is missed would leave 0.5.
        assertThat(fit.error(Fit.uniformPoints(random, 500, COLUMNS), logOdds)).isLessThan(0.45);
    }
}
