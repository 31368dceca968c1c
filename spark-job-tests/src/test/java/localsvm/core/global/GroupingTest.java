package localsvm.core.global;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import localsvm.core.data.Stats;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class GroupingTest {
    @Property(tries = 50, seed = "1")
    void aPairHasTheCellOfItsKeyOrNone(@ForAll long seed, @ForAll @IntRange(max = 20) int draws) {
        Random random = new Random(seed);
        List<Long> keys = LongStream.generate(() -> Grouping.Pairs.key(random.nextInt(4), random.nextInt(4)))
                .limit(draws)
                .sorted()
                .distinct()
                .boxed()
                .toList();
        Grouping pairs =
                new Grouping.Pairs(0, 1, keys.stream().mapToLong(key -> key).toArray());

        for (int first = -1; first <= 4; first++) {
            for (int second = -1; second <= 4; second++) {
                int listed = keys.indexOf(Grouping.Pairs.key(first, second));
                assertThat(pairs.of(new float[] {first, second}, 0)).isEqualTo(listed < 0 ? keys.size() : listed);
            }
        }
    }

    @Property(tries = 50, seed = "1")
    void aNumberHasTheCellOfItsValueOrNone(@ForAll long seed, @ForAll @IntRange(max = 20) int draws) {
        List<Integer> quarters =
                new Random(seed).ints(draws, -6, 7).sorted().distinct().boxed().toList();
        Grouping values = new Grouping.Values(
                0, Stats.narrowed(quarters.stream().mapToDouble(k -> k / 4.0).toArray()));

        for (int k = -7; k <= 7; k++) {
            int cell = quarters.contains(k) ? quarters.indexOf(k) : quarters.size();
            assertThat(values.of(new float[] {k == 0 ? -0f : k / 4f}, 0)).isEqualTo(cell);
        }
    }
}
