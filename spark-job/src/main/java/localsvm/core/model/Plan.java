package localsvm.core.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.features.FeatureMap;
import localsvm.core.global.CompactLevel;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.LeverageCap;
import localsvm.core.region.Regions;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The part of the plan that all regions share.
 *
 * @param classWeights the factor on each class's row weights; empty for a regression
 * @param labelScale the centre and spread of the label, less the offset, over all the data
 * @param shared absent where each region searches alone
 * @param largestWeight the largest weight of one training row, and at least 1
 * @param fences present where held-out rows gained from them
 * @param noise joins the plan of a model with intervals once its regions are solved. In format 1 each region has a {@link NoiseMap}
 */
public record Plan(
        Settings settings,
        Task task,
        double[] classWeights,
        LabelScale labelScale,
        FeatureMap features,
        Regions regions,
        @Nullable SharedTuning shared,
        Holdout holdout,
        double largestWeight,
        @Nullable Fences fences,
        @Nullable NoiseMachine noise)
        implements Serializable {
    /** A plan with no shared tuning, for independent rows of weight 1. */
    public Plan(
            Settings settings,
            Task task,
            double[] classWeights,
            LabelScale labelScale,
            FeatureMap features,
            Regions regions) {
        this(settings, task, classWeights, labelScale, features, regions, null, Holdout.NONE, 1, null, null);
    }

    public Objective objective() {
        return Objective.of(settings, task).within(fences);
    }

    public int classes() {
        return task.classes();
    }

    public int formatVersion() {
        return settings.formatVersion();
    }

    public Space space() {
        return features.space();
    }

    public Plan withRegions(Regions newRegions) {
        return new Plan(
                settings,
                task,
                classWeights,
                labelScale,
                features,
                newRegions,
                shared,
                holdout,
                largestWeight,
                fences,
                noise);
    }

    public Plan withSettings(Settings newSettings) {
        return new Plan(
                newSettings,
                task,
                classWeights,
                labelScale,
                features,
                regions,
                shared,
                holdout,
                largestWeight,
                fences,
                noise);
    }

    public Plan withLabelScale(LabelScale newScale) {
        return new Plan(
                settings,
                task,
                classWeights,
                newScale,
                features,
                regions,
                shared,
                holdout,
                largestWeight,
                fences,
                noise);
    }

    public Plan withShared(@Nullable SharedTuning newShared) {
        return new Plan(
                settings,
                task,
                classWeights,
                labelScale,
                features,
                regions,
                newShared,
                holdout,
                largestWeight,
                fences,
                noise);
    }

    public Plan withHoldout(Holdout newHoldout) {
        return new Plan(
                settings,
                task,
                classWeights,
                labelScale,
                features,
                regions,
                shared,
                newHoldout,
                largestWeight,
                fences,
                noise);
    }

    public Plan withTask(Task newTask) {
        return new Plan(
                settings,
                newTask,
                classWeights,
                labelScale,
                features,
                regions,
                shared,
                holdout,
                largestWeight,
                fences,
                noise);
    }

    public Plan withFences(@Nullable Fences newFences) {
        return new Plan(
                settings,
                task,
                classWeights,
                labelScale,
                features,
                regions,
                shared,
                holdout,
                largestWeight,
                newFences,
                noise);
    }

    public Plan withNoise(@Nullable NoiseMachine newNoise) {
        return new Plan(
                settings,
                task,
                classWeights,
                labelScale,
                features,
                regions,
                shared,
                holdout,
                largestWeight,
                fences,
                newNoise);
    }

    public Plan withLargestWeight(double weight) {
        return new Plan(
                settings,
                task,
                classWeights,
                labelScale,
                features,
                regions,
                shared,
                holdout,
                Math.max(1, weight),
                fences,
                noise);
    }

    public Plan withFeatures(FeatureMap newFeatures) {
        return new Plan(
                settings,
                task,
                classWeights,
                labelScale,
                newFeatures,
                regions,
                shared,
                holdout,
                largestWeight,
                fences,
                noise);
    }

    /** The global machine, if it adds to the scores and a refit solves it again. Under a loss with a kink it stays in the plan. */
    public Optional<GlobalLevel> solvedGlobal() {
        return Optional.ofNullable(features.global())
                .filter(global ->
                        global.share() > 0 && Double.isFinite(objective().loss().maxCurvature()));
    }

    /** What a model keeps of the plan once its regions are solved. */
    public Plan afterSolving() {
        if (!settings.compact()) {
            return this;
        }
        // A budget leaves no room for rounding.
        double rounding = settings.has(Catalog.MAX_SHIFT) ? 0 : settings.get(Catalog.TOL);
        // The model leaves the team, and the team's paths should not.
        Plan shipped = withSettings(settings.without(Catalog.CHECKPOINT));
        return solvedGlobal()
                .map(global -> shipped.withFeatures(features.withGlobal(CompactLevel.of(global, rounding))))
                .orElse(shipped);
    }

    /** The cap on the leverages in that machine, which only a two-class model with the logistic loss can have. */
    public Optional<LeverageCap> leverageCap() {
        return solvedGlobal().map(global -> global.machine().kernels().get(0).cap());
    }

    /** The weight of the added row that the per-row bounds speak of: the largest row weight, times the largest class weight. */
    public double addedRowWeight() {
        return largestWeight * Arrays.stream(classWeights).max().orElse(1);
    }

    /** As {@link #map}, by {@link FeatureMap#completed}. */
    public Rows complete(Rows extended) {
        return features.completed(extended).weighByClass(classWeights);
    }

    /** Raw training rows as the regions see them: mapped, and weighted by class. */
    public Rows map(Rows raw) {
        return features.crossFitted(raw).weighByClass(classWeights);
    }
}
