package localsvm.core.metric;

import java.util.Arrays;
import java.util.stream.IntStream;
import localsvm.core.data.Curve;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.features.Metric;
import localsvm.core.linalg.Matrices;
import localsvm.core.linalg.Vectors;

/**
 * A {@link Metric} while it is learned. The rise of warp j over bin k is rise[j][k] · exp(logStart[j] + logScale[j] + logSlope[j][k]),
 * so a warp always rises. It works on rows whose numbers are positions among the knots.
 */
final class MetricParameters {
    /** Mixing costs the square of this, and needs more rows than a probe has beyond it. */
    private static final int MAX_MIXED = 48;

    private static final int BATCH_ROWS = 256;

    private static final double SCALE_RATE = 0.08;
    private static final double SLOPE_RATE = 0.04;
    private static final double MIXING_RATE = 0.05;
    private static final double OFFSET_RATE = 0.03;

    /** The scales are few, and so bear only this share of the penalty. */
    private static final double SCALE_PENALTY = 0.5;

    private final double[][] knots;
    private final int[] mixed;
    private final GlobalMetric.Offsets offsets;
    private final double[][] rise;
    private final double[] logStart;
    private final double[] logScale;
    private final double[][] logSlope;
    /** The offset's share, less one half. */
    private final double[] share = {0.3};

    private final Adam scaleSteps;
    private final Adam[] slopeSteps;
    private final Adam mixingSteps;
    private final Adam shareSteps = new Adam(1, 0);
    private double[][] mixing;

    /** The sum of the mixing's steps. */
    private final double[] mixingMoved;

    /**
     * @param start each coordinate's scale, at which the penalty holds it
     * @param mixable how many leading coordinates may be mixed
     */
    MetricParameters(double[][] knots, Rows positions, double[] start, int mixable, GlobalMetric.Offsets offsets) {
        double size = Math.sqrt(Vectors.dot(start, start) / start.length);
        logStart = Arrays.stream(start).map(scale -> Math.log(scale / size)).toArray();
        this.knots = knots;
        this.offsets = offsets;
        int[] continuous =
                IntStream.range(0, mixable).filter(j -> knots[j].length > 2).toArray();
        mixed = continuous.length > 1 && continuous.length <= MAX_MIXED ? continuous : new int[0];
        mixing = new double[mixed.length][mixed.length];
        for (int a = 0; a < mixed.length; a++) {
            mixing[a][a] = 1;
        }
        rise = new double[knots.length][];
        Arrays.parallelSetAll(rise, j -> startingRise(knots[j], positions.column(j)));
        mixingMoved = new double[mixed.length * mixed.length];
        logScale = new double[start.length];
        logSlope = Arrays.stream(rise).map(bins -> new double[bins.length]).toArray(double[][]::new);
        scaleSteps = new Adam(logScale.length, 0.02);
        slopeSteps = Arrays.stream(rise).map(bins -> new Adam(bins.length, 0.7)).toArray(Adam[]::new);
        mixingSteps = new Adam(mixed.length * mixed.length, 0.5);
    }

    /** The feature with its tails drawn in by asinh, at unit spread. */
    private static double[] startingRise(double[] knots, double[] positions) {
        if (knots.length <= 2) {
            return knots.length == 2 ? new double[] {Math.sqrt(2)} : new double[0];
        }
        double[] values = Arrays.stream(positions)
                .map(position -> Curve.interpolate(knots, position))
                .toArray();
        double centre = Stats.median(values);
        double spread = 2 * Stats.positiveSpread(values, centre);
        double[] warped = Arrays.stream(knots)
                .map(knot -> asinh((knot - centre) / spread))
                .toArray();
        Arrays.setAll(values, i -> Curve.interpolate(warped, positions[i]));
        double size = Math.max(
                Stats.standardDeviation(values), Stats.typicalDeparture(values, Stats.median(values)) / Math.sqrt(2));
        return IntStream.range(1, knots.length)
                .mapToDouble(k -> (warped[k] - warped[k - 1]) / size)
                .toArray();
    }

