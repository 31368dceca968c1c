package localsvm.core.global.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Holdout;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.Grouping;
import localsvm.core.linalg.Vectors;
import org.jspecify.annotations.Nullable;

/** Chooses the additive kernel on a sample: a term for each column, then pairs for as long as held-out rows gain. */
public final class KernelSearch {
    private static final int FIRST_SWEEPS = 6;
    private static final int STEP_ROUNDS = 2;
    private static final int ROUND_SWEEPS = 3;
    private static final int LAST_SWEEPS = 2;
    private static final List<Integer> PAIRS_PER_ROUND = List.of(6, 12, 16, 16);
    private static final double MIN_GAIN = 0.001;

    /** Crosses are large, and they make the offsets noisy for the local machines, so they must gain this much, or half of it after their rarities. */
    private static final double MIN_CROSS_GAIN = 0.05;

    /** A rarity may do without its table, as where all that counts is whether two addresses agree. */
    private static final double MIN_RARITY_GAIN = 0.01;

    /** The prior deviations of all the crosses together, and of all their rarities. */
    private static final double CROSS_DEVIATION = 4;

    private static final double RARITY_DEVIATION = 1.5;

    /** With more outputs than this, pairs cost more than all the local machines. */
    private static final int MAX_OUTPUTS_WITH_PAIRS = 4;

    private final List<Target> targets;
    private final Design rows;
    private final Design withValidation;
    private final double allRows;
    private final double[] weight;
    private final long[] cases;
    private final int[] heldOut;
    private final boolean independent;
    private final NumberKnots numbers;
    private final @Nullable DesignEffect designEffect;
    private final List<Grouping> categories;

    /**
     * Prepares a search on a sample.
     *
     * @param withValidation the same sample with its validation rows, whose features alone are read
     * @param cases what each of the sample's rows is worth as evidence
     * @param allRows the cases of all the data
     * @param signs of the monotone coordinates
     */
    public KernelSearch(
            Space space,
            List<Target> targets,
            Design rows,
            Design withValidation,
            long[] cases,
            double allRows,
            Holdout holdout,
            Map<Integer, Integer> signs) {
        this.withValidation = withValidation;
        independent = holdout.independent();
        designEffect = holdout.kind() == Holdout.Kind.GROUPS ? new DesignEffect(rows, space) : null;
        this.targets = targets;
        this.rows = rows;
        this.allRows = allRows;
        this.cases = cases;
        weight = Vectors.plus(
                new double[rows.size], (double) Arrays.stream(cases).sum() / Stats.sum(rows.weight), rows.weight);
        heldOut = firstFold(rows);
        numbers = new NumberKnots(rows, space.numeric(), allRows, targets.size(), signs);
        categories = IntStream.range(0, space.levels().length)
                .mapToObj(c -> (Grouping) new Grouping.Levels(space.numeric() + c, space.levels()[c]))
                .toList();
    }

    /** Whether enough rows can be held out to judge a kernel. */
    public static boolean possible(Design rows) {
        int heldOut = firstFold(rows).length;
        return heldOut >= 20 && heldOut < rows.size / 2;
    }

    private static int[] firstFold(Design rows) {
        return IntStream.range(0, rows.size).filter(i -> rows.fold[i] == 0).toArray();
    }

    /** The first fold's scores from a quick fit without it, with one term for each column. */
    public double[] heldOutScores(Target target) {
        Likelihood fit = singles(target, false).likelihood();
        double[] scores = fit.scores();
        return Arrays.stream(heldOut).mapToDouble(i -> fit.centre() + scores[i]).toArray();
    }

    /** The rows of that fold. */
    public int[] heldOut() {
        return heldOut;
    }

    /** A kernel, and coefficients near its fit on the sample. */
    public record Found(AdditiveKernel kernel, double[] near) {}

    /** One kernel per target. */
    public List<Found> kernels() {
        return kernels(true);
    }

    /** The one target's kernel, without the large tables that hold hashes of the sample's rows. */
    public Found kernelWithoutCrosses() {
        return kernels(false).get(0);
    }

    private List<Found> kernels(boolean crosses) {
        Stream<Backfit> fits = targets.size() == 1
                ? Stream.of(withSettledKnots(targets.get(0)))
                : targets.parallelStream().map(target -> singles(target, true));
        PairScreen pairs = new PairScreen(rows, numbers, categories, independent);
        return fits.map(fit -> search(fit, targets.size() <= MAX_OUTPUTS_WITH_PAIRS ? pairs : null, crosses))
                .map(fit -> new Found(fit.kernel(allRows).withRules(numbers.rules()), fit.coefficients()))
                .toList();
    }

