package localsvm.engine.diagnose;

import java.util.ArrayList;
import java.util.List;
import localsvm.core.data.Rows;
import localsvm.core.format.RegionCodec;
import localsvm.core.global.fit.GlobalRows;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.Means;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.model.RegionPlan;
import localsvm.core.model.TestMetrics;
import localsvm.core.robustness.Certificate;
import localsvm.core.settings.Catalog;
import localsvm.core.tuning.Budget;
import localsvm.core.tuning.FinalFit;
import localsvm.core.tuning.GlobalFit;
import localsvm.engine.Stages;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.ModelBroadcast;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import localsvm.engine.store.KeptRegions;
import localsvm.engine.store.StoredRegion;
import localsvm.report.ReportData;
import localsvm.transport.Shared;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;

/** What a robustness budget would cost: the test error once both levels are solved again with each λ raised to keep it. */
final class BudgetCurve {
    /** Each point costs a refit. */
    private static final long MAX_ROWS = 300_000;

    /** In log odds, or in the spread of a regression's residuals. */
    private static final double[] BUDGETS = {10, 1, 0.1};

    private BudgetCurve() {}

    /** The model's own bound and error come first. There are no points without a bound or the training rows. */
    static List<ReportData.BudgetPoint> of(FittedModel model, Examples test, TestMetrics own) {
        ModelHead head = model.head();
        Double bound = Certificate.of(head, 0).maxShiftPerRow();
        if (bound == null || !head.settings().keepsRows() || head.rows() > MAX_ROWS) {
            return List.of();
        }
        String measure = head.plan().task() instanceof Means
                ? "deviance"
                : head.plan().classes() == 0 ? "mae" : head.plan().classes() == 2 ? "auc" : "errorRate";
        double unit =
                head.plan().task().fixedScale().orElse(head.plan().labelScale()).scale();
        List<ReportData.BudgetPoint> points = new ArrayList<>(List.of(point(bound, measure, own)));
        for (double budget : BUDGETS) {
            if (budget * unit < bound / 2) {
                points.add(point(budget * unit, measure, evaluate(model, budget * unit, test)));
            }
        }
        return points;
    }

    private static ReportData.BudgetPoint point(double budget, String measure, TestMetrics metrics) {
        return new ReportData.BudgetPoint(budget, measure, metrics.values().getOrDefault(measure, Double.NaN));
    }

    private static TestMetrics evaluate(FittedModel model, double budget, Examples test) {
        SparkSession spark = test.spark();
        Plan plan = withGlobalUnder(model, spark, budget);
        Plan budgeted = plan.withSettings(plan.settings().with(Catalog.MAX_SHIFT, budget));
        double[] floors = model.head().regions().stream()
                .mapToDouble(region -> Budget.minLambda(
                        budgeted, plan.objective().loss(), region.labelScale(), region.dilutingWeight()))
                .toArray();
        Shared<ModelBroadcast> broadcast = ModelBroadcast.broadcast(spark, plan);
        JavaRDD<StoredRegion> regions =
                model.regions(spark).map(region -> solve(broadcast.value().plan(), region, floors[region.id]));
        try {
            return Stages.named(
                    spark,
                    "solve the regions under a budget",
                    () -> Scoring.evaluate(
                            FittedModel.of(
                                    spark,
                                    model.head().withPlan(plan),
                                    new KeptRegions.OnExecutors(regions),
                                    model.shards()),
                            test));
        } finally {
            broadcast.destroy();
        }
    }

    private static Plan withGlobalUnder(FittedModel model, SparkSession spark, double budget) {
        Plan plan = model.head().plan();
        return plan.solvedGlobal()
                .map(global -> {
                    try (GlobalRows rows = Queries.globalRows(model, spark, global)) {
                        return plan.withFeatures(plan.features()
                                .withGlobal(global.withRefitted(
                                        GlobalFit.underBudget(plan, global.machine(), budget, rows))));
                    }
                })
                .orElse(plan);
    }

    private static StoredRegion solve(Plan plan, StoredRegion region, double floor) {
        Rows rows = RegionCodec.rows(region.rows);
        plan.solvedGlobal().ifPresent(global -> global.setOffsets(rows));
        RegionPlan stiffer =
                RegionCodec.machine(region.machine, plan.space()).plan().withLambdaFloor(floor);
        LocalMachine machine = FinalFit.of(plan, region.id, stiffer, rows, false, Stages::checkCancelled)
                .machine();
        return new StoredRegion(region.id, RegionCodec.encode(machine), StoredRegion.NONE);
    }
}
