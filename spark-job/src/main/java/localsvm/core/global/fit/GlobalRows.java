package localsvm.core.global.fit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;

/** All the training rows, scaled and weighted by class, as the global machine reads them. */
public interface GlobalRows extends AutoCloseable {

    int MAX_FREQUENT = 1 << 16;

    /** The input rows that they stand for. */
    long copies();

    double weight();

    /** Folds that suit these rows. */
    CrossFitting folds();

    /** The same rows, without the validation rows. */
    GlobalRows forPlanning(Holdout holdout);

    RowSum.Source source(List<AdditiveKernel> kernels, List<Target> targets, CrossFitting folds);

    @Override
    default void close() {}

    /** Rows in this JVM, in a canonical order, whose values are their scaled features. */
    static GlobalRows of(Rows scaled, long seed) {
        return new LocalRows(scaled, seed);
    }

    /** The keys of the frequent points among some scaled rows, each with the sum of its rows' counts. */
    static Map<Long, Long> frequent(Rows scaled, long[] counts, long seed) {
        long[] keys = CrossFitting.keys(seed, scaled);
        // Most points are rare, and sorting spares each an entry in the map.
        int[] order = Stats.order(keys);
        Map<Long, Long> frequent = new HashMap<>();
        long copies = 0;
        for (int k = 0; k < order.length; k++) {
            copies = counts[order[k]] + (k > 0 && keys[order[k]] == keys[order[k - 1]] ? copies : 0);
            if (copies >= Holdout.FREQUENT) {
                frequent.put(keys[order[k]], copies);
            }
        }
        return frequent;
    }

    /** The most frequent of those, in a bounded number. */
    static Map<Long, Long> mostFrequent(Map<Long, Long> copies) {
        return copies.entrySet().stream()
                .sorted(Map.Entry.<Long, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(MAX_FREQUENT)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    static CrossFitting folds(long seed, Map<Long, Long> frequent) {
        return new CrossFitting(
                seed,
                false,
                mostFrequent(frequent).keySet().stream()
                        .mapToLong(Long::longValue)
                        .sorted()
                        .toArray());
    }

    /** The rows in equal blocks whose scores stay in cache. Their number is even, so that two cores get the same work. */
    static List<Design> designs(Rows scaled, CrossFitting folds) {
        int mostInPair = 1 << 14;
        int blockRows = scaled.size() / (2 * (scaled.size() / mostInPair + 1)) + 1;
        return IntStream.iterate(0, from -> from < scaled.size(), from -> from + blockRows)
                .mapToObj(from -> scaled.select(IntStream.range(from, Math.min(scaled.size(), from + blockRows))
                        .toArray()))
                .map(block -> Design.ofScaled(block, folds))
                .toList();
    }
}
