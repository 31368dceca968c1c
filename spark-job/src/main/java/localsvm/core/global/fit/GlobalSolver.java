package localsvm.core.global.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalMachine;

/** Solves every fit of the global machine on all the rows. Fits advance together, as far as memory allows. */
public final class GlobalSolver {
    /** The coefficients that one pass over the rows may carry. */
    private static final int BATCH_COEFFICIENTS = 1 << 21;

    private static final int MAX_TOGETHER = 4 * CrossFitting.FITS;
    private static final int MAX_PASSES = 1_000;

    /** When the preconditioner is made anew. The joint one costs as much as about twenty passes. */
    private static final Map<Integer, Pass.Curvature> LATE_JOINT = Map.of(
            0, Pass.Curvature.BY_TERM, 3, Pass.Curvature.BY_TERM, 8, Pass.Curvature.JOINT, 60, Pass.Curvature.JOINT);

    private static final Map<Integer, Pass.Curvature> EARLY_JOINT = Map.of(
            0, Pass.Curvature.BY_TERM, 2, Pass.Curvature.JOINT, 20, Pass.Curvature.JOINT, 60, Pass.Curvature.JOINT);

    private GlobalSolver() {}

    /**
     * Solves every fit.
     *
     * @param start for each output. Only a tight tolerance may have one that is not 0, or a fit would carry a trace of the rows that it leaves out.
     */
    public static GlobalMachine solve(
            List<AdditiveKernel> kernels,
            CrossFitting folds,
            RowSum.Source rows,
            List<double[]> start,
            double tolerance,
            double maxGap,
            int maxPasses) {
        List<Solved> fits = inBatches(
                kernels,
                k -> {
                    AdditiveKernel kernel = kernels.get(k / CrossFitting.FITS);
                    return new Descent(
                            k / CrossFitting.FITS,
                            k % CrossFitting.FITS,
                            kernel,
                            start.get(k / CrossFitting.FITS),
                            null,
                            null,
                            new Descent.Goal(tolerance, maxGap));
                },
                rows,
                new Preconditioner[kernels.size()],
                schedule(kernels),
                Math.min(maxPasses, MAX_PASSES));
        float[][][] coefficients = new float[kernels.size()][CrossFitting.FITS][];
        for (int k = 0; k < fits.size(); k++) {
            coefficients[k / CrossFitting.FITS][k % CrossFitting.FITS] =
                    Stats.narrowed(fits.get(k).point());
        }
        return new GlobalMachine(
                kernels,
                folds,
                coefficients,
                GlobalMachine.norms(coefficients),
                fits.get(0).weight(),
                fits.stream().mapToDouble(Solved::gap).max().orElseThrow(),
                fits.stream().allMatch(Solved::converged),
                List.of());
    }

    /** The coefficients of a single kernel's fit on all the rows. */
    public static double[] solveOne(AdditiveKernel kernel, RowSum.Source rows, double tolerance) {
        Descent descent = new Descent(
                0, CrossFitting.FULL, kernel, new double[kernel.size()], null, null, Descent.Goal.of(tolerance));
        run(List.of(kernel), List.of(descent), rows, new Preconditioner[1], schedule(List.of(kernel)), MAX_PASSES);
        return descent.result().point();
    }

    /** An early joint preconditioner that leaves terms out makes a step's promised gain too small, and the descent stop short. */
    private static Map<Integer, Pass.Curvature> schedule(List<AdditiveKernel> kernels) {
        AdditiveKernel first = kernels.get(0);
        return kernels.size() == 1
                        && JointHessian.terms(first).length == first.terms().size()
                ? EARLY_JOINT
                : LATE_JOINT;
    }

    /** Where a descent ended, and the total weight of its rows. */
    record Solved(double[] point, double weight, double gap, boolean converged) {}

    /** Runs a descent for each output and fit, numbered output by output. */
    static List<Solved> inBatches(
            List<AdditiveKernel> kernels,
            IntFunction<Descent> start,
            RowSum.Source rows,
            Preconditioner[] inverses,
            Map<Integer, Pass.Curvature> schedule,
            int maxPasses) {
        int largest = kernels.stream().mapToInt(AdditiveKernel::size).max().orElseThrow();
        int together = (int) Stats.clamp(BATCH_COEFFICIENTS / (double) largest, 1, MAX_TOGETHER);
        int fits = kernels.size() * CrossFitting.FITS;
        List<Solved> solved = new ArrayList<>();
        for (int first = 0; first < fits; first += together) {
            List<Descent> batch = IntStream.range(first, Math.min(fits, first + together))
                    .mapToObj(start)
                    .toList();
            run(kernels, batch, rows, inverses.clone(), schedule, maxPasses);
            batch.forEach(descent -> solved.add(descent.result()));
        }
        return solved;
    }

    /** The fits of one output differ little, so they share a preconditioner. */
    private static void run(
            List<AdditiveKernel> kernels,
            List<Descent> descents,
            RowSum.Source rows,
            Preconditioner[] inverses,
            Map<Integer, Pass.Curvature> schedule,
            int maxPasses) {
        for (int pass = 0; pass < maxPasses; pass++) {
            List<Descent> open =
                    descents.stream().filter(descent -> !descent.finished()).toList();
            if (open.isEmpty()) {
                return;
            }
            Pass.Curvature due = schedule.getOrDefault(pass, Pass.Curvature.NONE);
            List<Pass> passes = IntStream.range(0, open.size())
                    .mapToObj(k -> open.get(k)
                            .next(
                                    k == 0
                                                    || open.get(k - 1).output()
                                                            != open.get(k).output()
                                            ? due
                                            : Pass.Curvature.NONE))
                    .toList();
            List<double[]> sums = SharedPass.run(passes, kernels, rows);
            IntStream.range(0, open.size())
                    .filter(k -> passes.get(k).wanted() != Pass.Curvature.NONE)
                    .parallel()
                    .forEach(k -> {
                        int output = passes.get(k).output();
                        inverses[output] = new Preconditioner(kernels.get(output), sums.get(k));
                    });
            IntStream.range(0, open.size())
                    .parallel()
                    .forEach(k -> open.get(k)
                            .accept(
                                    passes.get(k),
                                    sums.get(k),
                                    inverses[open.get(k).output()]));
        }
    }
}
