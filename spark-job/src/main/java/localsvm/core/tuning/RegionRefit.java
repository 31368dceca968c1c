package localsvm.core.tuning;

import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.solver.Solution;

/** Solves one region on new rows under its old plan. */
public final class RegionRefit {
    private RegionRefit() {}

    /** With the main scores of any validation rows, from a second solve without them. */
    public static TrainedRegion of(
            Plan plan, int id, RegionPlan region, Rows rows, boolean sampled, Runnable checkCancelled) {
        RegionData data = new RegionData(plan, rows, region.landmarks(), checkCancelled);
        Solution[] solutions =
                FinalFit.solve(plan, region, rows, data.matrix, output -> new double[rows.size()], checkCancelled);
        TrainedRegion solved = FinalFit.assemble(plan, id, region, rows, sampled, data.matrix, solutions);
        if (!plan.holdout().validates() || !data.canHoldOut()) {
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
