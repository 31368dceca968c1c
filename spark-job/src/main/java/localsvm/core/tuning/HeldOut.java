package localsvm.core.tuning;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.LabelledScores;
import localsvm.core.model.Plan;
import localsvm.core.model.Regression;
import localsvm.core.region.Router;
import localsvm.core.settings.Catalog;

/**
 * Scores of training rows by machines that did not see them.
 *
 * @param copies the independent observations that a row stands for
 * @param share the region's weight at each row; once composed, the sum of those
 * @param scores by row: the outputs, then the noise level if the model gives intervals
 */
public record HeldOut(long[] hash, double[] label, double[] weight, double[] copies, double[] share, double[][] scores)
        implements Serializable {
    /** One region's validation rows, as far as they are in the sample. Where the plan has none, all rows count. */
    public static HeldOut ofValidation(Plan plan, TrainedRegion region, Rows all, ScoreSample sample) {
        Holdout holdout = plan.holdout();
        return holdout.validates()
                ? of(plan, region, region.ofValidation(), all, sample, i -> holdout.validationShare(all, i))
                : of(plan, region, region.byFold(), all, sample, i -> 1);
    }

    /** Its other rows, if its calibration reads them. */
    public static HeldOut ofFolds(Plan plan, TrainedRegion region, Rows all, ScoreSample sample) {
        Holdout holdout = plan.holdout();
        boolean read = !(plan.task() instanceof Regression)
                || plan.settings().has(Catalog.INTERVAL)
                || (plan.settings().calibratesLevels() && !holdout.independent());
        return of(
                plan,
                region,
                region.byFold(),
                all,
                sample,
                i -> holdout.validates() && read ? 1 - holdout.validationShare(all, i) : 0);
    }

    private static HeldOut of(
            Plan plan,
            TrainedRegion region,
            double[][] byOutput,
            Rows all,
            ScoreSample sample,
            IntToDoubleFunction counted) {
        int outputs = byOutput.length;
        int[] wanted = IntStream.range(0, all.size())
                .filter(i -> outputs > 0 && sample.factor(all, i) > 0 && counted.applyAsDouble(i) > 0)
                .toArray();
        Rows rows = all.select(wanted);
        boolean intervals = plan.settings().has(Catalog.INTERVAL);
        double[] copies = new double[wanted.length];
        double[] share = new double[wanted.length];
        double[][] scores = new double[wanted.length][outputs + (intervals ? 1 : 0)];
        Router router = plan.regions().router();
        for (int i = 0; i < wanted.length; i++) {
            double part = counted.applyAsDouble(wanted[i]) * sample.factor(all, wanted[i]);
            long cases = rows.cases(i);
            rows.weight[i] *= part;
            // A frequent row's copies are observations of their own, except in a group. A few may be duplicates by
            // accident.
            copies[i] = cases < Holdout.FREQUENT || plan.holdout().kind() == Holdout.Kind.GROUPS
                    ? 1
                    : Math.max(1, part * (double) cases);
            share[i] = router.weightOf(region.summary().id(), rows.values, i * rows.width);
            for (int k = 0; k < outputs; k++) {
                scores[i][k] = byOutput[k][wanted[i]];
            }
            if (intervals) {
                scores[i][outputs] = region.machine().noise(rows.values, i * rows.width);
            }
        }
        return new HeldOut(rows.hash, rows.label, rows.weight, copies, share, scores);
    }

    /** Scores that count in full at each of the rows. */
    static HeldOut whole(Rows rows, double[][] scores) {
        double[] ones = new double[rows.size()];
        Arrays.fill(ones, 1);
        return new HeldOut(rows.hash, rows.label, rows.weight, ones, ones, scores);
    }

    /** Blends the regions' parts, given in region order, as the composed predictor does. */
    public static HeldOut compose(List<HeldOut> parts) {
        long[] hash = parts.stream()
                .flatMapToLong(part -> Arrays.stream(part.hash))
                .sorted()
                .toArray();
        int rows = 0;
        for (int i = 0; i < hash.length; i++) {
            if (i == 0 || hash[i] != hash[rows - 1]) {
                hash[rows++] = hash[i];
            }
        }
        int values = parts.stream()
                .filter(part -> part.hash.length > 0)
                .mapToInt(part -> part.scores[0].length)
                .findFirst()
                .orElse(0);
        HeldOut all = new HeldOut(
                Arrays.copyOf(hash, rows),
                new double[rows],
                new double[rows],
                new double[rows],
                new double[rows],
                new double[rows][values]);
        for (HeldOut part : parts) {
            for (int i = 0; i < part.hash.length; i++) {
                int row = Arrays.binarySearch(all.hash, part.hash[i]);
                all.label[row] = part.label[i];
                all.weight[row] = part.weight[i];
                all.copies[row] = part.copies[i];
                all.share[row] += part.share[i];
                ComposedPredictor.add(all.scores[row], part.share[i], part.scores[i]);
            }
        }
        // A region that was sampled, or too small to hold rows out, leaves some shares short of 1.
        for (int row = 0; row < rows; row++) {
            all.weight[row] *= all.share[row];
            for (int k = 0; k < values && all.share[row] > 0; k++) {
                all.scores[row][k] /= all.share[row];
            }
        }
        return all;
    }

    public LabelledScores labelled() {
        return new LabelledScores(hash, label, weight, copies, scores).filter(i -> weight[i] > 0);
    }
}
