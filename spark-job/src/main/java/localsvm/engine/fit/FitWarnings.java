package localsvm.engine.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import localsvm.core.columns.Cells;
import localsvm.core.columns.Role;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Message;
import localsvm.core.global.GlobalLevel;
import localsvm.core.model.Fences;
import localsvm.core.model.Means;
import localsvm.core.model.ModelHead;
import localsvm.core.model.RegionSummary;
import localsvm.core.model.Validation;
import localsvm.core.robustness.BoundNotes;
import localsvm.core.settings.Catalog;
import localsvm.engine.rows.Examples;

/** What a user should hear about a finished fit. */
public final class FitWarnings {
    private static final int LISTED = 10;

    private static final int FEW_ROWS = 50;

    private FitWarnings() {}

    public static List<Message> of(ModelHead head) {
        List<Message> warnings = new ArrayList<>();
        Validation validation = head.validation();
        if (validation != null && !validation.beatsConstant()) {
            warnings.add(
                    Message.of(
                            noBetterThanConstant(validation.measure(), validation.loss(), validation.constantLoss()),
                            head.settings().has(Catalog.MAX_SHIFT)
                                    ? Message.of(
                                            "Raise ",
                                            Catalog.MAX_SHIFT.option(),
                                            ", or check the label and the columns.")
                                    : "Check the label and the columns, or add rows; with very uneven weights or a rare class, a few rows decide this."));
        }
        if (validation != null && validation.missesTotal()) {
            String cause = head.plan().task() instanceof Means
                    ? "A few large labels, or a change over time, can do that."
                    : "The " + head.settings().get(Catalog.LOSS) + " loss predicts a typical value, not a mean.";
            warnings.add(Message.of(
                    String.format(
                                    Locale.ROOT,
                                    "The predictions for the held-out rows sum to %.3g%% of their labels. ",
                                    100 * validation.totalRatio())
                            + cause,
                    head.plan().task() instanceof Means
                            ? ""
                            : Message.of(
                                    " For a mean, give ",
                                    Catalog.LOSS.option(),
                                    head.calibration().floor() == 0
                                            ? " poisson for counts, or tweedie for amounts."
                                            : " least-squares.")));
        }
        Fences fences = head.plan().fences();
        if (fences != null) {
            warnings.add(Message.of(String.format(
                    Locale.ROOT,
                    "Labels below %.6g or above %.6g lie far from the rest, and the local machines ignore them, which helped on held-out rows. The outliers command lists them.",
                    fences.low(),
                    fences.high())));
        }

        listing(head, region -> !region.converged())
                .ifPresent(which -> warnings.add(Message.of(
                        which + " did not converge. Raise ",
                        Catalog.MAX_ITER.option(),
                        ", ",
                        Catalog.TOL.option(),
                        " or ",
                        Catalog.LAMBDA.option(),
                        "; inspect shows each duality gap.")));
        GlobalLevel global = head.plan().features().global();
        if (global != null && !global.machine().converged()) {
            warnings.add(Message.of(
                    "The global machine did not converge. Raise ",
                    Catalog.MAX_ITER.option(),
                    " or ",
                    Catalog.TOL.option(),
                    "."));
        }
        listing(head, RegionSummary::sampled)
                .ifPresent(which -> warnings.add(Message.of(
                        which + " had too many rows that no split could separate, and kept a reweighted sample.")));
        listing(head, region -> region.rows() == 0)
                .ifPresent(which -> warnings.add(
                        Message.of(which + " got no rows, and so predict their label centre plus the offset.")));
        int wanted = head.settings().find(Catalog.REGIONS).orElse(0);
        if (head.regions().size() < wanted) {
            warnings.add(Message.of("Made " + head.regions().size() + " of the " + wanted
                    + " regions asked for: too many rows agree in their features."));
        }
        if (head.settings().compact() && head.rows() < FEW_ROWS) {
            warnings.add(Message.of(
                    "With so few rows, the medians and centres in a compact model can give whole rows away."));
        }
        BoundNotes.overBudget(head).ifPresent(why -> warnings.add(Message.of(Catalog.MAX_SHIFT.option(), " " + why)));
        return warnings;
    }

    static String noBetterThanConstant(String measure, double loss, double constantLoss) {
        return String.format(
                Locale.ROOT,
                "The model is no better than a constant, beyond chance: its %s on held-out rows is %.4g, and the constant's %.4g. ",
                measure,
                loss,
                constantLoss);
    }

    /** An estimator's param does not take its column out of the features, as an encoder's does. Time may serve as both. */
    static List<Message> ofColumns(Examples examples, FeatureSchema schema) {
        return Stream.of(Role.LABEL, Role.WEIGHT, Role.GROUP, Role.EXPOSURE)
                .filter(role -> schema.features().stream()
                        .anyMatch(feature -> feature.name()
                                .equalsIgnoreCase(
                                        role == Role.LABEL
                                                ? examples.label()
                                                : examples.auxiliary().get(role))))
                .map(role -> Message.of(
                        "The column " + Cells.show(examples.nameOf(role)) + " is both ",
                        role.option(),
                        " and a feature, so the model learns from its values. Unless you mean that, set ",
                        role.option(),
                        " on the ColumnEncoder, or leave the column out of the vectors."))
                .toList();
    }

    private static Optional<String> listing(ModelHead head, Predicate<RegionSummary> test) {
        List<String> ids = head.regions().stream()
                .filter(test)
                .map(region -> Integer.toString(region.id()))
                .toList();
        return ids.isEmpty()
                ? Optional.empty()
                : Optional.of(ids.size() + " of " + head.regions().size() + " regions ("
                        + String.join(", ", ids.subList(0, Math.min(LISTED, ids.size())))
                        + (ids.size() > LISTED ? ", ...)" : ")"));
    }
}
