package localsvm.core.kernel;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;

/** Means of groups of rows, with the most common level of each category. */
public final class Centroids {
    private static final int ROUNDS = 3;

    private Centroids() {}

    /**
     * At most so many centres by k-means, one after another. Each is the mean of at least {@code minRows} rows, or of them all.
     *
     * @param rows in random order
     */
    public static double[] ofClusters(Space space, double[] scales, Rows rows, int count, int minRows) {
        double[] centres = seeds(space, rows, Math.max(1, count));
        for (int round = 0; round < ROUNDS; round++) {
            int least = round == ROUNDS - 1 ? minRows : 1;
            List<int[]> groups = clusters(new Points(space, scales, centres), rows).stream()
                    .filter(members -> members.length >= least)
                    .toList();
            centres = of(space, rows, groups.isEmpty() ? List.of(Stats.range(rows.size())) : groups);
        }
        return centres;
    }

    /** A cluster's commonest levels tend to stay its seed's, so a seed takes every second one from another row. */
    private static double[] seeds(Space space, Rows rows, int count) {
        double[] seeds = rows.head(count).values.clone();
        for (int k = 0; k < seeds.length / rows.width; k++) {
            for (int j = space.numeric() + 1; j < rows.width; j += 2) {
                seeds[k * rows.width + j] = rows.value((k + count) % rows.size(), j);
            }
        }
        return seeds;
    }

    private static List<int[]> clusters(Points centres, Rows rows) {
        List<IntStream.Builder> members =
                Stream.generate(IntStream::builder).limit(centres.size()).toList();
        for (int i = 0; i < rows.size(); i++) {
            members.get(centres.nearest(rows.values, i * rows.width)).add(i);
        }
        return members.stream().map(cluster -> cluster.build().toArray()).toList();
    }

    /** The centre of each group, one after another. Of levels that are equally common, the first row's wins. */
    private static double[] of(Space space, Rows rows, List<int[]> groups) {
        double[] centres = new double[groups.size() * rows.width];
        for (int g = 0; g < groups.size(); g++) {
            int[] members = groups.get(g);
            for (int i : members) {
                for (int j = 0; j < space.numeric(); j++) {
                    centres[g * rows.width + j] += rows.value(i, j) / members.length;
                }
            }
            for (int j = space.numeric(); j < rows.width; j++) {
                Map<Double, Integer> counts = new LinkedHashMap<>();
                for (int i : members) {
                    counts.merge(rows.value(i, j), 1, Integer::sum);
                }
                centres[g * rows.width + j] = Collections.max(counts.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
            }
        }
        return centres;
    }
}
