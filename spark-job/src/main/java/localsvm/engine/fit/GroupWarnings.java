package localsvm.engine.fit;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import localsvm.core.data.Holdout;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.model.Conformal;
import localsvm.core.model.LabelledScores;
import localsvm.core.model.Plan;

/** Where the groups or periods are too few, or too uneven, for holding them out to work well. */
final class GroupWarnings {
    /** With fewer, a 90% interval's coverage varies by 7 points or more. */
    private static final int FEW_TO_CALIBRATE = 20;

    /** A group dominates with this share of the rows, and so many times the median group's. */
    private static final double DOMINANT_SHARE = 0.04;

    private static final double DOMINANT_RATIO = 10;

    private GroupWarnings() {}

    /** Thousands of validation rows can hide that they are a few groups or periods. */
    static Optional<Message> fewGroups(Plan plan, LabelledScores heldOut, SolvedRegions solved) {
        if (plan.holdout().independent() || !plan.settings().calibratesLevels()) {
            return Optional.empty();
        }
        double size =
                Conformal.of(heldOut, solved.heldOut(RegionReport::byFold)).groups();
        return size < Math.min(FEW_TO_CALIBRATE, heldOut.size() / 2.0)
                ? Optional.of(Message.of(String.format(
                        Locale.ROOT,
                        "The rows of a group or period err together, so the held-out rows are worth only about %.0f independent ones."
                                + " Intervals and quantiles are widened for that, and can still cover far less than their level. Add groups or periods.",
                        size)))
                : Optional.empty();
    }

    /** Such a group is often a placeholder for rows that have none, which new data will repeat. */
    static Optional<Message> dominantGroup(Holdout holdout, Rows sample) {
        if (holdout.kind() != Holdout.Kind.GROUPS) {
            return Optional.empty();
        }
        double[] shares = holdout.groupShares(sample);
        double largest = Arrays.stream(shares).max().orElse(0);
        return largest > DOMINANT_SHARE && largest > DOMINANT_RATIO * Stats.median(shares)
                ? Optional.of(Message.of(
                        "One value of ",
                        OptionName.GROUP,
                        String.format(
                                Locale.ROOT,
                                " has about %.0f%% of the rows. They are held out together, so what only they show is learned badly."
                                        + " If that value stands for rows with no group, give each of them a value of its own.",
                                100 * largest)))
                : Optional.empty();
    }
}
