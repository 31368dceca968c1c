package localsvm.core.robustness;

import java.util.Arrays;
import java.util.Map;
import localsvm.core.data.Rows;
import localsvm.core.global.fit.GlobalEffects;
import localsvm.core.global.fit.Preconditioner;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.Plan;
import localsvm.core.region.Router;
import localsvm.core.tuning.GlobalFit;
import org.jspecify.annotations.Nullable;

/** What each of one region's rows does to one output's prediction, through both levels of the model. */
public final class RegionExplanation {
    private final int region;
    private final Router router;
    private final RowEffects local;
    private final @Nullable GlobalEffects global;

    /** For each region that shares rows with this one, their positions here. */
    private final Map<Integer, int[]> shared;

    /** @param inverse the global machine's, if a refit solves it again */
    public RegionExplanation(
            Plan plan,
            int region,
            LocalMachine machine,
            Rows rows,
            int output,
            @Nullable Preconditioner inverse,
            Runnable checkCancelled) {
        this.region = region;
        router = plan.regions().router();
        local = new RowEffects(plan, machine, rows, output, checkCancelled);
        global = inverse == null
                ? null
                : new GlobalEffects(
                        plan.solvedGlobal().orElseThrow(),
                        output,
                        GlobalFit.targets(plan.objective()).get(output),
                        inverse,
                        rows);
        shared = inverse == null ? Map.of() : router.group(rows);
    }

    /** This region's part of each row's effect at one of some mapped rows. The parts add up over the regions. */
    public double[] at(Rows queries, int i) {
        double weight = router.weightOf(region, queries.values, i * queries.width);
        RowEffects.At at = local.at(queries.row(i));
        double[] effects = Arrays.stream(at.own()).map(own -> weight * own).toArray();
        if (global != null && weight > 0) {
            double[] throughGlobal = global.at(queries.select(new int[] {i}), at.absorbed());
            // A row moves the offsets of regions that do not hold it too, so those that do speak for them.
            double[] holding = new double[effects.length];
            for (int k = router.route(queries.values, i * queries.width) - 1; k >= 0; k--) {
                for (int row : shared.getOrDefault(router.region(k), new int[0])) {
                    holding[row] += router.weight(k);
                }
            }
            Arrays.setAll(effects, row -> effects[row] + throughGlobal[row] * weight / holding[row]);
        }
        return effects;
    }
}
