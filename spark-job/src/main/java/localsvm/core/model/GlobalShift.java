package localsvm.core.model;

import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.GlobalMachine;
import localsvm.core.loss.Loss;

/** How far the global machine can move, and how far a local machine then follows its offsets. */
public final class GlobalShift {
    private GlobalShift() {}

    /** T: added rows that are a share e of all the rows move no fit's offset by more than e · T. */
    public static double perShare(GlobalLevel global, double lipschitz) {
        GlobalMachine machine = global.machine();
        double largest = 0;
        for (int output = 0; output < machine.outputs(); output++) {
            AdditiveKernel kernel = machine.kernels().get(output);
            double norm = machine.norm(output) + lipschitz * kernel.sup() / (2 * kernel.lambda());
            largest = Math.max(largest, kernel.scale() * kernel.sup() * norm);
        }
        return global.share() * largest;
    }

    /** s ℓ K² / λ, which is at least {@link #perShare} whatever the data, since ‖g‖ ≤ ℓK / (2λ). */
    public static double worstPerShare(AdditiveKernel kernel, double lipschitz) {
        return kernel.scale() * lipschitz * kernel.sup() * kernel.sup() / kernel.lambda();
    }

    /** The largest of those over the outputs, for the offset. */
    public static double worstPerShare(GlobalLevel global, double lipschitz) {
        return global.share()
                * global.machine().kernels().stream()
                        .mapToDouble(kernel -> worstPerShare(kernel, lipschitz))
                        .max()
                        .orElseThrow();
    }

    /** How far the offsets can be from those of the exact minimisers. */
    public static double solverError(GlobalLevel global) {
        return global.share()
                * global.machine().kernels().stream()
                        .mapToDouble(kernel -> kernel.scale()
                                * kernel.sup()
                                * Math.sqrt(global.machine().gap() / kernel.lambda()))
                        .max()
                        .orElseThrow();
    }

    /**
     * Where offsets move by at most d, a local machine moves by at most this over √λ: d√(M/8) if L″ ≤ M, and for a loss
     * with a kink √(s·d·range/2), with range the span of its slopes.
     */
    public static double response(Loss loss, double labelScale, double moved) {
        return Double.isFinite(loss.maxCurvature())
                ? moved * Math.sqrt(loss.maxCurvature() / 8)
                : Math.sqrt(labelScale * moved * (loss.upper(0) - loss.lower(0)) / 2);
    }

    /** The offset's own move, plus a local machine's response to it. */
    public static double withResponse(Loss loss, double labelScale, double lambda, double moved) {
        return moved + response(loss, labelScale, moved) / Math.sqrt(lambda);
    }
}
