package localsvm.core.tuning;

import java.util.List;
import java.util.function.Function;
import localsvm.core.data.Rows;
import localsvm.core.features.Scaler;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.GlobalMachine;
import localsvm.core.global.LeverageCap;
import localsvm.core.global.fit.Capping;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.global.fit.Target;
import localsvm.core.model.Plan;

/**
 * Solves a plan's global machine again, without what a compact model cannot hold: hashes of rows, and a large leverage cap.
 * This comes after the metric and the design, whose searches would end elsewhere under another global machine.
 */
final class CompactGlobal {
    /** The cap may take about 4% of what the training rows would. */
    private static final double CAP_BYTES_PER_CELL = 0.5;

    private static final double CAP_BYTES_PER_ROW = 4;

    private CompactGlobal() {}

    /** @param sample raw rows that may shape the plan */
    static Plan of(Plan plan, Rows sample, Function<Scaler, GlobalRows> rows) {
        GlobalLevel global = plan.features().global();
        if (global == null) {
            return plan;
        }
        GlobalMachine full = global.planned();
        LeverageCap cap = full.kernels().get(0).cap();
        boolean hashed = full.kernels().stream().anyMatch(AdditiveKernel::hasRarities);
        if (!hashed && cap == null) {
            return plan;
        }
        Scaler scaler = plan.features().scaler();
        try (GlobalRows all = rows.apply(scaler)) {
            double maxBytes = all.copies() * (CAP_BYTES_PER_CELL * sample.width + CAP_BYTES_PER_ROW);
            if (!hashed && cap != null && cap.bytes() <= maxBytes) {
                return plan;
            }
            List<Target> targets = GlobalFit.targets(plan.objective());
            List<AdditiveKernel> kernels = full.kernels().stream()
                    .map(kernel -> kernel.withoutHashes(all.copies()))
                    .toList();
            // A cap needs a point to have the same features whether it is trained on or scored.
            if (cap != null && !hashed) {
                kernels = List.of(kernels.get(0)
                        .withCap(Capping.choose(
                                        kernels.get(0),
                                        targets.get(0),
                                        full.folds(),
                                        full.coefficients(0, CrossFitting.FULL),
                                        scaler.apply(sample, plan.classWeights()),
                                        all,
                                        maxBytes)
                                .orElse(null)));
            }
            GlobalMachine compact =
                    GlobalFit.solve(plan.settings(), kernels, targets, full.folds(), all, GlobalFit.zeros(kernels));
            return plan.withFeatures(
                    plan.features().withGlobal(new GlobalLevel(compact, null, global.share(), global.coordinates())));
        }
    }
}
