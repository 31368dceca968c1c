package localsvm.core.model;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.columns.Cells;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.features.Scaling;
import localsvm.core.linalg.Minimizer;
import localsvm.core.loss.Loss;
import localsvm.core.loss.LossSpec;
import localsvm.core.settings.Settings;

/**
 * The mean of a count or an amount, under a log link. A row's label is its total over its exposure, and its weight
 * includes the exposure. A score is the logarithm of the mean in units of {@code unit}.
 *
 * @param mean the label's weighted mean over all the rows, which the calibration restores
 * @param cap in units of {@code unit}; the machines see no larger label
 * @param dispersion divides the loss, so that one range of λ suits any noise
 */
public record Means(double power, double mean, double unit, double cap, double dispersion) implements Task {
    /** The cap is this many times the positive labels' ninth decile. */
    private static final double CAP_IN_DECILES = 10;

    /** With no scaling the problem is the textbook one, for all but a wild label. */
    private static final double UNSCALED_CAP_IN_DECILES = 1_000;

    /** Of a positive mean, before any sample has been seen. */
    public static Means of(Settings settings, double mean) {
        return new Means(settings.loss().variancePower(), mean, mean, 1, 1);
    }

    /** The largest label, per unit of exposure, that the machines would see of these rows. */
    public static double cap(Rows rows) {
        double[] positive = Stats.sorted(
                Arrays.stream(rows.label).filter(label -> label > 0).toArray());
        return positive.length == 0 ? 1 : CAP_IN_DECILES * Stats.quantileOfSorted(positive, 0.9);
    }

    @Override
    public Task adaptedTo(Settings settings, Rows sample) {
        double limit = cap(sample);
        if (settings.scaling() == Scaling.NONE) {
            return new Means(power, mean, 1, Math.max(1, limit * UNSCALED_CAP_IN_DECILES / CAP_IN_DECILES), 1);
        }
        Means capped = withCapAt(limit, sample);
        double spread = capped.pearson(sample, new double[sample.size()]);
        return capped.withDispersion(Math.max(1, spread));
    }

    /** With a cap in the label's units, and the capped labels' mean as the unit. */
    public Means withCapAt(double limit, Rows sample) {
        double capped = IntStream.range(0, sample.size())
                        .mapToDouble(i -> sample.weight[i] * Math.min(limit, sample.label[i]))
                        .sum()
                / sample.totalWeight();
        double level = capped > 0 ? capped : mean;
        return new Means(power, mean, level, Math.max(1, limit / level), dispersion);
    }

    public Means withDispersion(double measured) {
        return new Means(power, mean, unit, cap, measured);
    }

    /** Pearson's estimate of the dispersion, from some rows' capped labels and scores. */
    public double pearson(Rows rows, double[] scores) {
        double squares = 0;
        double weights = 0;
        for (int i = 0; i < rows.size(); i++) {
            double squaredWeight = rows.weight[i] * rows.weight[i] / rows.copies[i];
            double error = Math.min(cap, rows.label[i] / unit) - Math.exp(scores[i]);
            squares += squaredWeight * error * error / Math.exp(power * scores[i]);
            weights += squaredWeight;
        }
        return squares / weights;
    }

    @Override
    public TaskType type() {
        return TaskType.REGRESSION;
    }

    @Override
    public int classes() {
        return 0;
    }

    @Override
    public Loss loss(LossSpec spec) {
        return LossSpec.rate(power, cap, dispersion);
    }

    @Override
    public boolean accepts(double label) {
        return Double.isFinite(label) && (label > 0 || (label == 0 && power < 2));
    }

    @Override
    public String labelFault() {
        return "that are null, NaN, infinite or " + (power < 2 ? "negative" : "not positive")
                + ", which this loss cannot take. Correct or drop them";
    }

    /** In log units, a factor of about 7. */
    @Override
    public double labelRange(double min, double max) {
        return 2;
    }

    @Override
    public int mainOutputs() {
        return 1;
    }

    @Override
    public double target(double label, double offset, int output, LabelScale scale) {
        return Math.min(cap, label / unit);
    }

    @Override
    public double scoreOffset(double offset) {
        return offset;
    }

    @Override
    public Optional<LabelScale> fixedScale() {
        return Optional.of(LabelScale.CLASSES);
    }

    @Override
    public double boundedLoss(Loss loss, double target, double score, double residualCap) {
        return loss.value(target, score);
    }

    /** This first factor serves the validation. The model's own comes from its predictions for all the rows. */
    @Override
    public Calibrated calibrate(Settings settings, LabelledScores rows, LabelledScores byFold, Minimizer minimizer) {
        double factor = totalFactor(
                DoubleStream.concat(Arrays.stream(rows.weight()), Arrays.stream(byFold.weight()))
                        .toArray(),
                Stream.of(rows, byFold)
                        .flatMap(some -> Arrays.stream(some.scores()))
                        .toList());
        double constant = Math.max(Double.MIN_NORMAL, rows.mean(i -> rows.label()[i]));
        return new Calibrated(
                Calibration.identity(0).withTotalFactor(factor),
                "deviance",
                rows.each(
                        i -> LossSpec.deviance(rows.label()[i], factor * unit * Math.exp(rows.scores()[i][0]), power)),
                rows.each(i -> LossSpec.deviance(rows.label()[i], constant, power)));
    }

    /** Makes some rows' predictions average to the mean of all the labels, and so restores what the cap took. */
    private double totalFactor(double[] weights, List<double[]> scores) {
        return mean
                / unit
                * Stats.sum(weights)
                / IntStream.range(0, weights.length)
                        .mapToDouble(i -> weights[i] * Math.exp(scores.get(i)[0]))
                        .sum();
    }

    @Override
    public double prediction(Readout readout, double[] scores) {
        return readout.calibration().totalFactor() * unit * Math.exp(scores[0]);
    }

    @Override
    public double outlierLoss(Readout readout, double label, double weight, double[] scores) {
        return weight * LossSpec.deviance(label, prediction(readout, scores), power);
    }

    @Override
    public TestMetrics metrics(Readout readout, double labelCentre) {
        return new RegressionMetrics(readout, mean);
    }

    @Override
    public String boundUnits() {
        return "log units: a shift of d changes a prediction by a factor of at most e^d. They say nothing of the factor that restores the total";
    }

    /** A row's scores for a total over the given exposure. */
    public static double[] over(double exposure, double[] scores, String column) {
        if (!validExposure(exposure)) {
            throw badExposures(column, "a row");
        }
        return new double[] {scores[0] + Math.log(exposure)};
    }

    public static BadInputException badExposures(String column, String rows) {
        return new BadInputException("The exposure column " + Cells.show(column) + " has " + rows
                + " missing, zero or negative. Give each row a positive exposure.");
    }

    public static boolean validExposure(double exposure) {
        return exposure > 0 && Double.isFinite(exposure);
    }
}
