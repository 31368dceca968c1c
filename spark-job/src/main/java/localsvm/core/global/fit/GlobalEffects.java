package localsvm.core.global.fit;

import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.GlobalMachine;
import localsvm.core.linalg.Vectors;

/** What each of one region's rows does to a prediction by way of the global machine, to first order. */
public final class GlobalEffects {
    private final AdditiveKernel kernel;
    private final CrossFitting folds;
    private final Preconditioner inverse;
    private final double share;

    /** By the fit that scores them: the rows' positions, and the rows. */
    private final int[][] members = new int[CrossFitting.FITS][];

    private final Design[] designs = new Design[CrossFitting.FITS];
    private final double[] slope;

    /** @param rows mapped, with their scaled features */
    public GlobalEffects(GlobalLevel global, int output, Target target, Preconditioner inverse, Rows rows) {
        GlobalMachine machine = global.machine();
        this.inverse = inverse;
        kernel = machine.kernels().get(output);
        folds = machine.folds();
        share = global.share();
        Design all = Design.of(rows, folds);
        slope = all.scores(kernel, kernel.values(machine.coefficients(output, CrossFitting.FULL)));
        double[] weight = all.weights(kernel);
        Arrays.setAll(slope, i -> weight[i] * target.slope(rows.label[i], kernel.centre(), kernel.scale(), slope[i]));
        Arrays.setAll(
                members,
                fit -> IntStream.range(0, rows.size())
                        .filter(i -> all.fold[i] == fit)
                        .toArray());
        Arrays.setAll(designs, fit -> Design.of(rows.select(members[fit]), folds));
    }

    /**
     * Each row's effect at one mapped point, in the label's units.
     *
     * @param absorbed how far the local machine falls there for each unit by which a row's offset rises
     */
    public double[] at(Rows point, double[] absorbed) {
        double[][] responses = new double[CrossFitting.FITS][];
        double[] total = new double[kernel.size()];
        for (int fit = 0; fit < CrossFitting.FITS; fit++) {
            double[] push = new double[kernel.size()];
            designs[fit].addByCoefficient(
                    kernel,
                    Arrays.stream(members[fit]).mapToDouble(i -> -absorbed[i]).toArray(),
                    push);
            if (fit == CrossFitting.FULL) {
                Design.of(point, folds).addByCoefficient(kernel, new double[] {1}, push);
            }
            // A fold's fit has fewer rows, and so less curvature.
            responses[fit] = Vectors.plus(
                    new double[push.length],
                    fit == CrossFitting.FULL ? 1 : CrossFitting.FOLDS / (CrossFitting.FOLDS - 1.0),
                    inverse.solve(push));
            Vectors.add(1, responses[fit], total);
        }
        double[] effects = new double[slope.length];
        for (int fit = 0; fit < CrossFitting.FITS; fit++) {
            double[] trained = fit == CrossFitting.FULL ? total : Vectors.plus(total, -1, responses[fit]);
            double[] scores = designs[fit].scores(kernel, kernel.values(trained));
            for (int k = 0; k < scores.length; k++) {
                effects[members[fit][k]] = share * kernel.scale() * slope[members[fit][k]] * scores[k];
            }
        }
        return effects;
    }
}
