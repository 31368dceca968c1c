package localsvm.core.robustness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.global.GlobalLevel;
import localsvm.core.loss.Loss;
import localsvm.core.model.GlobalShift;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionSummary;
import org.jspecify.annotations.Nullable;

/**
 * How far bad data can move a model's predictions, with the plan held fixed. A bound that does not exist is null. With
 * s_b a region's label scale, ℓ the loss's Lipschitz constant and ‖w_b‖∞ = ‖k_b‖∞ = 1, the local machines' terms
 * are as below. {@link GlobalShift} gives what the global machine adds to each.
 *
 * @param influenceBound the next, plus the same bound for the global machine and the local machines' response to it
 * @param localInfluenceBound 2ℓ Σ s_b / λ_b (Dumpert, Theorem 3.5)
 * @param tightInfluenceBound max T_b, where T_b = s_b (‖f_b‖ + ℓ / (2λ_b))
 * @param maxShiftPerRow max v T_b / (n_b + v), for an added row of weight v
 * @param rowWeight that v: the largest row weight in training, or 1 if that is more, times the largest class weight
 * @param maxbias contamination · influenceBound (Dumpert, Theorem 3.7)
 * @param maxQuantileShiftPerRow the same as maxShiftPerRow for the quantile columns, if there are any
 * @param solverError max s_b √(G_b / λ_b): how far the main machines can be from the exact ones
 */
