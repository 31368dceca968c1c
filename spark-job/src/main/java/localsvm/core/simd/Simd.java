package localsvm.core.simd;

/** Chooses the twin, once for the JVM. */
public final class Simd {
    public static final String FLAG = "--add-modules=jdk.incubator.vector";

    /** Whether this JVM runs the Vector API twin. */
    public static final boolean VECTORISED =
            ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent() && VectorLoops.suitsProcessor();

    public static final Loops LOOPS = VECTORISED ? new IsolatedLoops() : new ScalarLoops();

    private Simd() {}
}
