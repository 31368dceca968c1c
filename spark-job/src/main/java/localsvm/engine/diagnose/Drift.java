package localsvm.engine.diagnose;

import java.util.List;
import localsvm.core.columns.Role;
import localsvm.core.data.Lazy;
import localsvm.core.data.Rows;
import localsvm.core.format.RegionCodec;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.fit.GlobalResponse;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.model.Means;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.model.TunedOn;
import localsvm.core.robustness.RegionDrift;
import localsvm.core.tuning.GlobalFit;
import localsvm.engine.Stages;
import localsvm.engine.rows.Blocks;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.rows.RoutedRows;
import localsvm.engine.rows.Routing;
import localsvm.engine.rows.SpreadRows;
import localsvm.engine.rows.Survey;
import localsvm.engine.store.FittedModel;
import localsvm.engine.store.StoredRegion;
import localsvm.transport.Shared;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;

/** How each region fares on new labelled rows, against how it fared on held-out training rows. */
public final class Drift {
    /** The loss ratio past which a region counts as drifted, unless the user gives another. */
    public static final double DEFAULT_RATIO = 1.5;

    /** A region needs this many new rows, and a loss this many standard errors past the limit, to count as drifted. */
    private static final int MIN_ROWS = 20;

    private static final double STANDARD_ERRORS = 2;
    /** A region that validated almost perfectly is held to this share of the overall loss, not to its own. */
    private static final double MIN_EXPECTED_SHARE = 0.1;

    private final ModelHead head;
    private final long rows;
    private final List<RegionDrift.Result> results;
    private final double expectedLoss;
    private final double lossRatio;

    private final double allowance;

    private Drift(ModelHead head, long rows, List<RegionDrift.Result> results, boolean exposed) {
        allowance = exposed ? Math.max(1, shortening(head, results)) : 1;
        this.head = head;
        this.rows = rows;
        this.results = results;
        List<RegionDrift.Result> judged = results.stream()
                .filter(result -> result.rows() > 0 && !Double.isNaN(validationLoss(result)))
                .toList();
        double expected = judged.stream()
                .mapToDouble(result -> result.weight() * validationLoss(result))
                .sum();
        expectedLoss = expected
                / judged.stream().mapToDouble(RegionDrift.Result::weight).sum();
        lossRatio = judged.stream()
                        .mapToDouble(result -> result.weight() * result.loss())
                        .sum()
                / expected;
    }

    /** The mean exposure behind the validation losses, over the new rows'. The noise of a rate, and so its loss, grows by up to this factor. */
    private static double shortening(ModelHead head, List<RegionDrift.Result> results) {
        return TunedOn.of(head).meanWeight()
                * results.stream().mapToDouble(RegionDrift.Result::rows).sum()
                / results.stream().mapToDouble(RegionDrift.Result::weight).sum();
    }

    public static Drift of(FittedModel model, Examples examples) {
        SparkSession spark = examples.spark();
        return Stages.named(spark, "measure the drift of each region", () -> {
            ModelHead head = model.head();
            int width = head.plan().features().schema().width();
            JavaRDD<Rows> raw = Blocks.of(examples.rows(), width, 0);
            Survey survey = Survey.of(examples, raw, width, 0, head.task());
            survey.refuseNewClass(head.classNames());
            Shared<ModelBroadcast> broadcast = model.broadcast(spark);
            double offsetShift = offsetShift(spark, head.plan(), raw, survey.rows());
            JavaRDD<Rows> mapped = Routing.mapped(raw, broadcast);
            List<RegionDrift.Result> results = Transport.collect(model.regions(spark)
                    .zipPartitions(
                            Routing.shuffle(mapped, broadcast, Routing.count(mapped, broadcast), model.shards()),
                            (regions, blocks) -> {
                                RoutedRows routedRows = new RoutedRows(blocks);
                                return Lazy.map(
                                        regions,
                                        region -> measure(broadcast.value().plan(), region, routedRows, offsetShift));
                            }));
            return new Drift(head, survey.rows(), results, examples.has(Role.EXPOSURE) && !weighted(head, examples));
        });
    }

    /** A model keeps only the product of weight and exposure. */
    private static boolean weighted(ModelHead head, Examples examples) {
        return examples.has(Role.WEIGHT)
                || head.encoding().map(known -> known.nameOf(Role.WEIGHT)).isPresent();
    }

    /** NaN with groups or periods: a refit takes the offsets from their folds, which these rows need not name. */
    private static double offsetShift(SparkSession spark, Plan plan, JavaRDD<Rows> raw, long rows) {
        if (plan.features().global() != null && !plan.holdout().independent()) {
            return Double.NaN;
        }
        GlobalLevel global = plan.solvedGlobal().orElse(null);
        if (global == null) {
            return 0;
        }
        try (GlobalRows all = SpreadRows.of(
                spark,
                raw,
                rows,
                plan.features().scaler(),
                plan.classWeights(),
                global.machine().folds().seed())) {
            return global.share()
                    * new GlobalResponse(global.machine(), GlobalFit.targets(plan.objective()), all).maxMove();
        }
    }

    private static RegionDrift.Result measure(
            Plan plan, StoredRegion region, RoutedRows routedRows, double offsetShift) {
        RegionDrift drift = new RegionDrift(plan, RegionCodec.machine(region.machine, plan.space()));
        routedRows.buckets(region.id).forEachRemaining(bucket -> {
            Stages.checkCancelled();
            drift.add(bucket);
        });
        return drift.result(region.id, offsetShift);
    }

    private double validationLoss(RegionDrift.Result result) {
        return head.regions().get(result.region()).validationLoss();
    }

    public long rows() {
        return rows;
    }

    /** The loss on all the new rows, over what their regions' validation losses predict; NaN if none has one. */
    public double lossRatio() {
        return lossRatio;
    }

    /** The loss ratio that is allowed, which is higher where the exposures are shorter than in training. */
    public double limit(double maxRatio) {
        return allowance * maxRatio;
    }

    /** Whether a total of counts or amounts is clearly off by more than a factor. A ratio of NaN means that all labels are 0. */
    public boolean missesTotal(Means means, double totalRatio, double factor) {
        double actual = Double.isNaN(totalRatio) ? 0 : 1 / totalRatio;
        double chance = STANDARD_ERRORS * Math.sqrt(allowance * means.dispersion() / (double) rows);
        return actual - chance > factor || actual + chance < 1 / factor;
    }

    /** One record per region: id, rows, loss, validationLoss, lossRatio, driftBound and drifted. */
    public Records regions(double maxRatio) {
        return new Records(
                "id int, rows bigint, loss double, validationLoss double, lossRatio double, driftBound double, drifted boolean",
                results.stream()
                        .map(result -> new Object[] {
                            result.region(),
                            result.rows(),
                            result.loss(),
                            validationLoss(result),
                            result.loss() / validationLoss(result),
                            bound(result),
                            drifted(result, maxRatio)
                        })
                        .toList());
    }

    /** A refit would solve a sampled region on only some of these rows. */
    private double bound(RegionDrift.Result result) {
        return head.regions().get(result.region()).sampled() ? Double.NaN : result.bound();
    }

    public long driftedRegions(double maxRatio) {
        return results.stream().filter(result -> drifted(result, maxRatio)).count();
    }

    private boolean drifted(RegionDrift.Result result, double maxRatio) {
        double limit = limit(maxRatio) * Math.max(validationLoss(result), MIN_EXPECTED_SHARE * expectedLoss);
        return result.rows() >= MIN_ROWS && result.loss() - STANDARD_ERRORS * result.standardError() > limit;
    }
}
