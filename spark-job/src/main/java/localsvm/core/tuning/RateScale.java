package localsvm.core.tuning;

import java.util.Map;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.fit.Design;
import localsvm.core.global.fit.KernelSearch;
import localsvm.core.model.Means;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;

/**
 * Sets a rate's cap and dispersion by a quick additive fit. The labels alone cannot tell a dear segment from wild claims, nor
 * signal from noise.
 */
final class RateScale {
    static final int ROWS = 1 << 15;

    /** The cap is at least this many times the largest rates that the fit predicts. */
    private static final double CAP_IN_PREDICTIONS = 5;

    /** So many held-out rows must reach such a rate. */
    private static final int FEW_ROWS = 3;

    private static final double MIN_GROWTH = 1.25;
    private static final int MAX_ROUNDS = 8;
    private static final double MIN_DISPERSION = 1e-4;

    private RateScale() {}

    /**
     * @param plain a plan with its scaling alone
     * @param first as the labels alone suggest it
     * @param sample scaled rows that may shape the plan
     */
    static Means of(Plan plain, Means first, Rows sample) {
        Design design = Design.ofScaled(
                plain.holdout().withGroupsInTurn(sample),
                new CrossFitting(
                        plain.settings().get(Catalog.SEED), !plain.holdout().independent(), new long[0]));
        if (!KernelSearch.possible(design)) {
            return first;
        }
        KernelSearch search = new KernelSearch(
                plain.space(),
                GlobalFit.targets(plain.objective()),
                design,
                design,
                sample.cases(),
                (double) sample.totalCases(),
                plain.holdout(),
                Map.of());
        Means means = first;
        for (int round = 1; ; round++) {
            double[] scores = search.heldOutScores(
                    GlobalFit.targets(plain.withTask(means).objective()).get(0));
            double wanted = CAP_IN_PREDICTIONS * Math.exp(Stats.sorted(scores)[scores.length - FEW_ROWS]);
            if (!(wanted > MIN_GROWTH * means.cap()) || round == MAX_ROUNDS) {
                double noise = means.pearson(sample.select(search.heldOut()), scores);
                return means.withDispersion(Math.max(MIN_DISPERSION, noise));
            }
            means = means.withCapAt(wanted * means.unit(), sample);
        }
    }
}