    /** A fit with one term for each column, whose knots have followed its steps. */
    private Backfit withSettledKnots(Target target) {
        Backfit fit = singles(target, false);
        for (int round = 0; round < STEP_ROUNDS; round++) {
            List<Marginal> before = List.copyOf(numbers.inCurves());
            if (!numbers.addSteps(fit.linearised())) {
                break;
            }
            Backfit stepped = singles(target, false);
            Likelihood judge = fit.likelihood();
            if (!(judge.heldOutLoss(stepped.likelihood().scores())
                    < (1 - MIN_GAIN) * judge.heldOutLoss(judge.scores()))) {
                before.forEach(numbers::replace);
                break;
            }
            fit = stepped;
        }
        return fit;
    }

    /** A fit with one term for each column. */
    private Backfit singles(Target target, boolean amongMany) {
        Backfit fit = new Backfit(rows, new Likelihood(rows, target, weight, cases, heldOut, designEffect), amongMany);
        double deviation = 0.5 / Math.sqrt(numbers.inCurves().size() + (double) categories.size());
        numbers.inCurves().forEach(number -> fit.add(number.curve(), deviation));
        categories.forEach(cells -> fit.add(Shape.table(cells), deviation));
        for (int sweep = 0; sweep < FIRST_SWEEPS; sweep++) {
            fit.sweep(true, sweep > 0);
        }
        return fit;
    }

    private Backfit search(Backfit fit, @Nullable PairScreen pairs, boolean crosses) {
        if (pairs != null) {
            List<Shape> tried = new ArrayList<>();
            if (crosses) {
                addCrosses(fit, tried);
            }
            for (int count : PAIRS_PER_ROUND) {
                if (!addPairs(fit, pairs, count, tried)) {
                    break;
                }
            }
        }
        for (int sweep = 0; sweep < LAST_SWEEPS; sweep++) {
            fit.sweep(false, true);
        }
        return fit;
    }

    private void addCrosses(Backfit fit, List<Shape> tried) {
        List<Grouping.Rarity> crosses = Crosses.of(withValidation, categories);
        if (crosses.isEmpty()) {
            return;
        }
        double root = Math.sqrt(crosses.size());
        // A held-out row's count would include the rest of its group or period, as no new row's does.
        double ofRarities = independent ? addRarities(fit, crosses) : 0;

        double[] before = fit.likelihood().scores();
        List<Shape> tables =
                crosses.stream().map(rarity -> Shape.table(rarity.pairs())).toList();
        tables.forEach(shape -> fit.addFixed(shape, CROSS_DEVIATION / root));
        double needed = MIN_CROSS_GAIN - Stats.clamp(ofRarities, 0, MIN_CROSS_GAIN / 2);
        if (keepsIfGains(fit, tables, before, false, needed) > needed) {
            tried.addAll(tables);
        }
    }

    /** Returns their gain. */
    private static double addRarities(Backfit fit, List<Grouping.Rarity> crosses) {
        double[] plain = fit.likelihood().scores();
        List<Shape> rarities = crosses.stream().map(Shape::table).toList();
        rarities.forEach(shape -> fit.add(shape, RARITY_DEVIATION / Math.sqrt(crosses.size())));
        return keepsIfGains(fit, rarities, plain, true, MIN_RARITY_GAIN);
    }

    /** Fits the new terms, and takes them out again unless the held-out rows gain. Returns the gain. */
    private static double keepsIfGains(
            Backfit fit, List<Shape> shapes, double[] before, boolean resize, double needed) {
        for (int sweep = 0; sweep < ROUND_SWEEPS; sweep++) {
            fit.sweep(true, resize);
        }
        Likelihood judge = fit.likelihood();
        double gain = 1 - judge.heldOutLoss(judge.scores()) / judge.heldOutLoss(before);
        if (!(gain > needed)) {
            fit.remove(shapes);
            fit.sweep(true, false);
        }
        return gain;
    }

    /** Adds the most promising pairs, and says whether more are worth trying. */
    private boolean addPairs(Backfit fit, PairScreen pairs, int count, List<Shape> tried) {
        Likelihood now = fit.linearised();
        double[] before = now.scores();
        List<PairScreen.Candidate> best = pairs.best(now, count, tried);
        if (best.isEmpty()) {
            return false;
        }
        List<Shape> shapes = new ArrayList<>();
        for (PairScreen.Candidate candidate : best) {
            Shape shape = candidate.shape().get();
            shapes.add(shape);
            fit.add(shape, candidate.deviation() / 2);
        }
        tried.addAll(shapes);
        return keepsIfGains(fit, shapes, before, true, 0) > MIN_GAIN;
    }
}
