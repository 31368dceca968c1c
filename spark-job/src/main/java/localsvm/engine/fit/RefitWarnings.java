package localsvm.engine.fit;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.columns.Cells;
import localsvm.core.model.LabelledScores;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Readout;
import localsvm.core.model.TunedOn;
import localsvm.core.profile.Histogram;
import localsvm.core.settings.Catalog;

/** Says where a refit's rows have outgrown what it keeps of the old model. */
final class RefitWarnings {
    private static final double COVERAGE_TOLERANCE = 0.02;
    private static final double STANDARD_ERRORS = 2;
    private static final int MIN_ROWS = 50;

    /** Beyond the share of new levels that the column's rare ones foretold. */
    private static final double MANY_UNSEEN = 0.05;

    private RefitWarnings() {}

    /** @param heldOut the validation rows, under machines that did not see them */
    static Stream<String> of(ModelHead old, ModelHead head, LabelledScores heldOut) {
        return Stream.concat(fewerRows(head).or(() -> lowCoverage(head, heldOut)).stream(), newLevels(old, head));
    }

    private static Optional<String> fewerRows(ModelHead head) {
        long calibrated = TunedOn.of(head).rows();
        return head.settings().calibratesLevels() && 2 * head.rows() < calibrated
                ? Optional.of("The intervals and quantiles were calibrated on " + Cells.count(calibrated, "row")
                        + ", and will cover too little after a refit on " + Cells.count(head.rows(), "row")
                        + ". Run train.")
                : Optional.empty();
    }

    private static Optional<String> lowCoverage(ModelHead head, LabelledScores rows) {
        if (!head.settings().has(Catalog.INTERVAL) || rows.size() < MIN_ROWS) {
            return Optional.empty();
        }
        Readout readout = head.readout();
        IntToDoubleFunction covered = i ->
                rows.label()[i] >= readout.lower(rows.scores()[i]) && rows.label()[i] <= readout.upper(rows.scores()[i])
                        ? 1
                        : 0;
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
