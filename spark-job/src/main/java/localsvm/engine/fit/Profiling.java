package localsvm.engine.fit;

import java.util.Arrays;
import java.util.List;
import localsvm.core.columns.InputColumn;
import localsvm.core.data.Shares;
import localsvm.core.model.LabelledScores;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.model.Readout;
import localsvm.core.profile.Histograms;
import localsvm.core.profile.TrainingProfile;
import localsvm.engine.Stages;
import localsvm.engine.rows.Survey;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Transport;

/** Records what a fit saw: its columns, and its scores on the validation rows. */
final class Profiling {
    private static final int SAMPLE_ROWS = 1 << 14;
    private static final int CALIBRATION_BINS = 10;
    private static final int ROWS_PER_BIN = 10;
    private static final int MIN_SCORES = 20;

    private Profiling() {}

    /** How many rows a refit samples for this. */
    static int sampleLimit(int width) {
        return Math.min(SAMPLE_ROWS, Survey.sampleLimit(width));
    }

    /** The values of each column, over all the rows. */
    static Histograms count(List<InputColumn> columns, TrainingRows data) {
        Histograms counts =
                Histograms.forSample(columns, data.schema(), data.inProportion().thinned(SAMPLE_ROWS));
        if (data.survey().complete()) {
            counts.add(data.survey().sample());
            return counts;
        }
        return Stages.named(
                data.spark(),
                "count the values of each column",
                () -> Transport.aggregate(data.blocks(), counts, Histograms::add, Histograms::merge));
    }

    /** The columns' profile, which needs no machine. */
    static TrainingProfile ofColumns(Plan plan, Histograms counts, TrainingRows data) {
        return TrainingProfile.of(plan.features().scaler(), counts, data.inProportion());
    }

    static TrainingProfile ofFit(TrainingProfile begun, ModelHead head, LabelledScores heldOut, List<String> warnings) {
        boolean validated = head.validation() != null && heldOut.observations() >= MIN_SCORES;
        return begun.withFit(
                validated && heldOut.size() >= MIN_SCORES ? ScoreReference.ofHeldOut(head.readout(), heldOut) : null,
                validated ? calibration(head, heldOut) : new double[0][],
                warnings);
    }

    static TrainingProfile ofRefit(ModelHead head, TrainingRows data, LabelledScores heldOut) {
        return ofColumns(head.plan(), count(head.inputColumns(), data), data)
                .withFit(
                        heldOut.size() >= MIN_SCORES ? ScoreReference.ofHeldOut(head.readout(), heldOut) : null,
                        new double[0][],
                        List.of());
    }

    /** A reference for frequent points needs the finished model. */
    static FittedModel withFinalScores(FittedModel model, LabelledScores heldOut, TrainingRows data) {
        TrainingProfile profile = model.head().profile();
        return profile == null
                ? model
                : ScoreReference.withFrequentPoints(model, heldOut, data.inProportion())
                        .map(score -> profile.withFit(score, profile.calibration(), profile.warnings()))
                        .map(renewed -> model.withHead(model.head().withProfile(renewed)))
                        .orElse(model);
    }

    /** With more than two classes, the prediction is the likeliest one's probability. */
    private static double[][] calibration(ModelHead head, LabelledScores rows) {
        Readout readout = head.readout();
        double[] copies = rows.copies();
        boolean decides = readout.classes() > 0;
        double[] judged = rows.each(i -> readout.classes() > 2 ? readout.watched(rows.scores()[i]) : 1);
        double[] predicted = rows.each(i -> decides
                ? readout.probabilities(rows.scores()[i])[(int) judged[i]]
                : readout.prediction(rows.scores()[i]));
        double[] actual = rows.each(i -> !decides ? rows.label()[i] : rows.label()[i] == judged[i] ? 1 : 0);
        int bins = (int) Math.min(CALIBRATION_BINS, rows.observations() / ROWS_PER_BIN);
        // The mean of fewer would give a compact model's labels away.
        int leastRows = head.settings().compact() ? ROWS_PER_BIN : 1;
        return Shares.of(predicted, copies, bins, leastRows).stream()
                .map(members -> {
                    double weight = Arrays.stream(members)
                            .mapToDouble(i -> rows.weight()[i])
                            .sum();
                    return new double[] {
                        Math.rint(Arrays.stream(members)
                                .mapToDouble(i -> copies[i])
                                .sum()),
                        Arrays.stream(members)
                                        .mapToDouble(i -> rows.weight()[i] * predicted[i])
                                        .sum()
                                / weight,
                        Arrays.stream(members)
                                        .mapToDouble(i -> rows.weight()[i] * actual[i])
                                        .sum()
                                / weight
                    };
                })
                .toArray(double[][]::new);
    }
}
