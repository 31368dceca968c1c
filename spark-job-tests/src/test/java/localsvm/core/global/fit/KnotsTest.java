package localsvm.core.global.fit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import localsvm.core.data.Stats;
import localsvm.core.global.Axis;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class KnotsTest {
    private static final double[] NORMAL = Stats.sorted(
            DoubleStream.generate(new Random(1)::nextGaussian).limit(50_000).toArray());

    /** The mean squared error of sin 2x, interpolated between the knots of a pair. */
    private static double gridError(double allRows) {
        Axis axis = new Axis(0, null, Knots.ofPair(14, allRows, 1).among(NORMAL));
        return Arrays.stream(NORMAL)
                .map(x -> {
                    double position = axis.position(x);
                    int knot = (int) position;
                    double left = Math.sin(2 * axis.knots()[knot]);
                    double right = Math.sin(2 * axis.knots()[knot + 1]);
                    return Math.pow(left + (position - knot) * (right - left) - Math.sin(2 * x), 2);
                })
                .average()
                .orElseThrow();
    }

    @Test
    void theGridsOwnErrorFallsWithRowsThatTheSampleLeavesOut() {
        assertThat(gridError(1e6)).isLessThan(gridError(1e5) / 3);
        assertThat(gridError(1e7)).isLessThan(gridError(1e6));
    }

    @Property(tries = 50, seed = "1")
    void refiningKeepsTheGridSmallAndItsMiddleAsFine(
            @ForAll @IntRange(min = 6, max = 14) int count,
            @ForAll @LongRange(min = 1, max = 5_000_000) long rows,
            @ForAll @IntRange(min = 1, max = 4) int outputs) {
        double[] knots = Knots.ofPair(count, (double) rows, outputs).among(NORMAL);
        int middle = knots.length / 2;
        long between = Arrays.stream(NORMAL)
                .filter(x -> x > knots[middle - 1] && x <= knots[middle])
                .count();

        assertThat(knots).isSorted().doesNotHaveDuplicates().hasSizeGreaterThanOrEqualTo(count);
        assertThat(outputs * Math.pow(knots.length, 4)).isLessThan(Math.pow(25, 4));
        assertThat(between / (double) NORMAL.length).isLessThan(1.001 / (count - 1));
    }
}
