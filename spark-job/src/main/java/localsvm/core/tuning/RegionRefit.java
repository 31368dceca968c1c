package localsvm.core.tuning;

import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.solver.Solution;

/** Solves one region on new rows under its old plan. */
public final class RegionRefit {
    private RegionRefit() {}

    /** If a validation row is to report, it also gives their main scores, from a second solve without them. */
    public static TrainedRegion of(
            Plan plan,
            int id,
            RegionPlan region,
            Rows rows,
            boolean sampled,
            ScoreSample reporting,
            Runnable checkCancelled) {
        RegionData data = new RegionData(plan, rows, region.landmarks(), checkCancelled);
        TrainedRegion solved = FinalFit.of(plan, id, region, rows, sampled, data.matrix, checkCancelled);
        boolean reports = IntStream.range(0, rows.size())
                .anyMatch(i -> reporting.factor(rows, i) > 0 && plan.holdout().validationShare(rows, i) > 0);
        if (!reports || !data.canHoldOut()) {
            return solved;
        }
        Solution[] without = data.validation(
                        region.labelScale(), 0, plan.objective().mainOutputs())
                .withoutValidationRows(new Candidate(region.kernel(), region.scales(), region.lambdas()[0]));
        return solved.withHeldOut(
                new double[0][],
                IntStream.range(0, without.length)
                        .mapToObj(k -> data.inLabelUnits(without[k].scores(), k, region.labelScale(), 0))
                        .toArray(double[][]::new));
    }
}
