package localsvm.core.model;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Stats;
import localsvm.core.linalg.Minimizer;

/**
 * Chooses, by cross-validation, between no calibration, a slope, and a slope with biases. It does so twice: on the
 * tuning's folds, which are many but may flatter the scores, and then on the validation rows, which correct that.
 */
final class ProbabilityChoice {
    private static final int FOLDS = 3;
    /** Among n rows, a share of up to 3/n of wrong labels may not show. */
    private static final double UNSEEN_WRONG_LABELS = 3;

    private static final double MAX_WRONG_SHARE = 0.01;

    /** A way to calibrate, with each row's log loss and error when its fold is left out. */
    private record Trial(Function<LabelledScores, Calibration> fit, double[] losses, double[] errors) {}

    private ProbabilityChoice() {}

    /** @param doubt the standard errors that a slope, and then the biases, must gain */
    private static Trial best(
            LabelledScores rows, int classes, double floor, double doubt, boolean calibrated, Minimizer minimizer) {
        Trial best = trial(rows, floor, some -> Calibration.identity(classes));
        List<Trial> richer = Stream.of(false, true)
                .parallel()
                .map(withBias -> trial(
                        rows,
                        floor,
                        some -> some.size() == 0
                                ? Calibration.identity(classes)
                                : new ProbabilityFit(some, classes, withBias, calibrated).fit(minimizer)))
                .toList();
        for (Trial next : richer) {
            best = gains(rows, next, best, doubt) ? next : best;
        }
        return best;
    }

    static Calibrated of(LabelledScores rows, LabelledScores byFold, int classes, Minimizer minimizer) {
        // With many classes a softmax adds up the machines' certainties. So a slope is expected, with biases that give
        // back what it takes from the classes' priors, and a floor limits what one wrong label costs.
        double floor = classes > 2
                ? Math.min(MAX_WRONG_SHARE, UNSEEN_WRONG_LABELS / (rows.size() + byFold.size())) / classes
                : 0;
        Calibration first = byFold.size() == 0
                ? Calibration.identity(classes)
                : best(byFold, classes, floor, classes > 2 ? 0 : 1, false, minimizer)
                        .fit()
                        .apply(byFold);
        LabelledScores corrected = new LabelledScores(
                rows.hash(),
                rows.label(),
                rows.weight(),
                Arrays.stream(rows.scores()).map(first::logOdds).toArray(double[][]::new));
        Trial best = best(corrected, classes, floor, 1, byFold.size() > 0, minimizer);
        double[] totals = new double[classes];
        for (int i = 0; i < rows.size(); i++) {
            totals[(int) rows.label()[i]] += rows.weight()[i];
        }
        double total = Stats.sum(totals);
        return new Calibrated(
                first.followedBy(best.fit().apply(corrected)).withFloor(floor),
                "log loss",
                best.losses(),
                rows.each(i -> Math.log(total / totals[(int) rows.label()[i]])));
    }

    /** Whether the log loss falls by more than chance would give, and the errors do not rise by more. */
    private static boolean gains(LabelledScores rows, Trial next, Trial best, double doubt) {
        IntToDoubleFunction saved = i -> best.losses()[i] - next.losses()[i];
        IntToDoubleFunction moreErrors = i -> next.errors()[i] - best.errors()[i];
        return rows.mean(saved) > doubt * rows.standardError(saved)
                && rows.mean(moreErrors) <= rows.standardError(moreErrors);
    }

    private static Trial trial(LabelledScores rows, double floor, Function<LabelledScores, Calibration> fit) {
        IntUnaryOperator foldOf = i -> Holdout.bucket(rows.hash()[i]) % FOLDS;
        // The latest rows share a bucket.
        boolean oneBucket =
                IntStream.range(0, rows.size()).map(foldOf).distinct().count() < FOLDS;
        IntUnaryOperator fold = oneBucket ? i -> i % FOLDS : foldOf;
        List<Calibration> without = IntStream.range(0, FOLDS)
                .parallel()
                .mapToObj(k ->
                        fit.apply(rows.filter(i -> fold.applyAsInt(i) != k)).withFloor(floor))
                .toList();
        Trial trial = new Trial(fit, new double[rows.size()], new double[rows.size()]);
        for (int i = 0; i < rows.size(); i++) {
            double[] probabilities = without.get(fold.applyAsInt(i)).probabilities(rows.scores()[i]);
            int label = (int) rows.label()[i];
            trial.losses()[i] = -Math.log(probabilities[label] + Double.MIN_NORMAL);
            trial.errors()[i] = Stats.argMax(probabilities) == label ? 0 : 1;
        }
        return trial;
    }
}
