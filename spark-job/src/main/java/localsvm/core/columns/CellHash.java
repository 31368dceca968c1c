package localsvm.core.columns;

/** Hashes of single cells. */
public final class CellHash {
    private static final long SEED = 0x9e3779b97f4a7c15L;

    private CellHash() {}

    /** Stored in the keys of very long categories, so it must never change. */
    public static long of(String text) {
        long hash = SEED;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
        }
        return mix(hash);
    }

    public static long of(double number) {
        return mix(Double.doubleToLongBits(number) + SEED);
    }

    /** SplitMix64's finalizer, less its sign bit. */
    private static long mix(long bits) {
        long mixed = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return (mixed ^ (mixed >>> 31)) >>> 1;
    }
}
