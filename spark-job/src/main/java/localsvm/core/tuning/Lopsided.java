package localsvm.core.tuning;

import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.model.Means;
import localsvm.core.model.Plan;

/** Finds the tables in which a few rows can decide a held-out loss, so that a design may win by chance. */
final class Lopsided {
    /** The rows over their effective number (Kish, 1965). */
    private static final double UNEVEN_WEIGHTS = 2;

    private static final double RARE_SHARE = 0.01;

    private static final int MIN_RARE_ROWS = 30;

    private Lopsided() {}

    /** Those with large claims, very uneven weights, or nearly all rows in one class. */
    static boolean of(Plan plan, Rows sample) {
        return plan.task() instanceof Means
                || unevenWeights(sample)
                || (plan.classes() > 0 && rare(plan, sample.label) < RARE_SHARE * sample.size());
    }

    private static boolean unevenWeights(Rows rows) {
        double squares = IntStream.range(0, rows.size())
                .mapToDouble(i -> rows.weight[i] * rows.weight[i] / (double) rows.cases(i))
                .sum();
        return squares * (double) rows.totalCases() > UNEVEN_WEIGHTS * Math.pow(rows.totalWeight(), 2);
    }

    /** Whether held-out rows have too few of the rare classes to show even a standard error. Ever lower scores then seem to gain. */
    static boolean blind(Plan plan, HeldOut rows) {
        return plan.classes() > 0
                && rare(plan, rows.label()) < Math.min(MIN_RARE_ROWS, RARE_SHARE * rows.label().length);
    }

    /** The labels outside the commonest class. */
    private static double rare(Plan plan, double[] labels) {
        double[] counts = new double[plan.classes()];
        Arrays.stream(labels).forEach(label -> counts[(int) label]++);
        return labels.length - counts[Stats.argMax(counts)];
    }
}
