package localsvm.core.metric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import localsvm.core.Fit;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.features.Metric;
import localsvm.core.model.Classification;
import org.junit.jupiter.api.Test;

class GlobalMetricTest {
    private static final int WIDTH = 12;

    @Test
    void aClassifiersMetricMixesTheColumnsThatActTogetherAndFewOthers() {
        Random random = new Random(3);
        Rows rows = Fit.labelled(
                Stream.generate(() -> random.doubles(WIDTH, -1, 1).toArray())
                        .limit(2_000)
                        .toArray(double[][]::new),
                x -> Math.sin(3 * (x[0] + x[1])) + 0.5 * random.nextGaussian() > 0 ? 1 : 0);

        Metric metric = GlobalMetric.learn(
                        Space.euclidean(WIDTH),
                        rows,
                        new GlobalMetric.Options(
                                new Classification(2),
                                Holdout.NONE,
                                Space.euclidean(WIDTH).unitScales(),
                                List.of(),
                                WIDTH,
                                GlobalMetric.Offsets.NONE,
                                1,
                                0))
                .metric()
                .orElseThrow();

        double[][] mixing = metric.mixing();
        double byChance = 0;
        for (int a = 2; a < WIDTH; a++) {
            for (int b = 2; b < a; b++) {
                byChance += mixing[a][b] * mixing[a][b];
            }
        }
        assertThat(mixing[0][1] / mixing[0][0]).isGreaterThan(0.1);
        assertThat(Math.sqrt(byChance)).isLessThan(0.1);
    }
}
