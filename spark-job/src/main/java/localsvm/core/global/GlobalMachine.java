package localsvm.core.global;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import org.jspecify.annotations.Nullable;

/** The solved global machine: for each output, one fit per fold and one on all the rows. Immutable and thread-safe. */
public final class GlobalMachine implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<AdditiveKernel> kernels;
    private final List<SharedAxes> axes;
    private final CrossFitting folds;
    private final float[][][] coefficients;
    private final double[] norms;
    private final double weight;
    private final double gap;
    private final boolean converged;
    private final List<Stiffness> stiffness;

    /** By fit, output and term; scoring needs only the last fit's. */
    private transient volatile double @Nullable [][][][] values;

    /**
     * @param coefficients by output and then by fit. A fold's may stop early, and then go on as those of the fit on all rows.
     * @param norms for each output, the largest ‖g‖ of its fits as they were solved
     * @param weight the total weight of the rows
     * @param gap G, such that each fit lies within √(G/λ) of its exact minimiser
     * @param stiffness of each fit, or none where leverages are not capped
     */
    public GlobalMachine(
            List<AdditiveKernel> kernels,
            CrossFitting folds,
            float[][][] coefficients,
            double[] norms,
            double weight,
            double gap,
            boolean converged,
            List<Stiffness> stiffness) {
        this.stiffness = stiffness;
        this.kernels = List.copyOf(kernels);
        axes = kernels.stream().map(kernel -> new SharedAxes(kernel.terms())).toList();
        this.folds = folds;
        this.coefficients = coefficients;
        this.norms = norms;
        this.weight = weight;
        this.gap = gap;
        this.converged = converged;
    }

    /** The {@code norms} of fits that are whole. */
    public static double[] norms(float[][][] coefficients) {
        return Arrays.stream(coefficients)
                .mapToDouble(fits -> Arrays.stream(fits)
                        .mapToDouble(GlobalMachine::norm)
                        .max()
                        .orElseThrow())
                .toArray();
    }

    private static double norm(float[] coefficients) {
        double sum = 0;
        for (float coefficient : coefficients) {
            sum += (double) coefficient * coefficient;
        }
        return Math.sqrt(sum);
    }

    public List<AdditiveKernel> kernels() {
        return kernels;
    }

    public CrossFitting folds() {
        return folds;
    }

    public int outputs() {
        return kernels.size();
    }

    public double weight() {
        return weight;
    }

    public double gap() {
        return gap;
    }

    public boolean converged() {
        return converged;
    }

    public List<Stiffness> stiffness() {
        return stiffness;
    }

    public GlobalMachine withStiffness(List<Stiffness> measured) {
        return new GlobalMachine(kernels, folds, coefficients, norms, weight, gap, converged, measured);
    }

    public float[][][] coefficients() {
        return coefficients;
    }

    public double[] coefficients(int output, int fit) {
        float[] all = coefficients[output][CrossFitting.FULL].clone();
        System.arraycopy(coefficients[output][fit], 0, all, 0, coefficients[output][fit].length);
        return Stats.widened(all);
    }

    /** The largest ‖g‖ of an output's fits. */
    public double norm(int output) {
        return norms[output];
    }

    /** One fit's score at a scaled point: in the label's units, or log odds. */
    public double score(int output, int fit, float[] scaled, int at) {
        AdditiveKernel kernel = kernels.get(output);
        SharedAxes shared = axes.get(output);
        float[] positions = shared.positions(scaled, at);
        double[][] byTerm = values(fit)[output];
        double sum = 0;
        for (int t = 0; t < byTerm.length; t++) {
            Term term = kernel.terms().get(t);
            int cell = fit == CrossFitting.FULL
                    ? term.cells().of(scaled, at)
                    : term.cells().ofTrainingRow(scaled, at);
            sum += term.at(byTerm[t], cell, shared.on(t, 0, positions), shared.on(t, 1, positions));
        }
        return kernel.centre() + kernel.scale() * sum;
    }

    /** One term's part of that score. */
    public double term(int output, int fit, int term, float[] scaled, int at) {
        AdditiveKernel kernel = kernels.get(output);
        return kernel.scale() * kernel.terms().get(term).at(values(fit)[output][term], scaled, at);
    }

    /** One term's part of the prediction at each of the scaled points, which lie end to end. */
    public double[] effects(int output, int term, float[] scaled, int width) {
        return IntStream.range(0, scaled.length / width)
                .mapToDouble(i -> term(output, CrossFitting.FULL, term, scaled, i * width))
                .toArray();
    }

    private double[][][] values(int fit) {
        double[][][][] known = values;
        return known != null && known[fit] != null ? known[fit] : expand(fit);
    }

    private synchronized double[][][] expand(int fit) {
        double[][][][] known = values;
        double[][][][] more = known == null ? new double[CrossFitting.FITS][][][] : known.clone();
        if (more[fit] == null) {
            more[fit] = IntStream.range(0, outputs())
                    .mapToObj(output -> kernels.get(output).scoringValues(coefficients(output, fit)))
                    .toArray(double[][][]::new);
        }
        values = more;
        return more[fit];
    }
}
