package localsvm.core.global.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalMachine;
import localsvm.core.global.LeverageCap;
import localsvm.core.global.Stiffness;
import localsvm.core.linalg.LowRank;
import localsvm.core.linalg.Vectors;
import localsvm.core.simd.Loops;

/** Chooses a two-class global machine's {@link LeverageCap}, and measures each fit's {@link Stiffness} under it. */
public final class Capping {
    private static final int MAX_COLUMNS = 2 * Loops.TILE;

    /** The entries of W. */
    private static final int MAX_ENTRIES = 1 << 21;

    private static final int FIRST_ROWS = 1 << 13;
    private static final int FIRST_ROUNDS = 2;

    /** The share of the rows that keep their whole weight. */
    private static final double UNCAPPED = 0.5;

    /** Past this squared limit, the bound for one added row would be of no use. */
    private static final double MAX_SQUARED_LIMIT = 0.2;

    /** Draws W in a little, so that rounding it to float leaves H₀⁻¹ positive definite. */
    private static final double SHRINK = 1 - 1e-5;

    private Capping() {}

    /**
     * The cap, unless the kernel is too large for one or the rows hold it too loosely.
     *
     * @param near coefficients near the solution, at which the curvature is taken
     * @param sample scaled rows in hash order
     * @param maxBytes that the cap may take in a model
     */
    public static Optional<LeverageCap> choose(
            AdditiveKernel kernel,
            Target target,
            CrossFitting folds,
            double[] near,
            Rows sample,
            GlobalRows all,
            double maxBytes) {
        int columns = Math.min(
                Math.min(MAX_COLUMNS, Loops.padded(kernel.size())),
                (int) Math.min(MAX_ENTRIES, maxBytes / Float.BYTES) / kernel.size() / Loops.TILE * Loops.TILE);
        if (columns == 0) {
            return Optional.empty();
        }
        SplittableRandom random = new SplittableRandom(folds.seed());
        float[][] test = Stream.generate(
                        () -> Stats.narrowed(random.doubles(columns, -1, 1).toArray()))
                .limit(kernel.size())
                .toArray(float[][]::new);
        LeverageCap cap =
                new LeverageCap(kernel.terms(), test, 2 * kernel.lambda() * all.weight(), Double.POSITIVE_INFINITY);
        Rows few = sample.head(FIRST_ROWS);
        RowSum.Source first = GlobalRows.of(few, folds.seed()).source(List.of(kernel), List.of(target), folds);
        for (int round = 0; round < FIRST_ROUNDS; round++) {
            cap = refined(kernel, cap, near, first, all.weight() / few.totalWeight(), few);
        }
        if (!useful(cap)) {
            return Optional.empty();
        }
        RowSum.Source last = all.source(List.of(kernel), List.of(target), folds);
        return Optional.of(refined(kernel, cap, near, last, 1, few)).filter(Capping::useful);
    }

    private static boolean useful(LeverageCap cap) {

        return cap.limit() > 0 && cap.limit() * cap.limit() < MAX_SQUARED_LIMIT;
    }

    /** One round of subspace iteration, which also brings H₀ and the weights that it gives into line. */
    private static LeverageCap refined(
            AdditiveKernel kernel, LeverageCap cap, double[] near, RowSum.Source source, double scaleUp, Rows rows) {
        LowRank hessian = LowRank.below(
                directions(cap), product(cap, source.run(List.of(Sketch.ofAllRows(cap, near))), scaleUp), cap.ridge());
        float[][] directions = Arrays.stream(hessian.directions())
                .map(row -> Stats.narrowed(Vectors.plus(row, SHRINK - 1, row)))
                .toArray(float[][]::new);
        LeverageCap next = new LeverageCap(kernel.terms(), directions, cap.ridge(), Double.POSITIVE_INFINITY);
        Rows some = rows.head(FIRST_ROWS / 4);
        return next.withLimit(
                Stats.quantile(next.spreads(Stats.narrowed(some.values), some.width), some.weight, UNCAPPED));
    }

    /** GW, over the rows of some sketches. */
    private static double[][] product(LeverageCap cap, List<double[]> sketches, double scaleUp) {
        double[] sum = new double[sketches.get(0).length];
        sketches.forEach(sketch -> Vectors.add(scaleUp, sketch, sum));
        int columns = cap.directions()[0].length;
        double[][] product = new double[cap.directions().length][];
        Arrays.setAll(product, k -> Arrays.copyOfRange(sum, k * columns, (k + 1) * columns));
        return product;
    }

    private static List<double[]> trainedOn(int fit, List<double[]> byFit) {
        return IntStream.range(0, CrossFitting.FITS)
                .filter(scoredBy -> CrossFitting.trains(fit, scoredBy))
                .mapToObj(byFit::get)
                .toList();
    }

    private static double[][] directions(LeverageCap cap) {
        return Arrays.stream(cap.directions()).map(Stats::widened).toArray(double[][]::new);
    }

    /** Of each fit of a solved machine, on its rows. */
    public static List<Stiffness> stiffness(GlobalMachine machine, LeverageCap cap, RowSum.Source rows) {
        double lambda = machine.kernels().get(0).lambda();
        double ridge = 2 * lambda * machine.weight();
        double[][] fits = IntStream.range(0, CrossFitting.FITS)
                .mapToObj(fit -> machine.coefficients(0, fit))
                .toArray(double[][]::new);
        List<double[]> slopes = SharedPass.run(
                IntStream.range(0, fits.length)
                        .mapToObj(fit -> new Pass(0, fit, fits[fit], null, Pass.Curvature.NONE))
                        .toList(),
                machine.kernels(),
                rows);
        List<double[]> sketches = rows.run(Sketch.byFit(cap, fits));
        LowRank.Comparison planned = new LowRank(directions(cap), cap.ridge()).comparison();
        return IntStream.range(0, fits.length)
                .parallel()
                .mapToObj(fit -> new Stiffness(
                        planned.ratio(product(cap, trainedOn(fit, sketches), 1), ridge),
                        cap.inverseNorm(Vectors.plus(
                                Arrays.copyOfRange(slopes.get(fit), 1, 1 + fits[fit].length), -ridge, fits[fit])),
                        2 * lambda * cap.inverseNorm(fits[fit])))
                .toList();
    }
}
