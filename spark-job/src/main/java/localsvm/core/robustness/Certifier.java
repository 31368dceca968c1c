package localsvm.core.robustness;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Stats;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.LeverageCap;
import localsvm.core.global.Stiffness;
import localsvm.core.loss.Loss;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.GlobalShift;
import localsvm.core.model.ModelHead;
import localsvm.core.model.OffsetCurvature;
import localsvm.core.model.Plan;
import localsvm.core.model.Readout;
import localsvm.core.model.RegionSummary;
import localsvm.core.region.Router;
import org.jspecify.annotations.Nullable;

/**
 * Bounds how far added rows, of any values, can move the prediction at one point while the plan stays fixed. It reads only
 * the regions that hold the point. docs/method.md has the proof. Immutable and thread-safe.
 */
public final class Certifier {
    /** More rows than this are not tried, so a decision that holds against them all gets this number. */
    public static final int MAX_ROWS = 1 << 30;

    private final Plan plan;
    private final Loss loss;
    private final List<RegionSummary> regions;
    private final Readout readout;
    private final double offsetsPerShare;
    private final double offsetsError;
    private final double totalWeight;
    private final @Nullable Capped capped;

    /** What a capped global machine knows of the fit that predicts, and of all its fits. */
    private record Capped(LeverageCap cap, double share, Stiffness predicting, Stiffness weakest) {}

    /** Refuses a model that has no bound. */
    public Certifier(ModelHead head) {
        require(head);
        plan = head.plan();
        loss = plan.objective().loss();
        regions = head.regions();
        readout = head.readout();
        Optional<GlobalLevel> global = plan.solvedGlobal();
        offsetsPerShare = global.map(level -> GlobalShift.perShare(level, loss.lipschitz()))
                .orElse(0.0);
        offsetsError = global.map(GlobalShift::solverError).orElse(0.0);
        totalWeight = global.map(level -> level.machine().weight()).orElse(0.0);
        capped = plan.leverageCap()
                .map(cap -> {
                    List<Stiffness> fits = global.orElseThrow().machine().stiffness();
                    return new Capped(
                            cap,
                            global.orElseThrow().share(),
                            fits.get(CrossFitting.FULL),
                            fits.stream().reduce(Stiffness::weakest).orElseThrow());
                })
                .orElse(null);
    }

    public static boolean exists(ModelHead head) {
        return Double.isFinite(head.plan().objective().loss().lipschitz()) && boundedKernels(head);
    }

    public static void require(ModelHead head) {
        if (!exists(head)) {
            throw new BadInputException(BoundNotes.noBound(head, boundedKernels(head)));
        }
    }

    private static boolean boundedKernels(ModelHead head) {
        return head.regions().stream().allMatch(region -> region.kernel().radial());
    }

    public At at(double[] features) {
        ComposedPredictor.check(plan, features);
        return new At(features);
    }

    /** The bounds at one point. */
    public final class At {
        private final RegionSummary[] holding;
        private final double[] weights;
        private final double spread;

        private At(double[] features) {
            double[] point = new double[plan.space().width()];
            plan.features().apply(features, point, 0, new double[plan.features().offsets()]);
            Router router = plan.regions().router();
            int count = router.route(point, 0);
            holding = IntStream.range(0, count)
                    .mapToObj(k -> regions.get(router.region(k)))
                    .toArray(RegionSummary[]::new);
            weights = IntStream.range(0, count).mapToDouble(router::weight).toArray();
            double[] scaled = new double[features.length];
            plan.features().scaler().apply(features, 0, scaled, 0);
            spread = capped == null ? 0 : capped.cap().spreads(Stats.narrowed(scaled), scaled.length)[0];
        }

        /** The most that so many added rows move a score here. */
        public double maxShift(int rows) {
            return Math.min(byPenalty(rows), byCurvature(rows));
        }

        /** The fewest added rows that the bound cannot rule out changing the decision that these scores give. */
        public int rowsToFlip(double[] scores) {
            double margin = readout.margin(scores);
            double error = blend(region -> solverError(region)
                    + GlobalShift.withResponse(loss, region.labelScale(), region.lambda(), offsetsError));
            int safe = 0;
            int unsafe = MAX_ROWS;
            while (unsafe - safe > 1) {
                int rows = Math.min(2 * safe + 1, safe + (unsafe - safe) / 2);
                if (Math.min(byPenalty(rows) + error, byCurvature(rows)) < margin) {
                    safe = rows;
                } else {
                    unsafe = rows;
                }
            }
            return unsafe;
        }

        /** Between exact minimisers, from strong convexity alone. */
        private double byPenalty(int rows) {
            double added = rows * plan.addedRowWeight();
            double offsets = offsetsPerShare * added / (totalWeight + added);
            return blend(region -> own(region, 0, added)
                    + GlobalShift.withResponse(loss, region.labelScale(), region.lambda(), offsets));
        }

        /** From this model to the exact minimiser, by the curvature that the rows give the global machine. */
        private double byCurvature(int rows) {
            double added = rows * plan.addedRowWeight();
            double radius = capped == null
                    ? Double.POSITIVE_INFINITY
                    : capped.share() * capped.weakest().radius(capped.cap(), loss.lipschitz(), added);
            if (capped == null || !Double.isFinite(radius)) {
                return Double.POSITIVE_INFINITY;
            }
            return capped.share() * spread * capped.predicting().radius(capped.cap(), loss.lipschitz(), added)
                    + blend(region -> {
                        double moved = solverError(region) + OffsetCurvature.response(region, radius);
                        return moved + own(region, moved, added);
                    });
        }

        private double blend(ToDoubleFunction<RegionSummary> shift) {
            double sum = 0;
            for (int k = 0; k < holding.length; k++) {
                sum += weights[k] > 0 ? weights[k] * shift.applyAsDouble(holding[k]) : 0;
            }
            return sum;
        }
    }

    /** The added rows' own effect on a region's machine, whose norm may have grown by {@code moved}. */
    private double own(RegionSummary region, double moved, double added) {
        return region.labelScale()
                * (region.rkhsNorm() + moved + loss.lipschitz() / (2 * region.lambda()))
                * region.shareOf(added);
    }

    private static double solverError(RegionSummary region) {
        return region.labelScale() * Math.sqrt(region.dualityGap() / region.lambda());
    }
}
