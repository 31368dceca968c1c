package localsvm.core.model;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Points;
import localsvm.core.kernel.Scratch;
import localsvm.core.simd.Loops;
import org.jspecify.annotations.Nullable;

/** One region's kernel machines, which share its support vectors. Immutable and thread-safe. */
public final class LocalMachine {
    public static final int LANDMARK = -1;

    private final RegionPlan plan;
    private final int[] supportRows;
    private final Points points;
    private final float[] vectors;
    private final double[][] coefficients;
    private final @Nullable Points anchors;

    /**
     * @param supportRows each support vector's position among the region's rows, or {@link #LANDMARK}
     * @param vectors the support vectors, one after another
     * @param coefficients α for each output, padded with zeros; equal outputs may share one array
     */
    public LocalMachine(Space space, RegionPlan plan, int[] supportRows, double[] vectors, double[][] coefficients) {
        this.plan = plan;
        this.supportRows = supportRows;
        this.coefficients = coefficients;
        this.vectors = Stats.narrowed(vectors);
        points = new Points(space, plan.scales(), vectors);
        anchors = plan.noise() == null
                ? null
                : new Points(space, plan.scales(), plan.noise().anchors());
    }

    /** From coefficients over the plan's landmarks. */
    public static LocalMachine onLandmarks(Space space, RegionPlan plan, double[][] coefficients) {
        double[] landmarks = Objects.requireNonNull(plan.landmarks());
        int[] positions = new int[landmarks.length / space.width()];
        Arrays.fill(positions, LANDMARK);
        return new LocalMachine(space, plan, positions, landmarks, coefficients);
    }

    /** From α over all of the region's rows. */
    public static LocalMachine of(Space space, RegionPlan plan, Rows rows, double[][] alpha) {
        int[] support = IntStream.range(0, rows.size())
                .filter(i -> Arrays.stream(alpha).anyMatch(a -> a[i] != 0))
                .toArray();
        IdentityHashMap<double[], double[]> shared = new IdentityHashMap<>();
        double[][] coefficients = Arrays.stream(alpha)
                .map(all -> shared.computeIfAbsent(
                        all,
                        a -> Arrays.copyOf(
                                Arrays.stream(support).mapToDouble(i -> a[i]).toArray(), Loops.padded(support.length))))
                .toArray(double[][]::new);
        return new LocalMachine(space, plan, support, rows.select(support).values, coefficients);
    }

    public RegionPlan plan() {
        return plan;
    }

    public int[] supportRows() {
        return supportRows;
    }

    public float[] vectors() {
        return vectors;
    }

    public double[][] coefficients() {
        return coefficients;
    }

    /** An output's α over all of the region's rows. A machine on landmarks does not keep it, and gives zeros. */
    public double[] alpha(int output, int rows) {
        double[] alpha = new double[rows];
        for (int k = 0; k < supportRows.length && plan.landmarks() == null; k++) {
            alpha[supportRows[k]] = coefficients[output][k];
        }
        return alpha;
    }

    /** Fills {@code values} with f_b at the point for each output, in the label's units, then its {@link #noise} if it has one. */
    public void evaluate(double[] point, int at, double[] values) {
        Scratch scratch = Scratch.get();
        float[] row = scratch.row(points.padded());
        plan.kernel().row(points, point, at, row);
        for (int output = 0; output < coefficients.length; output++) {
            double scaled = plan.shifts()[output] + scratch.dot(row, coefficients[output]);
            values[output] = plan.labelScale().centre() + plan.labelScale().scale() * scaled;
        }
        if (anchors != null) {
            values[coefficients.length] = noise(point, at);
        }
    }

    /** The noise level at the point by the region's {@link NoiseMap}, or 0 if it has none. */
    public double noise(double[] point, int at) {
        return plan.noise() == null || anchors == null ? 0 : plan.noise().at(anchors, point, at);
    }
}
