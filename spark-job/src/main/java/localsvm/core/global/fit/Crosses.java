package localsvm.core.global.fit;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import localsvm.core.data.Stats;
import localsvm.core.global.Grouping;

/**
 * Tables over all the pairs of the largest categories. Most of their cells hold a row or two, so no one table shows any
 * evidence, and they are tried together.
 */
final class Crosses {
    private static final int MAX_CATEGORIES = 9;

    /** At least two categories must have this many levels. */
    private static final int MANY_LEVELS = 50;

    /** The cells of all the tables. */
    private static final int MAX_CELLS = 1 << 20;

    private Crosses() {}

    static Grouping.Pairs pairs(Design rows, Grouping first, Grouping second) {
        int[] left = rows.cells(first);
        int[] right = rows.cells(second);
        return new Grouping.Pairs(
                first.coordinates()[0],
                second.coordinates()[0],
                distinct(IntStream.range(0, rows.size).mapToLong(i -> Grouping.Pairs.key(left[i], right[i]))));
    }

    private static long[] distinct(LongStream values) {
        long[] sorted = values.sorted().toArray();
        return IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                .mapToLong(i -> sorted[i])
                .toArray();
    }

    /** Each pair's cells with their rarity; none unless the categories are large. */
    static List<Grouping.Rarity> of(Design rows, List<Grouping> categories) {
        if (categories.stream().filter(cells -> cells.count() >= MANY_LEVELS).count() < 2) {
            return List.of();
        }
        List<Grouping> largest = categories.stream()
                .sorted(Comparator.comparingInt(cells -> -cells.count()))
                .limit(MAX_CATEGORIES)
                .sorted(Comparator.comparingInt(cells -> cells.coordinates()[0]))
                .toList();
        int from = categories.get(0).coordinates()[0];
        long[] hashes = IntStream.range(0, rows.size)
                .mapToLong(i -> Grouping.Combinations.hash(rows.scaled, i * rows.width, from, rows.width))
                .toArray();
        Grouping.Combinations sample = new Grouping.Combinations(from, rows.width, distinct(Arrays.stream(hashes)));
        int[] order = Stats.order(hashes);
        int[] firsts = IntStream.range(0, order.length)
                .filter(k -> k == 0 || hashes[order[k]] != hashes[order[k - 1]])
                .map(k -> order[k])
                .toArray();
        List<Grouping.Rarity> all = IntStream.range(0, largest.size() * largest.size())
                .parallel()
                .filter(k -> k / largest.size() < k % largest.size())
                .mapToObj(k -> {
                    Grouping.Pairs pairs =
                            pairs(rows, largest.get(k / largest.size()), largest.get(k % largest.size()));
                    int[] cell = rows.cells(pairs);
                    int[] counts = new int[pairs.count()];
                    Arrays.stream(firsts).forEach(i -> counts[cell[i]]++);
                    return new Grouping.Rarity(pairs, counts, sample);
                })
                .toList();
        return all.stream().mapToLong(rarity -> rarity.pairs().count()).sum() <= MAX_CELLS ? all : List.of();
    }
}
