package localsvm.core.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.Term;
import localsvm.core.global.fit.Design;
import localsvm.core.global.fit.KernelSearch;
import localsvm.core.global.fit.Target;
import localsvm.core.loss.LossSpec;
import localsvm.core.model.LabelledScores;
import localsvm.core.model.NoiseMachine;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;

/** Fits a {@link NoiseMachine} to the residuals of the rows that the regions' folds held out. */
public final class NoiseFit {
    /** The machine finds about the interval's own quantile of ln|residual|, within these levels. Wild labels barely move it. */
    private static final double LEAST_LEVEL = 0.8;

    private static final double MOST_LEVEL = 0.95;

    /** A residual counts as at least this share of a typical one. */
    private static final double LEAST_RESIDUAL = 1e-3;

    /** A term that changes no width by this share is left out. */
    private static final double LEAST_EFFECT = 0.002;

    private NoiseFit() {}

    /** From the scored rows whose features a sample of raw rows holds. */
    public static NoiseMachine of(Plan plan, Rows sample, LabelledScores byFold) {
        LabelledScores known = byFold.among(sample, byFold.size());
        if (known.size() == 0) {
            return constant(new NoiseMachine.Inputs(0, 1));
        }
        double[] predictions = known.each(i -> known.scores()[i][0]);
        double centre = Stats.median(predictions);
        NoiseMachine.Inputs inputs = new NoiseMachine.Inputs(centre, Stats.positiveSpread(predictions, centre));
        NoiseMachine machine = solved(plan, inputs, logSizes(plan, inputs, known, known.rowsIn(sample)));
        return IntervalShape.fitted(
                machine,
                machine.onRowsIn(plan.features(), sample, known),
                plan.settings().get(Catalog.INTERVAL));
    }

    private static NoiseMachine constant(NoiseMachine.Inputs inputs) {
        return new NoiseMachine(inputs, 0, List.of(), new double[0][], 0);
    }

    /** The machine's inputs, with ln|residual| as the label. */
    private static Rows logSizes(Plan plan, NoiseMachine.Inputs inputs, LabelledScores scored, Rows raw) {
        double[] residuals = scored.each(i -> scored.residual(i, 0));
        double least = Math.max(Double.MIN_NORMAL, LEAST_RESIDUAL * Stats.positiveSpread(residuals, 0));
        Rows rows = raw.blank(raw.width + 1);
        for (int i = 0; i < rows.size(); i++) {
            double[] point = inputs.of(plan.features(), raw.row(i), scored.scores()[i][0]);
            System.arraycopy(point, 0, rows.values, i * rows.width, rows.width);
            rows.label[i] = Math.log(Stats.clamp(Math.abs(residuals[i]), least, Double.MAX_VALUE));
            rows.weight[i] = scored.weight()[i];
            rows.heaviest[i] = (float) (scored.weight()[i] / scored.copies()[i]);
        }
        return rows;
    }

    private static NoiseMachine solved(Plan plan, NoiseMachine.Inputs inputs, Rows rows) {
        // Folds by bucket hold out some rows of every point, even where the points are few.
        Design design = Design.ofScaled(
                plan.holdout().withGroupsInTurn(rows),
                new CrossFitting(plan.settings().get(Catalog.SEED), true, new long[0]));
        if (!KernelSearch.possible(design)) {
            return constant(inputs);
        }
        double level = Stats.clamp(plan.settings().get(Catalog.INTERVAL), LEAST_LEVEL, MOST_LEVEL);
        Space scaled = plan.features().scaler().space();
        KernelSearch.Found found = new KernelSearch(
                        new Space(scaled.numeric() + 1, scaled.levels(), scaled.mismatch()),
                        List.of(new Target(LossSpec.smoothPinball(level), Target.NUMBER)),
                        design,
                        design,
                        rows.cases(),
                        (double) rows.totalCases(),
                        plan.holdout(),
                        Map.of())
                .kernelWithoutCrosses();
        AdditiveKernel kernel = found.kernel();
        double[][] byTerm = kernel.values(found.near());
        List<Term> terms = new ArrayList<>();
        List<double[]> values = new ArrayList<>();
        for (int t = 0; t < byTerm.length; t++) {
            double[] own = Arrays.stream(byTerm[t])
                    .map(value -> (float) (kernel.scale() * value))
                    .toArray();
            if (Arrays.stream(own).anyMatch(value -> Math.abs(value) > LEAST_EFFECT)) {
                terms.add(kernel.terms().get(t).withoutBasis());
                values.add(own);
            }
        }
        return new NoiseMachine(inputs, kernel.centre(), List.copyOf(terms), values.toArray(double[][]::new), 0);
    }
}
