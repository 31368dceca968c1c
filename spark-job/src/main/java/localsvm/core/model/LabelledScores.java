package localsvm.core.model;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.linalg.Vectors;

/**
 * Composed scores beside their labels.
 *
 * @param copies the independent observations that each row stands for
 * @param scores by row: the outputs, then the noise level if the model gives intervals
 */
public record LabelledScores(long[] hash, double[] label, double[] weight, double[] copies, double[][] scores) {
    private static final double COMMON_SHARE = 0.002;

    /** Rows of one copy each. */
    public LabelledScores(long[] hash, double[] label, double[] weight, double[][] scores) {
        this(hash, label, weight, Arrays.stream(label).map(each -> 1).toArray(), scores);
    }

    /** The rows, with their copies. */
    public double observations() {
        return Stats.sum(copies);
    }

    public int size() {
        return label.length;
    }

    /** How many equal buckets would share out the weight as evenly, by Kish's formula. Where groups are few, each has its own. */
    public double buckets() {
        return Math.pow(Stats.sum(weight), 2) / Holdout.varianceOfSum(hash, weight);
    }

    public LabelledScores filter(IntPredicate keep) {
        int[] kept = IntStream.range(0, size()).filter(keep).toArray();
        return new LabelledScores(
                Arrays.stream(kept).mapToLong(i -> hash[i]).toArray(),
                Arrays.stream(kept).mapToDouble(i -> label[i]).toArray(),
                Arrays.stream(kept).mapToDouble(i -> weight[i]).toArray(),
                Arrays.stream(kept).mapToDouble(i -> copies[i]).toArray(),
                Arrays.stream(kept).mapToObj(i -> scores[i]).toArray(double[][]::new));
    }

    /** Those of the first so many rows that a sample in hash order holds. It keeps a very common row too, with its share of the weight. */
    public LabelledScores among(Rows sample, int limit) {
        double common = Math.max(1, COMMON_SHARE * observations());
        LabelledScores kept =
                filter(i -> (i < limit || copies[i] > common) && Arrays.binarySearch(sample.hash, hash[i]) >= 0);
        double rest = kept.weightUpTo(common);
        double share = rest == 0 ? 1 : rest / weightUpTo(common);
        Arrays.setAll(kept.weight, i -> kept.copies[i] > common ? share * kept.weight[i] : kept.weight[i]);
        return kept;
    }

    private double weightUpTo(double mostCopies) {
        return Stats.sum(each(i -> copies[i] <= mostCopies ? weight[i] : 0));
    }

    /** The rows, with their features, from a sample that holds them all. */
    public Rows rowsIn(Rows sample) {
        return sample.select(Arrays.stream(hash)
                .mapToInt(own -> Arrays.binarySearch(sample.hash, own))
                .toArray());
    }

    public double residual(int row, int output) {
        return label[row] - scores[row][output];
    }

    public double noise(int row) {
        return scores[row][scores[row].length - 1];
    }

    public LabelledScores withNoise(IntToDoubleFunction level) {
        double[][] changed = new double[size()][];
        for (int i = 0; i < changed.length; i++) {
            changed[i] = scores[i].clone();
            changed[i][changed[i].length - 1] = level.applyAsDouble(i);
        }
        return new LabelledScores(hash, label, weight, copies, changed);
    }

    /** One value for each row. */
    public double[] each(IntToDoubleFunction value) {
        return IntStream.range(0, size()).mapToDouble(value).toArray();
    }

    /** The weighted mean of a value by row. */
    public double mean(IntToDoubleFunction value) {
        return Stats.sum(each(i -> weight[i] * value.applyAsDouble(i))) / Stats.sum(weight);
    }

    /** The standard error of that mean: that of whole groups, and at least that of independent rows. */
    public double standardError(IntToDoubleFunction value) {
        return standardError(value, each(i -> 1));
    }

    /** The same, where a row's copies count as independent rows. */
    public double standardErrorOfCopies(IntToDoubleFunction value) {
        return standardError(value, copies);
    }

    /** What the rows' being in groups adds to the variance of that mean. */
    public double varianceFromGroups(IntToDoubleFunction value) {
        double mean = mean(value);
        double total = Stats.sum(weight);
        double[] centred = each(i -> weight[i] * (value.applyAsDouble(i) - mean) / total);
        return Holdout.varianceOfSum(hash, centred) - Vectors.dot(centred, centred);
    }

    private double standardError(IntToDoubleFunction value, double[] counts) {
        double mean = mean(value);
        double[] all = each(i -> weight[i] * (value.applyAsDouble(i) - mean));
        double ofCopies = Stats.sum(each(i -> counts[i] > 1 ? all[i] * all[i] / counts[i] : 0));
        double[] centred = each(i -> counts[i] > 1 ? 0 : all[i]);
        // The latest rows share one bucket, or a few, whose sums say nothing of chance.
        return Math.sqrt(Math.max(Holdout.varianceOfSum(hash, centred), Vectors.dot(centred, centred)) + ofCopies)
                / Stats.sum(weight);
    }
}
