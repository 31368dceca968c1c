package localsvm.core.data;

/** Seeded hashes of row content. They replace random draws, so no result depends on row order or partitioning. */
public final class Hashing {
    private Hashing() {}

    /** A non-negative hash that is equal for rows whose features and label both agree. */
    public static long row(long seed, double[] features, int[] order, double label) {
        long hash = combine(seed, bits(label));
        for (int j : order) {
            hash = combine(hash, bits(features[j]));
        }
        return hash >>> 1;
    }

    /** One round of the SplitMix64 finaliser. */
    public static long combine(long hash, long value) {
        long z = (hash ^ value) + 0x9e3779b97f4a7c15L + (hash << 6);
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    /** A number in (0, 1], independent of the hash's own order and of other salts. */
    public static double uniform(long hash, long salt) {
        return ((combine(salt, hash) >>> 11) + 1) * 0x1p-53;
    }

    private static long bits(double value) {
        return Double.doubleToLongBits(value + 0.0); // turns -0.0 into 0.0
    }
}
