package localsvm.engine.rows;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import localsvm.core.data.Rows;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;

/** A sample of distinct rows misses a very common row, such as a dormant account's, or else has it with all its copies. This mends that. */
public final class CommonRows {
    /** A row is common if more than one in so many input rows is a copy of it. */
    private static final int ONE_IN = 1_000;

    /** Fewer input rows for each distinct one are too few copies to matter, or the error of counting the distinct ones. */
    private static final double MIN_COPIES = 1.03;

    private CommonRows() {}

    /** The survey's sample, in which every common row has its true share of the copies. */
    public static Rows inProportion(Survey survey, JavaRDD<Rows> blocks) {
        Rows sample = survey.sample();
        if (survey.complete() || survey.rows() < MIN_COPIES * survey.distinctRows()) {
            return sample;
        }
        Rows candidates = counted(blocks, candidates(blocks), sample.width);
        Rows common = candidates.filter(i -> candidates.copies[i] * ONE_IN > survey.rows());
        Rows rest = sample.filter(i -> Arrays.binarySearch(common.hash, sample.hash[i]) < 0);
        double sampled = rest.totalCopies() / (double) (survey.rows() - common.totalCopies());
        Arrays.setAll(common.copies, i -> Math.max(1, Math.round(sampled * common.copies[i])));
        Arrays.setAll(common.weight, i -> sampled * common.weight[i]);
        return Rows.concat(sample.width, List.of(rest, common)).merged();
    }

    /** Sorted hashes that include those of all the common rows (Misra and Gries, 1982). */
    private static long[] candidates(JavaRDD<Rows> blocks) {
        Map<Long, Long> counts = Transport.aggregate(
                blocks,
                new HashMap<Long, Long>(),
                (own, block) -> {
                    for (int i = 0; i < block.size(); i++) {
                        if (block.weight[i] > 0) {
                            own.merge(block.hash[i], 1L, Long::sum);
                        }
                    }
                    prune(own);
                },
                (left, right) -> {
                    right.forEach((hash, count) -> left.merge(hash, count, Long::sum));
                    prune(left);
                    return left;
                });
        return counts.keySet().stream().mapToLong(Long::longValue).sorted().toArray();
    }

    /** Takes the same amount off more than {@link #ONE_IN} counts, which can never use up a common row's. */
    private static void prune(Map<Long, Long> counts) {
        if (counts.size() > ONE_IN) {
            long cut =
                    counts.values().stream().mapToLong(Long::longValue).sorted().toArray()[counts.size() - ONE_IN - 1];
            counts.replaceAll((hash, count) -> count - cut);
            counts.values().removeIf(count -> count <= 0);
        }
    }

    /** The rows with the given hashes, merged over all the data. */
    private static Rows counted(JavaRDD<Rows> blocks, long[] hashes, int width) {
        return Transport.reduce(
                blocks.mapPartitions(source -> {
                    Rows found = new Rows(0, width);
                    while (source.hasNext()) {
                        Rows block = source.next();
                        Rows own = block.filter(
                                i -> block.weight[i] > 0 && Arrays.binarySearch(hashes, block.hash[i]) >= 0);
                        Arrays.fill(own.ids, Rows.NO_IDS);
                        found = Rows.concat(width, List.of(found, own)).merged();
                    }
                    return List.of(found).iterator();
                }),
                (left, right) -> Rows.concat(width, List.of(left, right)).merged());
    }
}
