package localsvm.core.global.fit;

import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.LeverageCap;
import localsvm.core.global.Projection;

/**
 * GW, for G = Σ weight · ω² · L″ · ΦΦᵀ over all the rows or those that one fit scores, with W and ω those of a cap.
 *
 * @param fits coefficients by fit, or one array for all the rows. L″ is the least at the fits that are trained on the row.
 */
record Sketch(int scoredBy, LeverageCap cap, double[][] fits) implements RowSum {
    private static final int ANY_FIT = -1;

    static Sketch ofAllRows(LeverageCap cap, double[] coefficients) {
        return new Sketch(ANY_FIT, cap, new double[][] {coefficients});
    }

    /** One sketch for the rows of each fit. */
    static List<Sketch> byFit(LeverageCap cap, double[][] fits) {
        return IntStream.range(0, CrossFitting.FITS)
                .mapToObj(fit -> new Sketch(fit, cap, fits))
                .toList();
    }

    @Override
    public boolean worthSplitting() {
        return scoredBy == ANY_FIT;
    }

    @Override
    public double[] sums(List<AdditiveKernel> kernels, List<Target> targets, List<Design> blocks) {
        AdditiveKernel kernel = kernels.get(0);
        List<double[][]> values = IntStream.range(0, fits.length)
                .filter(fit -> scoredBy == ANY_FIT || CrossFitting.trains(fit, scoredBy))
                .mapToObj(fit -> kernel.values(fits[fit]))
                .toList();
        Projection projection = cap.projection();
        Projection.Reader reader = projection.reader();
        double[][][] sums = projection.emptySums();
        for (Design whole : blocks) {
            Design block = scoredBy == ANY_FIT ? whole : whole.scoredBy(scoredBy);
            List<double[]> scores =
                    values.stream().map(ofFit -> block.scores(kernel, ofFit)).toList();
            for (int i = 0; i < block.size; i++) {
                double curvature = Double.POSITIVE_INFINITY;
                for (double[] ofFit : scores) {
                    curvature = Math.min(
                            curvature,
                            targets.get(0).curvature(block.label[i], kernel.centre(), kernel.scale(), ofFit[i]));
                }
                double factor = cap.weight(cap.spread(reader.at(block.scaled, i * block.width)));
                reader.addTo(sums, block.weight[i] * factor * factor * curvature);
            }
        }
        return projection.byCoefficient(sums);
    }
}
