package localsvm.core.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Holdout;
import localsvm.core.data.Message;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.fit.Design;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.global.fit.KernelSearch;
import localsvm.core.global.fit.Target;
import localsvm.core.model.Plan;
import localsvm.core.settings.Catalog;

/** Chooses the global machine's kernels. It reads the sample alone, so all the rows can be gathered meanwhile. */
final class GlobalKernels {
    /** The coefficients of one fit, over all the outputs. */
    private static final long MAX_COEFFICIENTS = 1 << 23;

    /** The rows times the outputs on which a kernel is chosen. */
    private static final int SEARCH_SCORES = 1 << 18;

    private GlobalKernels() {}

    /**
     * One for each output, or none if the rows are too few to choose on or the tables would be too large.
     *
     * @param withValidation the sample: scaled, weighted by class, and in hash order
     * @param allRows the input rows of all the data
     */
    static List<KernelSearch.Found> choose(Plan plain, Rows withValidation, Holdout holdout, long allRows) {
        Map<Integer, Integer> signs = MonotoneColumns.signs(plain);
        Space space = plain.space();
        List<Target> targets = GlobalFit.targets(plain.objective());
        CrossFitting folds =
                folds(plain, GlobalRows.of(withValidation, plain.settings().get(Catalog.SEED)));
        Rows seen = withValidation.head(Math.max(2_000, SEARCH_SCORES / targets.size()));
        Rows searched = holdout.forPlanning(seen);
        Design judged = forJudging(holdout.withGroupsInTurn(searched), folds);
        long coefficients = space.numeric() * 20L
                + Arrays.stream(space.levels()).asLongStream().sum();
        if (KernelSearch.possible(judged) && coefficients * targets.size() <= MAX_COEFFICIENTS) {
            KernelSearch search = new KernelSearch(
                    space,
                    targets,
                    judged,
                    Design.ofScaled(seen, folds),
                    searched.cases(),
                    (double) allRows * ((double) searched.totalCases() / (double) searched.totalCopies()),
                    plain.holdout(),
                    signs);
            return search.kernels();
        }
        if (!signs.isEmpty()) {
            throw new BadInputException(
                    Message.of(
                            Catalog.INCREASING.option(),
                            " and ",
                            Catalog.DECREASING.option(),
                            " need a global machine, and so about 150 rows or more, and not millions of categories. Add rows, or leave them out."));
        }
        return List.of();
    }

    /** No fit leaves out a frequent point. Where those have most rows, or leave too few, the search holds some out all the same. */
    private static Design forJudging(Rows scaled, CrossFitting folds) {
        Design usual = Design.ofScaled(scaled, folds);
        return folds.frequentShare(scaled) <= 0.5 && KernelSearch.possible(usual)
                ? usual
                : Design.ofScaled(scaled, new CrossFitting(folds.seed(), folds.byBucket(), new long[0]));
    }

    /** Folds that suit some rows, unless groups or periods settle them. */
    static CrossFitting folds(Plan plain, GlobalRows rows) {
        return plain.holdout().independent()
                ? rows.folds()
                : new CrossFitting(plain.settings().get(Catalog.SEED), true, new long[0]);
    }
}
