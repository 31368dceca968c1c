package localsvm.core.global;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The cells into which some coordinates divide the rows. */
public sealed interface Grouping extends Serializable {
    /** How many cells there are. It is also the index of a point in none of them, whose effect is always 0. */
    int count();

    int[] coordinates();

    /** The cell of a scaled point. */
    int of(float[] scaled, int at);

    /** The same for a point that is trained on. */
    default int ofTrainingRow(float[] scaled, int at) {
        return of(scaled, at);
    }

    /** One cell for all the rows. */
    record Whole() implements Grouping {
        @Override
        public int count() {
            return 1;
        }

        @Override
        public int[] coordinates() {
            return new int[0];
        }

        @Override
        public int of(float[] scaled, int at) {
            return 0;
        }
    }

    /** A cell for each level of one category. */
    record Levels(int coordinate, int count) implements Grouping {
        @Override
        public int[] coordinates() {
            return new int[] {coordinate};
        }

        @Override
        public int of(float[] scaled, int at) {
            return Math.min(count, (int) scaled[at + coordinate]);
        }
    }

    /** A cell for each of some values of a number, which ascend. */
    record Values(int coordinate, float[] values) implements Grouping {
        @Override
        public int count() {
            return values.length;
        }

        @Override
        public int[] coordinates() {
            return new int[] {coordinate};
        }

        @Override
        public int of(float[] scaled, int at) {
            float value = scaled[at + coordinate] + 0f;
            int low = 0;
            // The sign bit takes the place of a branch that could not be predicted.
            for (int left = values.length; left > 1; left -= left / 2) {
                low += (left / 2) & ~(Float.floatToRawIntBits(value - values[low + left / 2]) >> 31);
            }
            return low < values.length && values[low] == value ? low : values.length;
        }
    }

    /** A cell for each combination of two categories among the {@code keys}, which ascend. */
    record Pairs(int first, int second, long[] keys) implements Grouping {
        public static long key(long firstLevel, long secondLevel) {
            return firstLevel << Integer.SIZE | secondLevel;
        }

        @Override
        public int count() {
            return keys.length;
        }

        @Override
        public int[] coordinates() {
            return new int[] {first, second};
        }

        @Override
        public int of(float[] scaled, int at) {
            long key = key((long) scaled[at + first], (long) scaled[at + second]);
            int low = 0;
            // The sign bit takes the place of a branch that could not be predicted.
            for (int left = keys.length; left > 1; left -= left / 2) {
                low += (left / 2) & ~(int) ((key - keys[low + left / 2]) >> 63);
            }
            return low < keys.length && keys[low] == key ? low : keys.length;
        }
    }

    /**
     * Groups points by how common their pair of levels is, since a rare combination can be a signal in itself. It counts
     * the sample's distinct combinations of all the categories, less the point's own, so training rows look like new ones.
     *
     * @param counts for each of the pairs
     */
    record Rarity(Pairs pairs, int[] counts, Combinations sample) implements Grouping {
        private static final int[] LOWEST_COUNTS = {0, 1, 2, 4, 12, 48};
        private static final int LOWEST_WIDE_BAND = 4;
        private static final double NEARLY_ALL = 0.9;

        @Override
        public int count() {
            return LOWEST_COUNTS.length;
        }

        @Override
        public int[] coordinates() {
            return pairs.coordinates();
        }

        @Override
        public int of(float[] scaled, int at) {
            return cell(scaled, at, false);
        }

        @Override
        public int ofTrainingRow(float[] scaled, int at) {
            return cell(scaled, at, sample.unlisted());
        }

        private int cell(float[] scaled, int at, boolean knownInSample) {
            int pair = pairs.of(scaled, at);
            if (pair == pairs.count()) {
                return 0;
            }
            int cell = band(counts[pair]);
            return cell > band(counts[pair] - 1) && (knownInSample || sample.contains(scaled, at)) ? cell - 1 : cell;
        }

        /**
         * Without the sample's hashes, by which one could test for a row. Where nearly each of the training rows has a
         * combination of its own there, new rows will have none. Otherwise a row must count itself, so the narrow bands, which
         * one row more would cross, become one.
         */
        Rarity withoutHashes(long rows) {
            if (sample.hashes().length >= NEARLY_ALL * rows) {
                // All that matters of a count is its band, and whether one row less would leave it.
                int[] coarse = Arrays.stream(counts)
                        .map(count -> Math.min(count, LOWEST_COUNTS[band(count)] + 1))
                        .toArray();
                return new Rarity(pairs, coarse, new Combinations(sample.from(), sample.to(), new long[0]));
            }
            int[] common = IntStream.range(0, counts.length)
                    .filter(pair -> counts[pair] >= LOWEST_WIDE_BAND)
                    .toArray();
            return new Rarity(
                    new Pairs(
                            pairs.first(),
                            pairs.second(),
                            Arrays.stream(common)
                                    .mapToLong(pair -> pairs.keys()[pair])
                                    .toArray()),
                    Arrays.stream(common)
                            .map(pair -> LOWEST_COUNTS[band(counts[pair])])
                            .toArray(),
                    Combinations.NONE);
        }

        private static int band(int count) {
            int found = Arrays.binarySearch(LOWEST_COUNTS, count);
            return found >= 0 ? found : -found - 2;
        }
    }

    /** A set of combinations of the categories from one coordinate up to another, as ascending hashes. */
    record Combinations(int from, int to, long[] hashes) implements Serializable {
        public static final Combinations NONE = new Combinations(0, 0, new long[0]);

        public static long hash(float[] scaled, int at, int from, int to) {
            return CrossFitting.key(0, scaled, at + from, to - from);
        }

        /** Whether it has coordinates but no hashes. It is then taken to hold every training row, and no other. */
        boolean unlisted() {
            return from < to && hashes.length == 0;
        }

        boolean contains(float[] scaled, int at) {
            return Arrays.binarySearch(hashes, hash(scaled, at, from, to)) >= 0;
        }
    }
}
