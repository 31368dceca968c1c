package localsvm.core.model;

import java.io.Serializable;
import java.util.Arrays;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.features.FeatureMap;
import localsvm.core.region.Regions;
import localsvm.core.settings.Settings;

/**
 * The part of the plan that all regions share.
 *
 * @param classWeights the factor on each class's row weights; empty for a regression
 * @param labelScale the centre and spread of the label, less the offset, over all the data
 */
public record Plan(
        Settings settings,
        Task task,
        double[] classWeights,
        LabelScale labelScale,
        FeatureMap features,
        Regions regions)
        implements Serializable {

    public Objective objective() {
        return Objective.of(settings, task);
    }

    public int classes() {
        return task.classes();
    }

    public Space space() {
        return features.space();
    }

    public Plan withRegions(Regions newRegions) {
        return new Plan(settings, task, classWeights, labelScale, features, newRegions);
    }

    public Plan withSettings(Settings newSettings) {
        return new Plan(newSettings, task, classWeights, labelScale, features, regions);
    }

    /** The weight of the added row that the per-row bounds speak of: 1, or the largest class weight. */
    public double addedRowWeight() {
        return Arrays.stream(classWeights).max().orElse(1);
    }

    /** Raw rows as the regions see them: mapped, and weighted by class. */
    public Rows map(Rows raw) {
        Rows mapped = features.apply(raw);
        for (int i = 0; i < mapped.size() && classWeights.length > 0; i++) {
            mapped.weight[i] *= classWeights[(int) mapped.label[i]];
        }
        return mapped;
    }
}
