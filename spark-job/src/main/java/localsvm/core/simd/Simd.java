package localsvm.core.simd;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses the twin, once for the JVM. */
public final class Simd {
    public static final String FLAG = "--add-modules=jdk.incubator.vector";

    private static final @Nullable String SLOW_REASON = findSlowReason();

    /** Whether this JVM runs the Vector API twin. */
    public static final boolean VECTORISED = SLOW_REASON == null;

    public static final Loops LOOPS = VECTORISED ? new IsolatedLoops() : new ScalarLoops();

    private Simd() {}

    /** Why this JVM runs the scalar twin, and the remedy. */
    public static Optional<String> slowReason() {
        return Optional.ofNullable(SLOW_REASON);
    }

    /** Only the optimising compiler turns vector code into vector instructions. Without it the scalar twin is far faster. */
    private static @Nullable String findSlowReason() {
        if (option("UseFMA").equals("false")) {
            return "the processor has no FMA instruction, or it is switched off, and Java's emulation of it is hundreds of times slower. Use machines with FMA";
        }
        if (option("UseCompiler").equals("false") || option("TieredStopAtLevel").matches("[0-3]")) {
            return "Java's optimising compiler is off. Remove -XX:TieredStopAtLevel or -Xint from the Java options";
        }
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return "Java lacks the vector module. Add " + FLAG
                    + " to the Java options, on Spark to spark.driver.extraJavaOptions and spark.executor.extraJavaOptions";
        }
        return VectorLoops.suitsProcessor() ? null : "the processor has no vector instructions of a usable width";
    }

    /** Empty on a JVM that does not say. */
    private static String option(String name) {
        try {
            return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .getVMOption(name)
                    .getValue();
        } catch (IllegalArgumentException | LinkageError e) {
            return "";
        }
    }
}
