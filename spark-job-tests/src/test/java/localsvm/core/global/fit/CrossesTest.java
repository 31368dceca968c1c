package localsvm.core.global.fit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.FeatureSchema;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.junit.jupiter.api.Test;

class CrossesTest {
    private static final int LEVELS = 80;
    private static final FeatureSchema ADDRESSES = new FeatureSchema(Stream.of("billing", "shipping", "shop")
            .map(name -> new FeatureSchema.Feature(
                    name, IntStream.range(0, LEVELS).mapToObj(Integer::toString).toList()))
            .toList());

    private final Random random = new Random(1);

    private double[][] orders(int count) {
        return random.ints(count, 0, LEVELS)
                .mapToObj(billing -> new double[] {
                    billing, random.nextInt(4) == 0 ? random.nextInt(LEVELS) : billing, random.nextInt(LEVELS)
                })
                .toArray(double[][]::new);
    }

    private static double differs(double[] order) {
        return order[0] == order[1] ? 0 : 3;
    }

    @Test
    void whetherTwoLargeCategoriesAgreeIsLearnedWithoutTheNoiseOfTheirTables() {
        Fit fit = Fit.train(
                Settings.DEFAULTS.with(Catalog.EFFORT, 0.1),
                ADDRESSES,
                0,
                Fit.labelled(orders(5_000), x -> differs(x) + random.nextGaussian()));

        assertThat(fit.error(orders(2_000), CrossesTest::differs)).isLessThan(0.15);
    }
}
