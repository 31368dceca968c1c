package localsvm.core.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class StatsTest {
    private static int[] sorted(int count, Comparator<Integer> order) {
        return IntStream.range(0, count).boxed().sorted(order).mapToInt(i -> i).toArray();
    }

    @Property(tries = 200, seed = "1")
    void longsAreOrderedAsByTheJdksStableSort(@ForAll long[] keys) {
        assertThat(Stats.order(keys)).isEqualTo(sorted(keys.length, Comparator.comparingLong(i -> keys[i])));
    }

    @Property(tries = 200, seed = "1")
    void theLeastValuesAreThoseThatASortPutsFirst(
            @ForAll @Size(min = 9) float[] values, @ForAll @IntRange(min = 1, max = 8) int wanted) {
        int count = values.length - 1;
        assertThat(Stats.least(values, count, wanted))
                .containsExactly(IntStream.range(0, count)
                        .mapToDouble(i -> values[i])
                        .sorted()
                        .limit(wanted)
                        .toArray());
    }

    @Property(tries = 200, seed = "1")
    void doublesAreOrderedAsByTheJdksStableSort(@ForAll double[] values) {
        assertThat(Stats.order(values)).isEqualTo(sorted(values.length, Comparator.comparingDouble(i -> values[i])));
    }
}
