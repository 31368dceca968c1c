package localsvm.core.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.model.LabelledScores;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A row with two in five of the copies keeps that share in each kind of sample, whatever its hash. */
class ScoreSampleTest {
    private static final int ROWS = 30_000;

    /** In hash order. The common row has the label 1, and the others 0. */
    private static Rows rows(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Rows rows = new Rows(ROWS + 1, 1);
        for (int i = 0; i <= ROWS; i++) {
            rows.set(i, new double[] {random.nextDouble()}, i == ROWS ? 1 : 0, 1, seed);
        }
        rows.copies[ROWS] = 2 * ROWS / 3;
        rows.weight[ROWS] = (double) rows.copies[ROWS];
        return rows.merged();
    }

    private static double commonShare(Rows rows, double[] weight) {
        return new LabelledScores(rows.hash, rows.label, weight, new double[rows.size()][]).mean(i -> rows.label[i]);
    }

    @Property(tries = 10, seed = "1")
    void amongTheScoresThatReport(@ForAll long seed) {
        Rows rows = rows(seed);
        ScoreSample sample = new ScoreSample(0.1, 100);
        double[] weight = IntStream.range(0, rows.size())
                .mapToDouble(i -> rows.weight[i] * sample.factor(rows, i))
                .toArray();

        assertThat(commonShare(rows, weight)).isCloseTo(0.4, within(0.02));
        assertThat(Arrays.stream(weight).filter(own -> own > 0).count()).isBetween(2_700L, 3_300L);
        assertThat(ScoreSample.NONE.factor(rows, 0)).isZero();
    }

    @Property(tries = 10, seed = "2")
    void amongThoseThatAreCertified(@ForAll long seed) {
        Rows rows = rows(seed);

        LabelledScores some = new LabelledScores(
                        rows.hash, rows.label, rows.weight, rows.weight, new double[rows.size()][])
                .among(rows, 2_000);

        assertThat(some.size()).isBetween(2_000, 2_001);
        assertThat(some.mean(i -> some.label()[i])).isCloseTo(0.4, within(1e-9));
    }

    @Property(tries = 10, seed = "3")
    void amongThinnedRows(@ForAll long seed) {
        Rows thinned = rows(seed).thinned(1_000);

        assertThat(thinned.size()).isEqualTo(1_000);
        assertThat(commonShare(
                        thinned, Arrays.stream(thinned.copies).asDoubleStream().toArray()))
                .isCloseTo(0.4, within(0.01));
    }
}