public record Certificate(
        @Nullable Double lipschitz,
        @Nullable Double influenceBound,
        @Nullable Double localInfluenceBound,
        @Nullable Double tightInfluenceBound,
        @Nullable Double maxShiftPerRow,
        double rowWeight,
        @Nullable Double maxbias,
        double contamination,
        @Nullable Double maxQuantileShiftPerRow,
        @Nullable Double solverError,
        boolean influenceExists,
        String note) {

    public static final double DEFAULT_CONTAMINATION = 0.01;

    /** A bound by name, with what it means and assumes. */
    public record Statement(String name, @Nullable Double value, String meaning) {}

    public static Certificate of(ModelHead head, double contamination) {
        return of(head, contamination, Message.Naming.PARAMS);
    }

    /** The same, with settings in the note named as a front end does. */
    public static Certificate of(ModelHead head, double contamination, Message.Naming naming) {
        if (!(contamination >= 0 && contamination <= 0.5)) {
            throw new BadInputException(Message.of(
                    OptionName.CONTAMINATION,
                    " cannot be " + contamination + ". The bound holds for shares from 0 to 0.5."));
        }
        Loss loss = head.plan().objective().loss();
        double slope = loss.lipschitz();
        List<RegionSummary> regions = head.regions();
        boolean boundedKernels =
                regions.stream().allMatch(region -> region.kernel().radial());
        double globalError =
                head.plan().solvedGlobal().map(GlobalShift::solverError).orElse(0.0);
        Double solverError = boundedKernels
                ? largest(
                        regions,
                        region -> region.labelScale() * Math.sqrt(region.dualityGap() / region.lambda())
                                + followed(loss, region, globalError))
                : null;
        if (!Double.isFinite(slope) || !boundedKernels) {
            return new Certificate(
                    Double.isFinite(slope) ? slope : null,
                    null,
                    null,
                    null,
                    null,
                    head.plan().addedRowWeight(),
                    null,
                    contamination,
                    null,
                    solverError,
                    loss.smooth(),
                    BoundNotes.noBound(head, boundedKernels));
        }
        double added = head.plan().addedRowWeight();
        ToDoubleFunction<RegionSummary> tight =
                region -> region.labelScale() * (region.rkhsNorm() + slope / (2 * region.lambda()));
        double sum = regions.stream().mapToDouble(region -> term(slope, region)).sum();
        Optional<GlobalLevel> global = head.plan().solvedGlobal();
        double perShare =
                global.map(level -> GlobalShift.perShare(level, slope)).orElse(0.0);
        double perRow = offsetShiftPerRow(head.plan());
        double replaced =
                global.map(level -> 2 * GlobalShift.worstPerShare(level, slope)).orElse(0.0);
        double whole = sum + largest(regions, region -> followed(loss, region, replaced));
        Certificate bounds = new Certificate(
                slope,
                whole,
                sum,
                largest(regions, region -> tight.applyAsDouble(region) + followed(loss, region, perShare)),
                largest(
                        regions,
                        region -> tight.applyAsDouble(region) * region.shareOf(added) + followed(loss, region, perRow)),
                added,
                contamination * whole,
                contamination,
                head.settings().quantiles().length == 0
                        ? null
                        : largest(regions, region -> quantileShift(head.plan(), region, perRow)),
                solverError,
                loss.smooth(),
                "");
        return bounds.withNote(BoundNotes.of(head, bounds, naming));
    }

    private static double followed(Loss loss, RegionSummary region, double offsetShift) {
        return GlobalShift.withResponse(loss, region.labelScale(), region.lambda(), offsetShift);
    }

    static double offsetShiftPerRow(Plan plan) {
        double added = plan.addedRowWeight();
        return plan.solvedGlobal()
                .map(level ->
                        GlobalShift.perShare(level, plan.objective().loss().lipschitz())
                                * added
                                / (level.machine().weight() + added))
                .orElse(0.0);
    }

    /** A quantile's ℓ is at least ½, so its sensitivity is at least 1 / (4λ), which bounds its λ from below. */
    static double quantileShift(Plan plan, RegionSummary region, double offsetShift) {
        Loss pinball = plan.objective().loss(plan.objective().mainOutputs());
        return region.labelScale() * region.quantileSensitivity() * region.shareOf(plan.addedRowWeight())
                + GlobalShift.withResponse(
                        pinball, region.labelScale(), 1 / (4 * region.quantileSensitivity()), offsetShift);
    }

    private Certificate withNote(String text) {
        return new Certificate(
                lipschitz,
                influenceBound,
                localInfluenceBound,
                tightInfluenceBound,
                maxShiftPerRow,
                rowWeight,
                maxbias,
                contamination,
                maxQuantileShiftPerRow,
                solverError,
                influenceExists,
                text);
    }

    /** One region's term of {@code influenceBound}, or null where its loss or kernel is unbounded. */
    public @Nullable Double term(RegionSummary region) {
        return lipschitz != null && region.kernel().radial() ? term(lipschitz, region) : null;
    }

    private static double term(double slope, RegionSummary region) {
        return 2 * slope * region.labelScale() / region.lambda();
    }

    private static double largest(List<RegionSummary> regions, ToDoubleFunction<RegionSummary> value) {
        return regions.stream().mapToDouble(value).max().orElseThrow();
    }

    /** The bounds on a prediction's shift, narrowest first. */
    public List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        statements.add(new Statement(
                "maxShiftPerRow",
                maxShiftPerRow,
                "The most that one added row of weight "
                        + (rowWeight == 1 ? "1" : String.format(Locale.ROOT, "up to %.6g", rowWeight))
                        + ", whatever its values, moves any prediction. Changing a row can move it twice as far."));
        if (maxQuantileShiftPerRow != null) {
            statements.add(
                    new Statement("maxQuantileShiftPerRow", maxQuantileShiftPerRow, "The same for any quantile."));
        }
        statements.add(
                new Statement(
                        "tightInfluenceBound",
                        tightInfluenceBound,
                        "If added rows make up a share e of each region and of all the rows, no prediction moves by more than e times this."));
        statements.add(new Statement(
                "maxbias",
                maxbias,
                String.format(
                        Locale.ROOT,
                        "The most that any prediction moves if %.4g%% of each region's own mass, and of all the rows, is replaced by anything at all.",
                        100 * contamination)));
        statements.add(new Statement(
                "influenceBound",
                influenceBound,
                "Bounds the influence function: the shift per unit share of contamination, summed over the machines."));
        if (!Objects.equals(localInfluenceBound, influenceBound)) {
            statements.add(new Statement(
                    "localInfluenceBound",
                    localInfluenceBound,
                    "The local machines' part of that, which is the aggregated bound of the localized SVM."));
        }
        return statements;
    }

    /** The bounds and their note, as lines of text. */
    public String describe() {
        Stream<String> bounds = statements().stream()
                .filter(statement -> statement.value() != null)
                .map(statement -> String.format(
                        Locale.ROOT, "  %-22s %-10.4g %s", statement.name(), statement.value(), statement.meaning()));
        return Stream.of(
                        Stream.of("Robustness"),
                        bounds,
                        Arrays.stream(note.split("(?<=\\.) (?=[A-Z])", -1)).map(sentence -> "  " + sentence))
                .flatMap(lines -> lines)
                .collect(Collectors.joining("\n"));
    }
}
