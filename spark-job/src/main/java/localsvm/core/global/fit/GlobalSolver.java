package localsvm.core.global.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalMachine;

/** Solves every fit of the global machine on all the rows. Fits advance together, as far as memory allows. */
public final class GlobalSolver {
    /** The coefficients that one pass over the rows may carry. */
    private static final int BATCH_COEFFICIENTS = 1 << 20;

    private static final int MAX_PASSES = 1_000;

    private GlobalSolver() {}

    /** Each fit starts from 0, so that none carries a trace of the rows that it leaves out. */
    public static GlobalMachine solve(
            List<AdditiveKernel> kernels, CrossFitting folds, Pass.Source rows, double tolerance, int maxPasses) {
        float[][][] coefficients = new float[kernels.size()][CrossFitting.FITS][];
        int largest = kernels.stream().mapToInt(AdditiveKernel::size).max().orElseThrow();
        int together = Math.max(1, BATCH_COEFFICIENTS / largest);
        int fits = kernels.size() * CrossFitting.FITS;
        double gap = 0;
        boolean converged = true;
        for (int first = 0; first < fits; first += together) {
            List<Descent> batch = new ArrayList<>();
            for (int k = first; k < Math.min(fits, first + together); k++) {
                int output = k / CrossFitting.FITS;
                AdditiveKernel kernel = kernels.get(output);
                batch.add(new Descent(
                        output, k % CrossFitting.FITS, kernel, new double[kernel.size()], null, null, tolerance));
            }
            run(batch, rows, Math.min(maxPasses, MAX_PASSES));
            for (int k = 0; k < batch.size(); k++) {
                coefficients[(first + k) / CrossFitting.FITS][(first + k) % CrossFitting.FITS] =
                        narrowed(batch.get(k).point());
                gap = Math.max(gap, batch.get(k).gap());
                converged &= batch.get(k).converged();
            }
        }
        return new GlobalMachine(kernels, folds, coefficients, gap, converged);
    }

    static void run(List<Descent> descents, Pass.Source rows, int maxPasses) {
        for (int pass = 0; pass < maxPasses; pass++) {
            List<Descent> open = descents.stream().filter(descent -> !descent.finished()).toList();
            if (open.isEmpty()) {
                return;
            }
            List<Pass> passes = open.stream().map(Descent::next).toList();
            List<double[]> sums = rows.run(passes);
            IntStream.range(0, open.size()).parallel().forEach(k -> open.get(k).accept(passes.get(k), sums.get(k)));
        }
    }

    private static float[] narrowed(double[] values) {
        float[] narrow = new float[values.length];
        for (int k = 0; k < narrow.length; k++) {
            narrow[k] = (float) values[k];
        }
        return narrow;
    }
}
