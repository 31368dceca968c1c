package localsvm.engine.fit;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.features.Scaling;
import localsvm.core.loss.LossType;
import localsvm.core.model.Means;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.settings.SettingsCheck;
import localsvm.engine.Progress;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.LabelTotals;
import localsvm.engine.rows.Survey;

/** Decides whether a regression is of counts or amounts, and checks its labels if so. */
final class Rates {
    private static final double MUCH_OF_THE_TOTAL = 0.2;

    /** With fewer positive labels, any five of them are much of the total. */
    private static final int MANY_LABELS = 100;

    private static final int MIN_VALUES = 3;
    private static final double SHARE_AT_CEILING = 1.0 / 3;

    private Rates() {}

    /** The settings, with the loss for a mean where none was given and the data calls for one. */
    static Settings withLoss(Settings settings, TaskType type, Examples examples, Survey survey, Progress progress) {
        boolean exposed = examples.has(Role.EXPOSURE);
        LabelTotals totals = survey.totals();
        boolean open = type == TaskType.REGRESSION && !settings.has(Catalog.LOSS);
        // These are in the units of the loss, or need one of the residual, so they keep the loss that they had.
        boolean pinned = settings.lambdas(1).length > 0
                || settings.scaling() == Scaling.NONE
                || Stream.of(Catalog.MAX_SHIFT, Catalog.QUANTILES, Catalog.INTERVAL)
                        .anyMatch(settings::has);
        boolean mostlyZero = totals.negative() == 0 && totals.positive() > 0 && totals.zero() > totals.positive();
        if (open && (exposed || (mostlyZero && !pinned && !hasCeiling(survey.sample())))) {
            LossType loss = examples.wholeLabels() ? LossType.POISSON : LossType.TWEEDIE;
            progress.step(
                    (exposed ? "The label is a total over an exposure" : "The label is mostly zero and never negative")
                            + ", so the loss is " + loss.key());
            Settings chosen = settings.with(Catalog.LOSS, loss.key());
            SettingsCheck.check(chosen, type);
            return chosen;
        }
        if (exposed && !settings.loss().type().logLink()) {
            throw new BadInputException(Message.of(
                    OptionName.EXPOSURE,
                    " needs a regression with the poisson or tweedie loss. Give one of them as ",
                    Catalog.LOSS.option(),
                    ", or leave it out."));
        }
        return settings;
    }

    /** This comes before the rows are read, since that divides each label by its exposure. */
    static void refuseExposedClasses(TaskType type, Examples examples) {
        if (type == TaskType.CLASSIFICATION && examples.has(Role.EXPOSURE)) {
            throw new BadInputException(
                    Message.of(
                            OptionName.EXPOSURE,
                            " needs a regression, and this is a classification. Leave it out, or name a label of counts or amounts."));
        }
    }

    /** A label that piles up at both ends of its range, such as a percentage, is no count or amount, and a log link overshoots it. */
    private static boolean hasCeiling(Rows sample) {
        double[] positive = Stats.sorted(
                Arrays.stream(sample.label).filter(label -> label > 0).toArray());
        return Arrays.stream(positive).distinct().count() >= MIN_VALUES
                && Stats.quantileOfSorted(positive, 1 - SHARE_AT_CEILING) == positive[positive.length - 1];
    }

    static Means task(Settings settings, Examples examples, Survey survey, Progress progress) {
        refuseLabels(settings, examples, survey.totals());
        double mean = limitedMean(survey);
        ofLargest(survey)
                .ifPresent(warning -> progress.warn(warning
                        + String.format(
                                Locale.ROOT,
                                " The predictions sum to about %.3g%% of the total.",
                                100 * mean / survey.totals().mean())));
        return Means.of(settings, mean);
    }

    /** The warning for labels of which a few carry much of the total. */
    static Optional<String> ofLargest(Survey survey) {
        LabelTotals totals = survey.totals();
        return limitedMean(survey) < totals.mean()
                        || (totals.positive() >= MANY_LABELS && totals.shareOfLargest() > MUCH_OF_THE_TOTAL)
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "Five rows carry %.0f%% of the label's total, so that total is uncertain. Check the largest labels.",
                        100 * totals.shareOfLargest()))
                : Optional.empty();
    }

    static double limitedMean(Survey survey) {
        return survey.totals().limitedMean(Means.cap(survey.sample()) * survey.maxWeight());
    }

    static void refuseLabels(Settings settings, Examples examples, LabelTotals totals) {
        boolean gamma = settings.loss().variancePower() == 2;
        long bad = totals.negative() + (gamma ? totals.zero() : 0);
        if (bad > 0 || totals.positive() == 0) {
            String column = "The label column " + Cells.show(examples.nameOf(Role.LABEL));
            throw new BadInputException(Message.of(
                    bad == 0
                            ? column + " is 0 in every row"
                            : column + " has " + Cells.count(bad, "row")
                                    + (gamma ? " with a label of 0 or less" : " with a negative label"),
                    ", which the " + settings.get(Catalog.LOSS) + " loss cannot take"
                            + (gamma ? " at a power of 2" : "") + ". Correct the rows, or train with another ",
                    Catalog.LOSS.option(),
                    "."));
        }
    }
}
