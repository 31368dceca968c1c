package localsvm.core.tuning;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.kernel.Kernel;
import localsvm.core.kernel.KernelType;
import localsvm.core.model.LabelScale;
import localsvm.core.model.Plan;
import localsvm.core.model.SharedTuning;
import org.jspecify.annotations.Nullable;

/** A few regions of the sample, on which one γ and one cost per row are searched for them all. */
final class Pilot {
    private static final double COST_STEP = 3;
    private static final double MIN_GAIN = 2e-4;
    private static final int MAX_STEPS = 7;
    private static final int SCALE_ROUNDS = 3;

    private record Member(RegionData data, LabelScale scale, CrossValidation validation) {}

    /** A tuning, and its trial in each region. */
    record Outcome(Kernel kernel, SharedTuning tuning, List<Trial> trials, double loss) {}

    private final List<Member> members;
    private final Plan plan;
    private final int folds;

    Pilot(Plan plan, List<Rows> regions, int folds) {
        this.plan = plan;
        this.folds = folds;
        members = regions.parallelStream()
                .map(rows -> RegionData.of(plan, rows, () -> {}))
                .filter(RegionData::canHoldOut)
                .map(data -> {
                    LabelScale scale = data.labelScale();
                    return new Member(
                            data,
                            scale,
                            data.validation(scale, 0, plan.objective().mainOutputs()));
                })
                .toList();
    }

    Plan plan() {
        return plan;
    }

    boolean empty() {
        return members.isEmpty();
    }

    Outcome trial(Kernel kernel, SharedTuning tuning, @Nullable Outcome near) {
        List<Trial> trials = IntStream.range(0, members.size())
                .parallel()
                .mapToObj(k -> {
                    Member member = members.get(k);
                    Candidate start = member.data().start(kernel, tuning);
                    Candidate candidate = start.withLambda(
                            Math.max(start.lambda(), member.data().minLambda(member.scale(), 0, false)));
                    Trial from = near == null ? null : near.trials().get(k);
                    return member.validation().extend(member.validation().begin(candidate, from), folds, from);
                })
                .toList();
        return new Outcome(
                kernel,
                tuning,
                trials,
                trials.stream().mapToDouble(trial -> trial.loss(folds)).sum());
    }

    /** Walks the cost, then γ and the cost together along their valley, then the cost again. */
    Outcome search(Outcome from) {
        Outcome first = walkCost(from);
        double step = from.kernel().type() == KernelType.GAUSSIAN ? 2 : 2.5;
        Outcome second = walk(first, step, 1 / step);
        return second.tuning().gamma() == first.tuning().gamma() ? first : walkCost(second);
    }

    /** The lowest cost, and so the largest λ, whose held-out loss is within so many standard errors of the best's. */
    Outcome stiffest(Outcome best, double standardErrors) {
        Outcome kept = best;
        while (kept.tuning().cost() != Search.MIN_COST) {
            SharedTuning at = kept.tuning();
            Outcome next =
                    trial(best.kernel(), at.withCost(Math.max(Search.MIN_COST, at.cost() * (1 / COST_STEP))), kept);
            double variance = IntStream.range(0, members.size())
                    .mapToDouble(k -> Math.pow(
                            members.get(k)
                                    .validation()
                                    .standardError(
                                            best.trials().get(k), next.trials().get(k), folds),
                            2))
                    .sum();
            if (next.loss() - best.loss() >= standardErrors * Math.sqrt(variance)) {
                break;
            }
            kept = next;
        }
        return kept;
    }

    /** The share of the loss at the lowest cost that an outcome saves. */
    double gainOverStiffest(Outcome best) {
        Outcome stiffest = trial(best.kernel(), best.tuning().withCost(Search.MIN_COST), best);
        return 1 - best.loss() / stiffest.loss();
    }

    Outcome walkCost(Outcome from) {
        return walk(from, 1, 1 / COST_STEP);
    }

    /** Multiplies γ and the cost by the given factors while that gains, and failing that divides. */
    private Outcome walk(Outcome from, double gammaFactor, double costFactor) {
        for (int sign : new int[] {1, -1}) {
            Outcome best = from;
            int steps = 0;
            // A solve that ran out of passes says that a higher cost would be too slow to finish.
            for (; steps < MAX_STEPS && (sign > 0 || best.trials().stream().allMatch(Trial::converged)); steps++) {
                SharedTuning at = best.tuning();
                double cost = Stats.clamp(at.cost() * Math.pow(costFactor, sign), Search.MIN_COST, Search.MAX_COST);
                Outcome next = trial(
                        from.kernel(),
                        new SharedTuning(at.gamma() * Math.pow(gammaFactor, sign), cost, at.scales()),
                        best);
                if (!gains(next, best)) {
                    break;
                }
                best = next;
            }
            if (steps > 0) {
                return best;
            }
        }
        return from;
    }

    private static boolean gains(Outcome next, Outcome best) {
        return next.loss() < (1 - MIN_GAIN) * best.loss();
    }

    /** Rescales the coordinates by what the machines make of them, for as long as held-out rows gain. */
    Outcome rescale(Outcome from) {
        Outcome best = from;
        for (int round = 0; round < SCALE_ROUNDS && plan.settings().learnsGlobalMetric(); round++) {
            Outcome current = best;

            Relevance relevance = new Relevance(plan.space(), current.tuning().scales());
            for (int k = 0; k < members.size(); k++) {
                Trial trial = current.trials().get(k);
                relevance.add(
                        members.get(k).data(),
                        trial.candidate(),
                        trial.solutions().get(0));
            }
            SharedTuning at = current.tuning();
            Outcome next = trial(from.kernel(), new SharedTuning(at.gamma(), at.cost(), relevance.scales()), current);
            if (!gains(next, current)) {
                break;
            }
            best = next;
        }
        return best;
    }

    /** The outcome's scores of every row by the fold that held it out, blended where regions share a row. */
    HeldOut heldOut(Outcome outcome) {
        return HeldOut.compose(IntStream.range(0, members.size())
                .parallel()
                .mapToObj(k -> {
                    Member member = members.get(k);
                    Rows rows = member.data().rows;
                    double[][] scores = member.data()
                            .heldOutScores(
                                    member.validation(),
                                    member.validation().extend(outcome.trials().get(k), Folds.COUNT, null),
                                    member.scale());
                    double[][] byRow = IntStream.range(0, rows.size())
                            .mapToObj(i -> Arrays.stream(scores)
                                    .mapToDouble(output -> output[i])
                                    .toArray())
                            .toArray(double[][]::new);
                    return HeldOut.whole(rows, byRow);
                })
                .toList());
    }
}
