package localsvm.core.metric;

import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.data.Hashing;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.model.LabelScale;
import localsvm.core.model.Means;
import localsvm.core.model.Task;

/** What a {@link Probe} fits for a set of rows. */
final class ProbeTargets {
    /** With more classes than this, their indicators are projected onto this many random signs. */
    private static final int MAX_OUTPUTS = 8;

    private static final double CLIP_IN_SD = 4;
    private static final double WILD_IN_SD = 10;

    private ProbeTargets() {}

    static double[][] of(Rows rows, Task task, double offsetShare, long seed) {
        if (task.type() == TaskType.REGRESSION) {
            return new double[][] {
                IntStream.range(0, rows.size())
                        .mapToDouble(i -> rows.label[i] - offsetShare * rows.offset[i])
                        .toArray()
            };
        }
        double[] classes = Arrays.stream(rows.label).sorted().distinct().toArray();
        if (classes.length <= MAX_OUTPUTS) {
            // Two indicators carry the same information, so one serves at √2 times the size.
            double size = classes.length == 2 ? Math.sqrt(2) : 1;
            return Arrays.stream(classes, classes.length == 2 ? 1 : 0, classes.length)
                    .mapToObj(wanted -> IntStream.range(0, rows.size())
                            .mapToDouble(i -> size
                                    * ((rows.label[i] == wanted ? 1 : 0)
                                            - offsetShare * expected(rows, i, (int) wanted)))
                            .toArray())
                    .toArray(double[][]::new);
        }
        double size = 1 / Math.sqrt(MAX_OUTPUTS);
        return IntStream.range(0, MAX_OUTPUTS)
                .mapToObj(k -> Arrays.stream(rows.label)
                        .map(y -> Hashing.uniform((long) y, seed * MAX_OUTPUTS + k) < 0.5 ? size : -size)
                        .toArray())
                .toArray(double[][]::new);
    }

    private static double expected(Rows rows, int i, int wanted) {
        return rows.offsets == 1 && wanted == 0 ? 1 - rows.offset[i] : rows.offset(i, wanted);
    }

    /**
     * A regression's rows, made safe for least squares: labels far from the offset are clipped, wild ones are left
     * out, and labels and offsets are in units of the residuals' spread. A classifier's offsets become probabilities.
     */
    static Rows clipped(Rows rows, Task task) {
        if (task instanceof Means means) {
            return workingResponses(rows, means);
        }
        if (task.type() == TaskType.CLASSIFICATION) {
            Rows withProbabilities = rows.filter(i -> true);
            Arrays.setAll(withProbabilities.offset, k -> 1 / (1 + Math.exp(-rows.offset[k])));
            return withProbabilities;
        }
        double[] residual = of(rows, task, 1, 0)[0];
        double centre = Stats.median(residual);
        double spread = Stats.positiveSpread(residual, centre);
        double level = Stats.median(rows.offset);
        Rows clipped = rows.filter(i -> Math.abs(residual[i] - centre) <= WILD_IN_SD * spread);
        for (int i = 0; i < clipped.size(); i++) {
            double kept =
                    Stats.clamp((clipped.label[i] - clipped.offset[i] - centre) / spread, -CLIP_IN_SD, CLIP_IN_SD);
            clipped.offset[i] = (clipped.offset[i] - level) / spread;
            clipped.label[i] = clipped.offset[i] + kept;
        }
        return clipped;
    }

    /** Rates as a regression on the log scale: the offset plus the relative residual, in units of its spread. */
    private static Rows workingResponses(Rows rows, Means means) {
        Rows working = rows.filter(i -> true);
        double[] residual = IntStream.range(0, rows.size())
                .mapToDouble(i -> means.target(rows.label[i], 0, 0, LabelScale.CLASSES) / Math.exp(rows.offset[i]) - 1)
                .toArray();
        double spread = Math.max(1e-9, Stats.standardDeviation(residual));
        Arrays.setAll(residual, i -> Stats.clamp(residual[i] / spread, -CLIP_IN_SD, CLIP_IN_SD));
        double mean = Stats.sum(residual) / residual.length;
        for (int i = 0; i < residual.length; i++) {
            working.offset[i] = rows.offset[i] / spread;
            working.label[i] = working.offset[i] + residual[i] - mean;
        }
        return working;
    }
}
