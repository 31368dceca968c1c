package localsvm.engine.fit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ForkJoinTask;
import localsvm.core.columns.Role;
import localsvm.core.data.Rows;
import localsvm.core.metric.Importances;
import localsvm.core.model.Calibrated;
import localsvm.core.model.Calibration;
import localsvm.core.model.Conformal;
import localsvm.core.model.LabelledScores;
import localsvm.core.model.ModelHead;
import localsvm.core.model.NoiseMachine;
import localsvm.core.model.Plan;
import localsvm.core.model.TunedOn;
import localsvm.core.profile.TrainingProfile;
import localsvm.core.settings.Catalog;
import localsvm.core.tuning.NoiseFit;
import localsvm.engine.rows.Examples;

/** Makes a model's head, which is all of it but the regions' machines and rows, once those are solved. */
record Heads(Plan plan, SolvedRegions solved, TrainingRows data) {
    private static final int IMPORTANCE_ROWS = 2_000;

    /** Calibrated and validated on the rows that the regions held out. */
    ModelHead ofFit(
            Examples examples, Rows sample, LabelledScores heldOut, TrainingProfile profile, List<String> warnings) {
        ForkJoinTask<double[]> importances =
                ForkJoinTask.adapt(() -> importances(sample, heldOut)).fork();
        LabelledScores byFold = solved.heldOut(RegionReport::byFold);
        Calibrated calibrated = heldOut.size() == 0
                ? null
                : plan.task().calibrate(plan.settings(), heldOut, byFold, new BreezeMinimizer());
        Calibration calibration = calibrated == null ? Calibration.identity(plan.classes()) : calibrated.calibration();
        ModelHead plain = new ModelHead(
                plan,
                plan.classes() == 0 && data.survey().totals().negative() == 0 ? calibration.withFloor(0) : calibration,
                solved.summaries(),
                importances.join(),
                examples.columns(),
                data.survey().rows(),
                labelRange(),
                provenance("train"));
        ModelHead head = plan.settings().has(Catalog.INTERVAL) ? withInterval(plain, heldOut, byFold) : plain;
        ModelHead validated = calibrated != null && plan.holdout().validates()
                ? head.withValidation(
                        Validating.of(head, calibrated, heldOut, data.inProportion(), examples.has(Role.EXPOSURE)))
                : head;
        return validated.withProfile(Profiling.ofFit(profile, validated, heldOut, warnings));
    }

    /** The folds' rows say where the errors are large, and the validation rows how wide that makes an interval. */
    private ModelHead withInterval(ModelHead head, LabelledScores heldOut, LabelledScores byFold) {
        NoiseMachine noise = NoiseFit.of(plan, data.inProportion(), byFold);
        LabelledScores known = noise.onRowsIn(plan.features(), data.inProportion(), heldOut);
        // With no row held out, the labels' own spread is all that is known.
        double factor = known.size() == 0
                ? plan.labelScale().scale()
                : Conformal.of(known, byFold)
                        .intervalFactor(noise.skew(), plan.settings().get(Catalog.INTERVAL));
        return head.withPlan(plan.withNoise(noise))
                .withCalibration(head.calibration().withIntervalFactor(factor));
    }

    /** The held-out rows may have shaped the old plan, so they validate nothing. It keeps the old calibration and importances. */
    ModelHead ofRefit(ModelHead old, LabelledScores heldOut) {
        Map<String, String> provenance = provenance("refit");
        provenance.putAll(TunedOn.of(old).asProvenance());
        ModelHead head = new ModelHead(
                plan,
                old.calibration(),
                solved.summaries(),
                old.importances(),
                old.columns(),
                data.survey().rows(),
                labelRange(),
                provenance);
        return old.profile() == null ? head : head.withProfile(Profiling.ofRefit(head, data, heldOut));
    }

    /** A compact model rounds it, since it would give the largest label away. */
    private double labelRange() {
        double range = data.survey().labelRange(plan.task());
        return plan.settings().compact() && Double.isFinite(range)
                ? new BigDecimal(range, new MathContext(2)).doubleValue()
                : range;
    }

    private double[] importances(Rows sample, LabelledScores heldOut) {
        LabelledScores known = heldOut.among(sample, IMPORTANCE_ROWS);
        return Importances.of(
                plan.features(),
                sample.head(IMPORTANCE_ROWS),
                solved.typicalScales(plan.space().width()),
                Importances.localVariance(plan.features(), known.rowsIn(sample), known.scores()));
    }

    private Map<String, String> provenance(String command) {
        return new TreeMap<>(Map.of(
                "madeBy", command,
                "localsvm",
                        Objects.requireNonNullElse(Heads.class.getPackage().getImplementationVersion(), "unpackaged"),
                "spark", data.spark().version(),
                "java", Runtime.version().toString(),
                "dataFingerprint", Long.toHexString(data.survey().fingerprint())));
    }
}
