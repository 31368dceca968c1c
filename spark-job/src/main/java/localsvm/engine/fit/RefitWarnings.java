package localsvm.engine.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.Names;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.model.Calibrated;
import localsvm.core.model.LabelledScores;
import localsvm.core.model.Means;
import localsvm.core.model.ModelHead;
import localsvm.core.model.NoiseMachine;
import localsvm.core.model.Plan;
import localsvm.core.model.Readout;
import localsvm.core.model.TunedOn;
import localsvm.core.profile.Histogram;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.tuning.MonotoneColumns;
import localsvm.core.tuning.Planner;
import localsvm.engine.rows.Survey;
import localsvm.engine.store.FittedModel;

/** Says where a refit's rows have outgrown what it keeps of the old model. */
final class RefitWarnings {
    private static final double COVERAGE_TOLERANCE = 0.02;
    private static final double STANDARD_ERRORS = 2;
    private static final double SHARE_TOLERANCE = 0.1;

    /** More, since every class is tested. */
    private static final double CLASS_STANDARD_ERRORS = 3;

    private static final int MIN_ROWS = 50;

    /** Beyond the share of new levels that the column's rare ones foretold. */
    private static final double MANY_UNSEEN = 0.05;

    private static final double MAX_SCALE_RATIO = 5;
    private static final double MANY_EQUAL = 0.25;
    private static final int SCALE_ROWS = 5_000;

    private RefitWarnings() {}

    /**
     * Finds them all.
     *
     * @param plan as it was solved, before a compact model lost any of it
     * @param heldOut the validation rows, under machines that did not see them
     */
    static List<String> of(ModelHead old, Plan plan, FittedModel model, LabelledScores heldOut, TrainingRows data) {
        ModelHead head = model.head();
        Survey survey = data.survey();
        Stream<Optional<String>> found = Stream.of(
                plan.task() instanceof Means ? Rates.ofLargest(survey) : Optional.empty(),
                TotalFactor.warningIfOff(model, data),
                belowFloor(head, survey),
                noBetterThanConstant(head, heldOut)
                        .or(() -> otherScale(plan, survey, head.labelRange() / old.labelRange())),
                missingClasses(head, survey).or(() -> miscalibration(head, heldOut)),
                fewerRows(head).or(() -> lowCoverage(head, heldOut, data.inProportion())),
                MonotoneColumns.refitWarning(plan, survey.sample()));
        return Stream.concat(found.flatMap(Optional::stream), newLevels(old, head))
                .toList();
    }

    /** Dropping the floor would let one row move predictions past every bound. */
    private static Optional<String> belowFloor(ModelHead head, Survey survey) {
        long negative = survey.totals().negative();
        return head.plan().classes() == 0 && head.calibration().floor() == 0 && negative > 0
                ? Optional.of(
                        "The label is negative in " + Cells.count(negative, "row")
                                + ", but training saw none, and a refit keeps predictions at 0 or more. Correct the rows, or run train.")
                : Optional.empty();
    }

    private static Optional<String> missingClasses(ModelHead head, Survey survey) {
        double[] totals = survey.classTotals(head.plan().classes());
        List<String> names = head.classNames();
        List<String> missing = IntStream.range(0, totals.length)
                .filter(k -> totals[k] == 0)
                .mapToObj(names::get)
                .toList();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("No row has the class " + Names.list(missing)
                        + ", so the model will hardly predict it. Check that the labels are complete.");
    }

