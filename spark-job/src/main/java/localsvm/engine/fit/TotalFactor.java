package localsvm.engine.fit;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import localsvm.core.model.Means;
import localsvm.core.model.Validation;
import localsvm.engine.Stages;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;

/** The factor that makes the predictions of counts or amounts add up to their labels. */
final class TotalFactor {
    private TotalFactor() {}

    static FittedModel restored(FittedModel model, TrainingRows data) {
        if (!(model.head().plan().task() instanceof Means means)) {
            return model;
        }
        double factor = means.mean() / (means.unit() * meanPrediction(model, data));
        return model.withHead(
                model.head().withCalibration(model.head().calibration().withTotalFactor(factor)));
    }

    /** A refit keeps the old factor, which may not suit its rows. */
    static Optional<String> warningIfOff(FittedModel refitted, TrainingRows data) {
        if (!(refitted.head().plan().task() instanceof Means means)) {
            return Optional.empty();
        }
        double predicted = refitted.head().calibration().totalFactor() * means.unit() * meanPrediction(refitted, data);
        return Math.abs(predicted / Rates.limitedMean(data.survey()) - 1) > Validation.TOTAL_TOLERANCE
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "The predictions for these rows sum to %.0f%% of their labels, since a refit keeps the old level, cap and factor on the total. Run train to restore the total.",
                        100 * predicted / data.survey().totals().mean()))
                : Optional.empty();
    }

    /** The weighted mean of e^score. It takes all the rows, since a sample can miss the few that carry much of a total. */
    private static double meanPrediction(FittedModel model, TrainingRows data) {
        JavaRDD<Row> rows = data.blocks()
                .flatMap(block -> IntStream.range(0, block.size())
                        .mapToObj(i -> RowFactory.create(Vectors.dense(block.row(i)), block.weight[i]))
                        .iterator());
        double[] sums = Stages.named(
                data.spark(),
                "add up the predictions",
                () -> Transport.aggregate(
                        Scoring.scored(model, data.spark(), rows, 0),
                        new double[2],
                        (total, scored) -> {
                            double weight = scored._1().getDouble(1);
                            // As floats, the parts add up alike in any order.
                            total[0] += (float) (weight * Math.exp(scored._2()[0]));
                            total[1] += weight;
                        },
                        (left, right) -> new double[] {left[0] + right[0], left[1] + right[1]}));
        return (float) (sums[0] / sums[1]);
    }
}
