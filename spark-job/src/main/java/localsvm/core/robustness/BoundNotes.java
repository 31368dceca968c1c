package localsvm.core.robustness;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import localsvm.core.columns.Cells;
import localsvm.core.data.Message;
import localsvm.core.model.Means;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionSummary;
import localsvm.core.settings.Catalog;
import localsvm.core.tuning.Budget;

/** The plain words that go with the bounds. */
public final class BoundNotes {
    private static final double ROUNDING = 1e-9;

    private BoundNotes() {}

    static String noBound(ModelHead head, boolean boundedKernels) {
        String cause = boundedKernels
                ? "the " + head.settings().get(Catalog.LOSS)
                        + " loss is not Lipschitz, so one wild label can move a prediction without limit. Use the logistic or huber loss"
                : "the linear and polynomial kernels are unbounded, so one far row can move a prediction without limit. Use the laplacian or gaussian kernel";
        return "There is no bound: " + cause + " to get one.";
    }

    static String of(ModelHead head, Certificate bounds, Message.Naming naming) {
        List<String> sentences = new ArrayList<>();
        sentences.add("The bounds hold with the plan fixed (scaling, metric, "
                + (head.plan().formatVersion() == 1 ? "trend" : "kernels")
                + ", regions, gamma and lambda), as under refit, and for exact minimisers.");
        if (head.plan().features().global() != null) {
            sentences.add(
                    head.plan().solvedGlobal().isPresent()
                            ? "They cover the global machine and the local ones."
                            : "The global machine is part of the plan here, so a refit leaves it as it is.");
        }
        sentences.add("They are in " + head.plan().task().boundUnits() + ".");
        if (head.plan().task() instanceof Means) {
            sentences.add("A row's weight here is its weight times any exposure.");
        }
        if (!bounds.influenceExists()) {
            sentences.add(
                    "This loss is not smooth, so they bound the difference quotient; its limit, the influence function, is not proved to exist.");
        }
        List<String> wide = bounds.statements().stream()
                .filter(statement -> statement.value() != null && statement.value() > head.labelRange())
                .map(Certificate.Statement::name)
                .toList();
        if (!wide.isEmpty()) {
            sentences.add(String.format(
                    Locale.ROOT,
                    "Wider than %s (%.4g), and so of little use here: %s. %s sets a budget that tuning must keep.",
                    head.plan().task() instanceof Means ? "a useful range in log units" : "the labels' range",
                    head.labelRange(),
                    String.join(", ", wide),
                    naming.name(Catalog.MAX_SHIFT.option())));
        }
        budget(head).ifPresent(sentences::add);
        if (head.regions().stream().anyMatch(RegionSummary::sampled)) {
            sentences.add(
                    "Some regions hold a reweighted sample. One added row counts there as all of it, and a share is one of the sample.");
        }
        if (!head.regions().stream().allMatch(RegionSummary::converged)) {
            sentences.add(String.format(
                    Locale.ROOT,
                    "Some regions did not converge, and may be up to %.3g from their exact minimisers.",
                    bounds.solverError()));
        }
        return String.join(" ", sentences);
    }

    /** Where and why a budget is not guaranteed, as after a refit on less data. */
    public static Optional<String> overBudget(ModelHead head) {
        List<RegionSummary> over = head.settings()
                .find(Catalog.MAX_SHIFT)
                .map(budget -> regionsOver(head, budget))
                .orElse(List.of());
        if (over.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of("is no longer guaranteed in " + Cells.count(over.size(), "region")
                + (over.stream().anyMatch(RegionSummary::sampled)
                        ? ": lambda is too small for a region that holds a sample. Run train."
                        : ": there are fewer rows, or a row weight has grown. Run train, or refit on more rows."));
    }

    private static List<RegionSummary> regionsOver(ModelHead head, double budget) {
        double offsetShift = Certificate.offsetShiftPerRow(head.plan());
        return head.regions().stream()
                .filter(region -> breaks(head.plan(), region, budget, offsetShift))
                .toList();
    }

    private static boolean breaks(Plan plan, RegionSummary region, double budget, double offsetShift) {
        double floor = Budget.minLambda(plan, plan.objective().loss(), region.labelScale(), region.dilutingWeight());
        return region.lambda() < (1 - ROUNDING) * floor
                || (region.quantileSensitivity() > 0
                        && Certificate.quantileShift(plan, region, offsetShift) > (1 + ROUNDING) * budget);
    }

    /** What the budget cost, as a share of the validation loss with no budget; NaN if that is not known. */
    public static double budgetCost(ModelHead head) {
        List<RegionSummary> validated = head.regions().stream()
                .filter(region -> !Double.isNaN(region.validationLoss()))
                .toList();
        double kept = validated.stream()
                .mapToDouble(region -> region.weight() * region.validationLoss())
                .sum();
        return kept
                        / validated.stream()
                                .mapToDouble(region -> region.weight() * region.unbudgetedLoss())
                                .sum()
                - 1;
    }

    private static Optional<String> budget(ModelHead head) {
        return head.settings()
                .find(Catalog.MAX_SHIFT)
                .map(shift -> "The budget of " + shift + " "
                        + overBudget(head)
                                .orElseGet(() -> "holds" + forWeight(head.plan().addedRowWeight()) + atCost(head)));
    }

    private static String forWeight(double weight) {
        return weight == 1 ? "" : String.format(Locale.ROOT, " for a row of weight up to %.6g", weight);
    }

    private static String atCost(ModelHead head) {
        double cost = budgetCost(head);
        if (!Double.isFinite(cost)) {
            return ".";
        }
        return String.format(Locale.ROOT, ", at a cost of %+.1f%% in validation loss.", 100 * cost)
                + (head.plan().features().global() == null
                        ? ""
                        : " That leaves out the global machine, which can lose far more, so compare with a fit that has no budget.");
    }
}