    /** Format 1 measured its scale in another way, and a rate's unit shows in its total. */
    private static Optional<String> otherScale(Plan plan, Survey survey, double rangeRatio) {
        if (plan.task().fixedScale().isPresent()
                || plan.formatVersion() == 1
                || survey.sample().size() < MIN_ROWS) {
            return Optional.empty();
        }
        Rows mapped = plan.features().crossFitted(survey.sample().head(SCALE_ROWS));
        double ratio = Planner.labelScale(mapped).scale() / plan.labelScale().scale();
        // A spread by medians jumps where one label comes to fill half the rows, so with many ties the range must
        // agree.
        double median = Stats.median(mapped.label);
        boolean tied = Arrays.stream(mapped.label)
                        .filter(label -> label == median || label == 0)
                        .count()
                > MANY_EQUAL * mapped.size();
        double second = tied ? rangeRatio : ratio;
        return Math.min(ratio, second) > MAX_SCALE_RATIO || Math.max(ratio, second) < 1 / MAX_SCALE_RATIO
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "The labels scatter about %,.0f times %s widely than in training, and a refit keeps the old tuning. Check their unit, or run train.",
                        Math.max(ratio, 1 / ratio),
                        ratio > 1 ? "more" : "less"))
                : Optional.empty();
    }

    /** Only if the trained model beat the constant, and these rows are enough to show that its gain has gone. */
    private static Optional<String> noBetterThanConstant(ModelHead head, LabelledScores rows) {
        double before = TunedOn.of(head).gain();
        if (before == 0 || rows.observations() < MIN_ROWS) {
            return Optional.empty();
        }
        // A refit holds out only the main scores.
        Settings main = head.settings().without(Catalog.QUANTILES).without(Catalog.INTERVAL);
        Calibrated losses = head.plan().task().calibrate(main, rows, rows.filter(i -> false), new BreezeMinimizer());
        double saved = rows.mean(losses::saved);
        double error = rows.standardErrorOfCopies(losses::saved);
        double constant = rows.mean(i -> losses.constantLosses()[i]);
        return saved <= error && saved + STANDARD_ERRORS * error < before * constant
                ? Optional.of(FitWarnings.noBetterThanConstant(losses.measure(), constant - saved, constant)
                        + "Check that the labels belong to their rows, or run train.")
                : Optional.empty();
    }

    /** Of the first class whose mean probability is clearly not its share. */
    private static Optional<String> miscalibration(ModelHead head, LabelledScores rows) {
        Readout readout = head.readout();
        if (readout.classes() == 0 || rows.size() < MIN_ROWS) {
            return Optional.empty();
        }
        double[][] probabilities =
                Arrays.stream(rows.scores()).map(readout::probabilities).toArray(double[][]::new);
        for (int k = readout.classes() - 1; k >= 0; k--) {
            int own = k;
            double predicted = rows.mean(i -> probabilities[i][own]);
            double actual = rows.mean(i -> rows.label()[i] == own ? 1 : 0);
            // The rows may show too little of a rare class's variance, so the model's own counts too.
            double error = Math.max(
                    rows.standardError(i -> probabilities[i][own] - (rows.label()[i] == own ? 1 : 0)),
                    Math.sqrt(predicted * (1 - predicted) / rows.size()));
            if (Math.abs(predicted - actual) - CLASS_STANDARD_ERRORS * error
                    > SHARE_TOLERANCE * Math.min(actual, 1 - actual)) {
                return Optional.of(String.format(
                        Locale.ROOT,
                        "On held-out rows the class %s has a mean probability of %.3g and a share of %.3g, since a refit keeps the old calibration. Run train.",
                        Cells.show(head.classNames().get(k)),
                        predicted,
                        actual));
            }
        }
        return Optional.empty();
    }

    private static Optional<String> fewerRows(ModelHead head) {
        long calibrated = TunedOn.of(head).rows();
        return head.settings().calibratesLevels() && 2 * head.rows() < calibrated
                ? Optional.of("The intervals and quantiles were calibrated on " + Cells.count(calibrated, "row")
                        + ", and will cover too little after a refit on " + Cells.count(head.rows(), "row")
                        + ". Run train.")
                : Optional.empty();
    }

    private static Optional<String> lowCoverage(ModelHead head, LabelledScores heldOut, Rows sample) {
        NoiseMachine noise = head.plan().noise();
        LabelledScores rows = noise == null
                ? heldOut
                : noise.onRowsIn(
                        head.plan().features(),
                        head.plan().holdout().forRefit(sample).merged(),
                        heldOut);
        if (!head.settings().has(Catalog.INTERVAL) || rows.observations() < MIN_ROWS) {
            return Optional.empty();
        }
        Readout readout = head.readout();
        IntToDoubleFunction covered = i -> readout.covers(rows.label()[i], rows.scores()[i]) ? 1 : 0;
        double level = head.settings().get(Catalog.INTERVAL);
        return rows.mean(covered) + STANDARD_ERRORS * rows.standardError(covered) < level - COVERAGE_TOLERANCE
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "The intervals cover about %.0f%% of held-out rows, not %.0f%%, since a refit keeps their widths. Run train.",
                        100 * rows.mean(covered),
                        100 * level))
                : Optional.empty();
    }

    private static Stream<String> newLevels(ModelHead old, ModelHead head) {
        if (old.profile() == null || head.profile() == null) {
            return Stream.empty();
        }
        List<Histogram> before = old.profile().columns().each();
        List<Histogram> now = head.profile().columns().each();
        return IntStream.range(0, now.size())
                .filter(c -> now.get(c).bins().categorical()
                        && now.get(c).unseenShare()
                                > MANY_UNSEEN + 2 * before.get(c).bins().unseenShare())
                .mapToObj(c -> String.format(
                        Locale.ROOT,
                        "In %.0f%% of the rows, %s has a level, or an empty cell, that training never saw, and a refit adds no level. Run train.",
                        100 * now.get(c).unseenShare(),
                        Cells.show(head.inputColumns().get(c).name())));
    }
}
