package localsvm.core.model;

import java.util.List;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema;
import localsvm.core.region.Router;
import localsvm.core.settings.Catalog;

/** f(x) = offset(x) + Σ_b w_b(x) f_b(x). Immutable and thread-safe. */
public final class ComposedPredictor {
    private final Plan plan;
    private final List<LocalMachine> machines;
    private final int width;
    private final int outputs;
    private final int values;

    public ComposedPredictor(Plan plan, List<LocalMachine> machines) {
        this.plan = plan;
        this.machines = List.copyOf(machines);
        width = plan.space().width();
        outputs = plan.objective().outputs();
        values = valueCount(plan);
    }

    /** A row's scores are one per output, then the noise level if the model gives intervals. */
    public static int valueCount(Plan plan) {
        return plan.objective().outputs() + (plan.settings().has(Catalog.INTERVAL) ? 1 : 0);
    }

    /** Refuses a vector that the model cannot score. */
    public static void check(Plan plan, double[] features) {
        FeatureSchema schema = plan.features().schema();
        if (features.length != schema.width()) {
            throw new BadInputException("A feature vector has " + features.length
                    + " values, but the model was trained on " + schema.width() + ". Build it as in training.");
        }
        for (int j = 0; j < features.length; j++) {
            if (!Double.isFinite(features[j])) {
                throw new BadInputException(
                        "Feature '" + schema.features().get(j).name() + "' is " + features[j]
                                + " in a row to score. Fill it in first, as ColumnEncoder does.");
            }
        }
    }

    /** A row's scores before any region is added. */
    public static double[] start(int values, int outputs, double[] offsets) {
        double[] scores = new double[values];
        for (int output = 0; output < outputs; output++) {
            scores[output] = offsets[Math.min(output, offsets.length - 1)];
        }
        return scores;
    }

    /** Adds one region. Regions must come in ascending order, so that every way of scoring gives the same bits. */
    public static void add(double[] scores, double weight, double[] regionValues) {
        for (int k = 0; k < scores.length; k++) {
            scores[k] += weight * regionValues[k];
        }
    }

    /** Ends a row's scores, once all its regions are added. */
    public static double[] finish(Plan plan, double[] features, double[] scores) {
        if (plan.noise() != null) {
            scores[scores.length - 1] = plan.noise().at(plan.features(), features, scores[0]);
        }
        return scores;
    }

    public double[] scores(double[] features) {
        check(plan, features);
        double[] point = new double[width];
        double[] offsets = new double[plan.features().offsets()];
        plan.features().apply(features, point, 0, offsets);
        double[] scores = start(values, outputs, offsets);
        addRegions(plan.regions().router(), point, scores);
        return finish(plan, features, scores);
    }

    /** Adds Σ w_b f_b at a mapped point. */
    public void addRegions(Router router, double[] point, double[] scores) {
        double[] regionValues = new double[values];
        int count = router.route(point, 0);
        for (int k = 0; k < count; k++) {
            if (router.weight(k) > 0) {
                machines.get(router.region(k)).evaluate(point, 0, regionValues);
                add(scores, router.weight(k), regionValues);
            }
        }
    }
}
