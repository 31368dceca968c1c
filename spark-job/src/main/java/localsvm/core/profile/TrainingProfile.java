package localsvm.core.profile;

import java.io.Serializable;
import java.util.List;
import localsvm.core.data.Rows;
import localsvm.core.features.Scaler;
import org.jspecify.annotations.Nullable;

/**
 * What a model knows of its training data beyond the fit.
 *
 * @param score that of the validation rows, if there were any
 * @param calibration for each tenth of the validation rows by prediction: its rows, mean prediction and mean outcome
 * @param warnings what training warned of, before the fit
 */
public record TrainingProfile(
        Histograms columns,
        double[][] background,
        Novelty novelty,
        @Nullable Histogram score,
        double[][] calibration,
        List<String> warnings)
        implements Serializable {
    private static final int BACKGROUND_SOURCE_ROWS = 4_096;

    /**
     * Profiles the training rows, with no scores yet.
     *
     * @param order the plan's scaler, whose order of features the novelty shares
     * @param columns with all the rows counted */
    public static TrainingProfile of(Scaler order, Histograms columns, Rows sample) {
        Novelty novelty = Novelty.fit(order, sample, columns);
        return new TrainingProfile(
                columns,
                Background.of(columns, sample.thinned(BACKGROUND_SOURCE_ROWS), novelty.scaler()),
                novelty,
                null,
                new double[0][],
                List.of());
    }

    public TrainingProfile withFit(@Nullable Histogram newScore, double[][] newCalibration, List<String> newWarnings) {
        return new TrainingProfile(columns, background, novelty, newScore, newCalibration, newWarnings);
    }
}
