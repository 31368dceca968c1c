package localsvm.core.tuning;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.model.LabelScale;
import localsvm.core.model.Objective;
import localsvm.core.model.Plan;

/**
 * One design of the local machines, as tried on some rows of the sample.
 *
 * @param plan lacks only its regions
 * @param settled the same plan, with the preferred λ of those that do as well
 */
record LocalOption(Plan plan, HeldOut heldOut, Supplier<Plan> settled) {
    /** No local machines at all. */
    static LocalOption globalAlone(Plan plan, Rows area) {
        Rows mapped = plan.complete(area);
        double[][] scores = IntStream.range(0, mapped.size())
                .mapToObj(i -> Arrays.copyOfRange(mapped.offset, i * mapped.offsets, (i + 1) * mapped.offsets))
                .toArray(double[][]::new);
        return new LocalOption(
                plan.withLabelScale(Planner.labelScale(mapped)), HeldOut.whole(mapped, scores), () -> plan);
    }

    LocalOption settlingOn(Plan chosen) {
        return new LocalOption(plan, heldOut, () -> chosen);
    }

    /** The share of the other option's loss that this one saves, on the rows that both held out. */
    double gainOver(LocalOption other) {
        return gainOver(other, 0);
    }

    /** The same, less so many standard errors. */
    double gainOver(LocalOption other, double standardErrors) {
        Objective objective = other.plan.objective();
        LabelScale scale = objective
                .task()
                .fixedScale()
                .orElse(new LabelScale(0, other.plan.labelScale().scale(), 10));
        double squares = 0;
        double saved = 0;
        double total = Double.MIN_NORMAL;
        for (int i = 0; i < heldOut.hash().length; i++) {
            int same = Arrays.binarySearch(other.heldOut.hash(), heldOut.hash()[i]);
            if (same >= 0) {
                double before = other.loss(same, objective, scale);
                double own = before - loss(i, objective, scale);
                saved += own;
                squares += own * own;
                total += before;
            }
        }
        return (saved - standardErrors * Math.sqrt(squares)) / total;
    }

    private double loss(int i, Objective objective, LabelScale scale) {
        double sum = 0;
        for (int output = 0; output < objective.mainOutputs(); output++) {
            sum += objective.searchLoss(
                    output,
                    objective.task().target(heldOut.label()[i], 0, output, scale),
                    scale.scaled(heldOut.scores()[i][output]),
                    scale);
        }
        return sum * heldOut.weight()[i] / heldOut.share()[i];
    }
}
