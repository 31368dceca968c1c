package localsvm.core.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.features.FeatureMap;
import localsvm.core.global.GlobalLevel;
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
 */
public record Plan(
        Settings settings,
        Task task,
        double[] classWeights,
        LabelScale labelScale,
        FeatureMap features,
        Regions regions,
        @Nullable SharedTuning shared)
        implements Serializable {

    public Objective objective() {
        return Objective.of(settings, task);
    }

    public int classes() {
        return task.classes();
    }

    /** The format that it is saved in. Defaults are written out, so only a plan of format 1 lacks this setting. */
    public int formatVersion() {
        return settings.has(Catalog.GLOBAL) ? 2 : 1;
    }

    public Space space() {
        return features.space();
    }

    public Plan withRegions(Regions newRegions) {
        return new Plan(settings, task, classWeights, labelScale, features, newRegions, shared);
    }

    public Plan withSettings(Settings newSettings) {
        return new Plan(newSettings, task, classWeights, labelScale, features, regions, shared);
    }

    public Plan withLabelScale(LabelScale newScale) {
        return new Plan(settings, task, classWeights, newScale, features, regions, shared);
    }

    public Plan withShared(@Nullable SharedTuning newShared) {
        return new Plan(settings, task, classWeights, labelScale, features, regions, newShared);
    }

    public Plan withFeatures(FeatureMap newFeatures) {
        return new Plan(settings, task, classWeights, labelScale, newFeatures, regions, shared);
    }

    /** The global machine, if it adds to the scores and a refit solves it again. Under a loss with a kink it stays in the plan. */
    public Optional<GlobalLevel> solvedGlobal() {
        return Optional.ofNullable(features.global())
                .filter(global ->
                        global.share() > 0 && Double.isFinite(objective().loss().maxCurvature()));
    }

    /** The weight of the added row that the per-row bounds speak of: 1, or the largest class weight. */
    public double addedRowWeight() {
        return Arrays.stream(classWeights).max().orElse(1);
    }

    /** Raw training rows as the regions see them: mapped, and weighted by class. */
    public Rows map(Rows raw) {
        return features.crossFitted(raw).weighByClass(classWeights);
    }
}
