package localsvm.engine.fit;

import java.io.Serializable;
import java.util.function.Supplier;
import localsvm.core.data.BadInputException;
import localsvm.core.data.PrioritySample;
import localsvm.core.data.Rows;
import localsvm.core.format.RegionCodec;
import localsvm.core.global.GlobalLevel;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.tuning.HeldOut;
import localsvm.core.tuning.RegionRefit;
import localsvm.core.tuning.RegionTuner;
import localsvm.core.tuning.ScoreSample;
import localsvm.core.tuning.TrainedRegion;
import localsvm.engine.Stages;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.rows.RoutedRows;
import localsvm.engine.store.StoredRegion;
import localsvm.transport.Shared;
import org.jspecify.annotations.Nullable;

/**
 * What a task does for each of its regions: gather its rows, then tune and solve it, or solve it under its old plan.
 *
 * @param maxRows the rows past which a region keeps a sample
 * @param ofValidation the validation rows that report their scores
 * @param ofFolds the same for the other rows
 */
public record RegionJob(
        Shared<ModelBroadcast> broadcast,
        @Nullable Shared<GlobalLevel> forValidation,
        int maxRows,
        ScoreSample ofValidation,
        ScoreSample ofFolds,
        @Nullable Checkpoint checkpoint)
        implements Serializable {
    /** About this many regions report their own metric, for the importances. */
    private static final int SCALE_REPORTS = 256;

    StoredRegion train(int id, RoutedRows routedRows) {
        Plan plan = broadcast.value().plan();
        PrioritySample gathered = gather(id, routedRows, maxRows);
        Rows rows = gathered.rows();
        return resumeOr(id, rows, () -> {
            GlobalLevel level = forValidation == null ? null : forValidation.value();
            return withoutRows(
                    plan,
                    new RegionTuner(plan, level, rows, Stages::checkCancelled).train(id, gathered.sampled()),
                    rows);
        });
    }

    /** @param oldSample the rows that the region kept if it was sampled in training, and otherwise null */
    StoredRegion refit(StoredRegion old, RoutedRows routedRows, @Nullable Integer oldSample) {
        Plan kept = broadcast.value().plan();
        Plan plan = kept.withHoldout(kept.holdout().forRefit());
        PrioritySample gathered = gather(old.id, routedRows, oldSample == null ? maxRows : oldSample);
        if (gathered.sampled() && oldSample == null) {
            throw new BadInputException("Region " + old.id + " now has more than " + maxRows
                    + " distinct rows, too many for one task. Run train to cut new regions.");
        }
        RegionPlan region = RegionCodec.machine(old.machine, plan.space()).plan();
        Rows rows = gathered.rows();
        return resumeOr(old.id, rows, () -> {
            Rows dealt = kept.holdout().forRefit(rows);
            return withoutRows(
                    plan,
                    RegionRefit.of(
                            plan, old.id, region, dealt, gathered.sampled(), ofValidation, Stages::checkCancelled),
                    dealt);
        });
    }

    /** The rows are never the checkpoint's, since their ids may be their places in an input that has been reordered. */
    private StoredRegion resumeOr(int id, Rows rows, Supplier<StoredRegion> solve) {
        StoredRegion region = checkpoint == null ? solve.get() : checkpoint.resumeOr(id, rows.size(), solve);
        return new StoredRegion(
                id,
                region.machine,
                broadcast.value().plan().settings().keepsRows() ? RegionCodec.encode(rows) : StoredRegion.NONE,
                region.report,
                region.resumed);
    }

    private PrioritySample gather(int id, RoutedRows routedRows, int limit) {
        PrioritySample sample =
                new PrioritySample(broadcast.value().plan().space().width(), limit);
        routedRows.buckets(id).forEachRemaining(sample::add);
        return sample;
    }

    private StoredRegion withoutRows(Plan plan, TrainedRegion region, Rows rows) {
        int id = region.summary().id();
        double[] scales = id % (plan.regions().count() / SCALE_REPORTS + 1) == 0
                ? region.machine().plan().scales()
                : new double[0];
        return new StoredRegion(
                id,
                RegionCodec.encode(region.machine(), plan.settings().compact()),
                StoredRegion.NONE,
                new RegionReport(
                                region.summary(),
                                HeldOut.ofValidation(plan, region, rows, ofValidation),
                                HeldOut.ofFolds(plan, region, rows, ofFolds),
                                scales)
                        .encode(),
                false);
    }
}
