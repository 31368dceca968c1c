package localsvm.core.model;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.columns.InputColumn;
import localsvm.core.columns.Role;
import localsvm.core.data.BadInputException;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.TaskType;
import localsvm.core.profile.TrainingProfile;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * All of a model but its regions' machines and rows: what the driver holds.
 *
 * @param importances one share per feature
 * @param columns the column encoding as JSON, if the model was trained through one
 * @param rows the number of training rows
 * @param labelRange the largest training label less the smallest; 2 for a classifier, whose scores aim at ±1
 * @param provenance how the model was made: versions and the like
 * @param validation absent after a refit, in format 1, and with too few rows
 * @param profile absent in format 1
 */
public record ModelHead(
        Plan plan,
        Calibration calibration,
        List<RegionSummary> regions,
        double[] importances,
        @Nullable String columns,
        long rows,
        double labelRange,
        Map<String, String> provenance,
        @Nullable Validation validation,
        @Nullable TrainingProfile profile)
        implements Serializable {
    /** Before it is validated and profiled. */
    public ModelHead(
            Plan plan,
            Calibration calibration,
            List<RegionSummary> regions,
            double[] importances,
            @Nullable String columns,
            long rows,
            double labelRange,
            Map<String, String> provenance) {
        this(plan, calibration, regions, importances, columns, rows, labelRange, provenance, null, null);
    }

    public Settings settings() {
        return plan.settings();
    }

    public TaskType task() {
        return plan.task().type();
    }

    public Optional<ColumnEncoding> encoding() {
        return Optional.ofNullable(columns).map(ColumnEncoding::fromJson);
    }

    /** The classes as the training file spelled them, or else their indices. */
    public List<String> classNames() {
        return classNames(columns, plan.classes());
    }

    public static List<String> classNames(@Nullable String columns, int classes) {
        return Optional.ofNullable(columns)
                .map(json -> ColumnEncoding.fromJson(json).classes())
                .filter(names -> names.size() == classes)
                .orElseGet(() ->
                        IntStream.range(0, classes).mapToObj(Integer::toString).toList());
    }

    public Readout readout() {
        return new Readout(
                plan.task(),
                calibration,
                settings().quantiles(),
                settings().has(Catalog.INTERVAL),
                plan.noise() == null ? 0 : plan.noise().skew(),
                settings().find(Catalog.THRESHOLDS).orElse(new double[0]));
    }

    public ModelHead withPlan(Plan newPlan) {
        return new ModelHead(
                newPlan, calibration, regions, importances, columns, rows, labelRange, provenance, validation, profile);
    }

    /** With an auxiliary role of any encoding given to another column. */
    public ModelHead withRole(Role role, String column) {
        return new ModelHead(
                plan,
                calibration,
                regions,
                importances,
                encoding().map(known -> known.withRole(role, column).toJson()).orElse(null),
                rows,
                labelRange,
                provenance,
                validation,
                profile);
    }

    public ModelHead withCalibration(Calibration fitted) {
        return new ModelHead(
                plan, fitted, regions, importances, columns, rows, labelRange, provenance, validation, profile);
    }

    public ModelHead withValidation(Validation measured) {
        return new ModelHead(
                plan, calibration, regions, importances, columns, rows, labelRange, provenance, measured, profile);
    }

    public ModelHead withProfile(TrainingProfile seen) {
        return new ModelHead(
                plan, calibration, regions, importances, columns, rows, labelRange, provenance, validation, seen);
    }

    /** The profile, or else an error that says that {@code wanted} needs one. */
    public TrainingProfile requireProfile(String wanted) {
        if (profile == null) {
            throw new BadInputException("A model of format 1 has no record of its training data, which " + wanted
                    + " needs. Train it again with this version.");
        }
        return profile;
    }

    public List<InputColumn> inputColumns() {
        return profile != null
                ? profile.columns().columns()
                : inputColumns(columns, plan.features().schema());
    }

    /** From an encoding's JSON, or else one for each feature. */
    public static List<InputColumn> inputColumns(@Nullable String columns, FeatureSchema schema) {
        return columns == null
                ? InputColumn.of(schema)
                : ColumnEncoding.fromJson(columns).inputColumns();
    }

    /** Whether every region was trained on the vector path. */
    public boolean simd() {
        return regions.stream().allMatch(RegionSummary::simd);
    }

    /** About what all the local machines take in memory. */
    public long machineBytes() {
        return regions.stream().mapToLong(RegionSummary::machineBytes).sum();
    }
}