    private static double asinh(double x) {
        return Math.signum(x) * Math.log(Math.abs(x) + Math.hypot(x, 1));
    }

    Metric metric() {
        Curve[] warps = new Curve[knots.length];
        for (int j = 0; j < warps.length; j++) {
            double[] values = new double[knots[j].length];
            for (int k = 0; k < rise[j].length; k++) {
                values[k + 1] = values[k] + rise[j][k] * Math.exp(logStart[j] + logScale[j] + logSlope[j][k]);
            }
            double middle = values[values.length / 2];
            Arrays.setAll(values, k -> values[k] - middle);
            warps[j] = new Curve(knots[j], values);
        }
        double[] mismatch = IntStream.range(knots.length, logScale.length)
                .mapToDouble(j -> 2 * Math.exp(2 * (logStart[j] + logScale[j])))
                .toArray();
        return new Metric(
                null,
                warps,
                mixed,
                mixing,
                mismatch,
                switch (offsets) {
                    case NONE -> 0;
                    case LEARNED_SHARE -> 0.5 + share[0];
                    case WHOLE -> 1;
                });
    }

    /** The points of rows given as positions. */
    static Rows points(Metric metric, Rows positions) {
        Rows points = positions.blank(positions.width);
        System.arraycopy(positions.values, 0, points.values, 0, points.values.length);
        float[][] turned = Matrices.transposed(Matrices.narrowed(metric.mixing()), metric.mixed().length);
        IntStream batches = IntStream.range(0, (points.size() + BATCH_ROWS - 1) / BATCH_ROWS);
        // A probe's few rows come with another probe beside them.
        (points.size() > ProbeTuner.ROWS ? batches.parallel() : batches)
                .forEach(batch -> map(metric, turned, points, batch * BATCH_ROWS));
        return points;
    }

    private static void map(Metric metric, float[][] turned, Rows points, int from) {
        for (int i = from; i < Math.min(points.size(), from + BATCH_ROWS); i++) {
            warp(metric.warps(), points.values, i * points.width);
        }
        int[] mixed = metric.mixed();
        if (mixed.length > 0) {
            float[][] batch = Matrices.product(columns(points, from, BATCH_ROWS, mixed), turned);
            for (int i = 0; i < batch.length; i++) {
                for (int a = 0; a < mixed.length; a++) {
                    points.values[(from + i) * points.width + mixed[a]] = batch[i][a];
                }
            }
        }
    }

    private static void warp(Curve[] warps, double[] values, int at) {
        for (int j = 0; j < warps.length; j++) {
            values[at + j] = Curve.interpolate(warps[j].values(), values[at + j]);
        }
    }

    /** Some coordinates of at most so many consecutive rows. */
    private static float[][] columns(Rows rows, int from, int count, int[] coordinates) {
        float[][] matrix = Matrices.zeros(Math.min(count, rows.size() - from), coordinates.length);
        for (int i = 0; i < matrix.length; i++) {
            for (int a = 0; a < coordinates.length; a++) {
                matrix[i][a] = (float) rows.value(from + i, coordinates[a]);
            }
        }
        return matrix;
    }

    /** A probe's error, derived by each parameter. */
    record Derivatives(float[][] byMixing, double[][] bySlope, double[] byScale, double byShare) {}

    /** From a probe of the given rows under {@code metric}. It reads nothing that a step changes, so probes can call it side by side. */
    Derivatives derivatives(Metric metric, Rows positions, Rows points, Probe.Gradient gradient) {
        float[][] byWarp = gradient.coordinates().clone();
        float[][] byMixing = {};
        if (mixed.length > 0) {
            float[][] byMixed = Arrays.stream(mixed).mapToObj(j -> byWarp[j]).toArray(float[][]::new);
            float[][] before =
                    Matrices.product(Matrices.transposed(Matrices.narrowed(metric.mixing()), mixed.length), byMixed);
            for (int a = 0; a < mixed.length; a++) {
                byWarp[mixed[a]] = before[a];
            }
            byMixing = Matrices.product(byMixed, columns(points, 0, points.size(), mixed));
        }
        double[][] bySlope = new double[knots.length][];
        Arrays.setAll(bySlope, j -> byBin(metric.warps()[j].values(), positions.column(j), byWarp[j]));
        double[] byScale = new double[logScale.length];
        Arrays.setAll(
                byScale, j -> j < knots.length ? Stats.sum(bySlope[j]) : 2 * gradient.logMismatch()[j - knots.length]);
        return new Derivatives(byMixing, bySlope, byScale, byShare(points, gradient));
    }

