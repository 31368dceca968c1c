package localsvm.core.global;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Shrinks a global level whose regions are solved, and which a refit would solve again. */
public final class CompactLevel {
    private CompactLevel() {}

    /**
     * Keeps of the folds' fits only what gives the coordinates. A kernel with all pairs of large categories has its other
     * tables rounded.
     *
     * @param noise the variance that rounding may add to g
     */
    public static GlobalLevel of(GlobalLevel level, double noise) {
        GlobalMachine refitted = level.refitted();
        return new GlobalLevel(
                shrunk(level.planned(), level.coordinates(), noise),
                refitted == null ? null : shrunk(refitted, List.of(), noise),
                level.share(),
                level.coordinates());
    }

    private static GlobalMachine shrunk(GlobalMachine machine, List<GlobalLevel.Coordinate> coordinates, double noise) {
        float[][][] kept = new float[machine.outputs()][CrossFitting.FITS][];
        double gap = machine.gap();
        for (int output = 0; output < kept.length; output++) {
            AdditiveKernel kernel = machine.kernels().get(output);
            BitSet givesCoordinate = termsOf(coordinates, output);
            for (int fit = 0; fit < CrossFitting.FITS; fit++) {
                int terms = fit == CrossFitting.FULL ? kernel.terms().size() : givesCoordinate.length();
                kept[output][fit] = Arrays.copyOf(machine.coefficients()[output][fit], kernel.starts()[terms]);
            }
            // A certificate by curvature holds only for the coefficients at which it was measured.
            if (noise > 0 && kernel.hasRarities() && kernel.cap() == null) {
                double moved = round(kernel, givesCoordinate, kept[output][CrossFitting.FULL], noise);
                double distance = Math.sqrt(machine.gap() / kernel.lambda()) + moved;
                gap = Math.max(gap, kernel.lambda() * distance * distance);
            }
        }
        return new GlobalMachine(
                machine.kernels(),
                machine.folds(),
                kept,
                IntStream.range(0, kept.length).mapToDouble(machine::norm).toArray(),
                machine.weight(),
                gap,
                machine.converged(),
                machine.stiffness());
    }

    private static BitSet termsOf(List<GlobalLevel.Coordinate> coordinates, int output) {
        BitSet terms = new BitSet();
        coordinates.stream()
                .filter(coordinate -> coordinate.output() == output)
                .forEach(coordinate -> terms.set(coordinate.term()));
        return terms;
    }

    /** Rounds in place, and returns the norm of the change. A step of s adds a variance of s²/12. */
    private static double round(AdditiveKernel kernel, BitSet spared, float[] coefficients, double noise) {
        List<Term> terms = kernel.terms();
        int[] starts = kernel.starts();
        int[] tables = IntStream.range(0, terms.size())
                .filter(t -> terms.get(t).kind().equals("table") && !spared.get(t))
                .toArray();
        double squaredChange = 0;
        for (int t : tables) {
            double step = Math.sqrt(12 * noise / tables.length / terms.get(t).squaredSup());
            // A power of two leaves the low bytes 0.
            double binary = Math.scalb(1.0, Math.getExponent(step));
            for (int k = starts[t]; k < starts[t + 1]; k++) {
                float rounded = (float) (Math.rint(coefficients[k] / binary) * binary) + 0f;
                squaredChange += Math.pow((double) rounded - coefficients[k], 2);
                coefficients[k] = rounded;
            }
        }
        return Math.sqrt(squaredChange);
    }
}
