package localsvm.core.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CurveTest {
    @Property(tries = 100, seed = "1")
    void aPositionCountsTheKnotsPassedAndStopsAtTheEnds(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 70) int count) {
        Random random = new Random(seed);
        double[] knots = random.doubles(count, -1, 1).sorted().toArray();

        assertThat(Curve.position(knots, Double.NEGATIVE_INFINITY)).isZero();
        assertThat(Curve.position(knots, Double.POSITIVE_INFINITY)).isEqualTo(count - 1);
        for (int k = 0; k < count; k++) {
            assertThat(Curve.position(knots, knots[k])).isEqualTo(k);
        }
        for (int k = 1; k < count; k++) {
            double share = random.nextDouble();
            assertThat(Curve.position(knots, knots[k - 1] + share * (knots[k] - knots[k - 1])))
                    .isCloseTo(k - 1 + share, within(1e-6));
        }
    }

    @Test
    void bothZerosLieOnAKnotAtZero() {
        assertThat(Curve.position(new double[] {-1, 0, 1}, -0.0)).isEqualTo(1);
        assertThat(Curve.position(new double[] {-1, -0.0, 1}, 0)).isEqualTo(1);
    }

    @Test
    void theInverseOfAFlatStretchIsItsEnd() {
        Curve curve = new Curve(new double[] {0, 1, 2, 3, 4}, new double[] {5, 6, 6, 7, 7});

        assertThat(curve.inverse(6)).isEqualTo(2);
        assertThat(curve.inverse(7)).isEqualTo(4);
    }
}
