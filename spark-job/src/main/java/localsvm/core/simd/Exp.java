package localsvm.core.simd;

/**
 * The constants of exp(x) = 2^k · p(r), with x = k ln 2 + r and p the Taylor polynomial. The JDK's own vector exp changes
 * its last bit when the JIT compiles it, which would make two runs differ.
 */
final class Exp {
    /** Below this the result is 0: it is under 1e-17, and subnormal floats are slow. */
    static final float CUTOFF = -40;

    static final float LOG2_E = (float) (1 / Math.log(2));
    /** Adding 1.5 · 2^23 rounds to a whole number and leaves it in the low bits. */
    static final float ROUNDER = 0x1.8p23f;

    static final float MINUS_LN2_HIGH = -0x1.63p-1f;
    static final float MINUS_LN2_LOW = (float) (-Math.log(2) - MINUS_LN2_HIGH);
    static final float C2 = 1f / 2;
    static final float C3 = 1f / 6;
    static final float C4 = 1f / 24;
    static final float C5 = 1f / 120;
    static final float C6 = 1f / 720;
    static final float C7 = 1f / 5040;
    static final int MANTISSA_BITS = 23;

    private Exp() {}
}
