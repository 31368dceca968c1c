package localsvm.core.global.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalMachine;
import localsvm.core.linalg.Vectors;
import org.jspecify.annotations.Nullable;

/** How the global machine responds to other rows. A change comes as a machine whose scores are the change in scores. */
public final class GlobalResponse {
    /** A diagnostic multiplies a difference of two fits by the number of rows, so both are solved far past the usual. */
    private static final Descent.Goal TOLERANCE = Descent.Goal.of(1e-13);

    private static final Descent.Goal DERIVATIVE_TOLERANCE = Descent.Goal.of(1e-7);
    private static final int MAX_PASSES = 400;

    private final GlobalMachine machine;
    private final List<AdditiveKernel> kernels;
    private final List<Target> targets;
    private final RowSum.Source rows;
    private final Preconditioner[] inverses;
    private @Nullable List<double[]> exact;

    public GlobalResponse(GlobalMachine machine, List<Target> targets, GlobalRows all) {
        this.machine = machine;
        this.targets = targets;
        kernels = machine.kernels();
        rows = all.source(kernels, targets, machine.folds());
        inverses = new Preconditioner[kernels.size()];
    }

    /** An approximate inverse Hessian of one output's summed objective. */
    public Preconditioner inverse(int output) {
        if (inverses[output] == null) {
            double[] at = machine.coefficients(output, CrossFitting.FULL);
            inverses[output] = new Preconditioner(
                    kernels.get(output),
                    rows.run(List.of(new Pass(output, CrossFitting.FULL, at, at, Pass.Curvature.JOINT)))
                            .get(0));
        }
        return inverses[output];
    }

    /** The most that solving on these rows would move any fit's score: s K ‖gradient‖ / (2λ). */
    public double maxMove() {
        double largest = 0;
        for (int output = 0; output < kernels.size(); output++) {
            AdditiveKernel kernel = kernels.get(output);
            for (int fit = 0; fit < CrossFitting.FITS; fit++) {
                double[] at = machine.coefficients(output, fit);
                double[] sums = rows.run(List.of(new Pass(output, fit, at, null, Pass.Curvature.NONE)))
                        .get(0);
                double[] step = Vectors.plus(
                        at, -1 / (2 * kernel.lambda() * sums[0]), Arrays.copyOfRange(sums, 1, sums.length));
                largest = Math.max(largest, kernel.scale() * kernel.sup() * Math.sqrt(Vectors.dot(step, step)));
            }
        }
        return largest;
    }

    /** From the machine as it was solved to the exact minimiser. */
    public GlobalMachine toExact() {
        return change(k -> Vectors.plus(exact().get(k), -1, machine.coefficients(output(k), fit(k))));
    }

    /** From the exact minimiser to the one with the given rows added. */
    public GlobalMachine adding(Design added) {
        List<double[]> before = exact();
        RowSum.Source more = passes -> {
            List<double[]> sums = rows.run(passes);
            return IntStream.range(0, passes.size())
                    .mapToObj(k -> Vectors.plus(sums.get(k), 1, passes.get(k).sums(kernels, targets, List.of(added))))
                    .toList();
        };
        List<double[]> after = solve(
                more,
                k -> new Descent(output(k), fit(k), kernels.get(output(k)), before.get(k), null, null, TOLERANCE));
        return change(k -> Vectors.plus(after.get(k), -1, before.get(k)));
    }

    /** The derivative of that by the added rows' weight: H⁻¹(slope · Φ − 2λg). */
    public GlobalMachine derivative(Design added) {
        List<double[]> at = exact();
        double total = machine.weight();
        List<double[]> solved = solve(rows, k -> {
            AdditiveKernel kernel = kernels.get(output(k));
            double[] sums = new Pass(output(k), fit(k), at.get(k), null, Pass.Curvature.NONE)
                    .sums(kernels, targets, List.of(added));
            // Per unit share of all the rows, so that the tolerance means the same at any size.
            double[] push = new double[kernel.size()];
            Arrays.setAll(push, j -> total * (sums[1 + j] - 2 * kernel.lambda() * sums[0] * at.get(k)[j]));
            return new Descent(
                    output(k), fit(k), kernel, new double[push.length], at.get(k), push, DERIVATIVE_TOLERANCE);
        });
        return change(
                k -> Arrays.stream(solved.get(k)).map(value -> value / total).toArray());
    }

    private List<double[]> exact() {
        if (exact == null) {
            exact = solve(
                    rows,
                    k -> new Descent(
                            output(k),
                            fit(k),
                            kernels.get(output(k)),
                            machine.coefficients(output(k), fit(k)),
                            null,
                            null,
                            TOLERANCE));
        }
        return exact;
    }

    private List<double[]> solve(RowSum.Source source, IntFunction<Descent> start) {
        IntStream.range(0, kernels.size()).forEach(this::inverse);
        return GlobalSolver.inBatches(kernels, start, source, inverses, Map.of(), MAX_PASSES).stream()
                .map(GlobalSolver.Solved::point)
                .toList();
    }

    private GlobalMachine change(IntFunction<double[]> coefficients) {
        float[][][] narrow = new float[kernels.size()][CrossFitting.FITS][];
        for (int k = 0; k < kernels.size() * CrossFitting.FITS; k++) {
            narrow[output(k)][fit(k)] = Stats.narrowed(coefficients.apply(k));
        }
        List<AdditiveKernel> centred = kernels.stream()
                .map(kernel -> new AdditiveKernel(kernel.terms(), 0, kernel.scale(), kernel.lambda()))
                .toList();
        return new GlobalMachine(centred, machine.folds(), narrow, GlobalMachine.norms(narrow), 0, 0, true, List.of());
    }

    private static int output(int k) {
        return k / CrossFitting.FITS;
    }

    private static int fit(int k) {
        return k % CrossFitting.FITS;
    }
}