    private static double byShare(Rows points, Probe.Gradient gradient) {
        int trainingRows = ProbeTuner.trainingRows(points);
        double byShare = 0;
        for (int output = 0; output < Math.min(points.offsets, gradient.rows().length); output++) {
            int k = output;
            double mean = IntStream.range(0, trainingRows)
                            .mapToDouble(i -> points.offset(i, k))
                            .sum()
                    / trainingRows;
            byShare += IntStream.range(0, points.size())
                    .mapToDouble(i -> gradient.rows()[k][i] * (points.offset(i, k) - mean))
                    .sum();
        }
        return byShare;
    }

    /**
     * One step; {@code pace} scales all the rates.
     *
     * @param penalty an L1 penalty on leaving the start, as a share of a gradient's typical size
     */
    void step(Derivatives derivatives, double pace, double penalty) {
        if (mixed.length > 0) {
            stepMixing(derivatives.byMixing(), pace, penalty);
        }
        for (int j = 0; j < knots.length; j++) {
            if (logSlope[j].length > 1) {
                slopeSteps[j].step(logSlope[j], derivatives.bySlope()[j], pace * SLOPE_RATE, 4);
                shrink(logSlope[j], pace * SLOPE_RATE * penalty);
            }
        }
        scaleSteps.step(logScale, derivatives.byScale(), pace * SCALE_RATE, 6);
        shrink(logScale, pace * SCALE_RATE * SCALE_PENALTY * penalty);
        shareSteps.step(share, new double[] {derivatives.byShare()}, pace * OFFSET_RATE, 0.5);
    }

    private static void shrink(double[] values, double most) {
        Arrays.setAll(values, k -> values[k] - Stats.clamp(values[k], -most, most));
    }

    /** A bin's rise lifts every row beyond it, and those inside it in part. */
    private static double[] byBin(double[] warp, double[] positions, float[] byRow) {
        double[] inside = new double[warp.length];
        double[] partial = new double[warp.length];
        for (int i = 0; i < positions.length; i++) {
            int bin = (int) positions[i];
            inside[bin] += byRow[i];
            partial[bin] += byRow[i] * (positions[i] - bin);
        }
        double[] byBin = new double[warp.length - 1];
        double beyond = 0;
        for (int k = byBin.length - 1; k >= 0; k--) {
            beyond += inside[k + 1];
            byBin[k] = (warp[k + 1] - warp[k]) * (beyond + partial[k]);
        }
        return byBin;
    }

    /** A ← (I + E)A: a step in the metric's own units, so that a narrow direction can grow as fast as a wide one. */
    private void stepMixing(float[][] byEntry, double pace, double penalty) {
        int size = mixed.length;
        double[] gradient = new double[size * size];
        Arrays.setAll(gradient, k -> byEntry[Math.min(k / size, k % size)][Math.max(k / size, k % size)]);
        double[] change = new double[size * size];
        double rate = pace * MIXING_RATE / Math.sqrt(size);
        mixingSteps.step(change, gradient, rate, 1);
        Arrays.setAll(
                change, k -> change[k] - Stats.clamp(mixingMoved[k] + change[k], -rate * penalty, rate * penalty));
        Vectors.add(1, change, mixingMoved);
        double[][] next = new double[size][];
        for (int a = 0; a < size; a++) {
            next[a] = mixing[a].clone();
            for (int b = 0; b < size; b++) {
                Vectors.add(change[a * size + b], mixing[b], next[a]);
            }
        }
        mixing = next;
    }
}
