package localsvm.core.metric;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.Curve;
import localsvm.core.data.Holdout;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.features.Metric;
import localsvm.core.kernel.Points;
import localsvm.core.model.Task;
import localsvm.core.region.Cutter;
import localsvm.core.region.Node;
import localsvm.core.region.Regionalizer;
import localsvm.core.region.Regions;
import localsvm.core.region.Weighting;

/**
 * Learns the metric for all the data, by stochastic gradient descent on the held-out error of probes. Each probe is a
 * neighbourhood at the sample's full density, so the metric suits what a region will see.
 */
public final class GlobalMetric {
    /**
     * What to learn.
     *
     * @param start a scale for each coordinate, which the descent starts from
     * @param suspects sets of up to two coordinates that may hold structure too fine for the offsets
     * @param mixable how many leading coordinates may be mixed, which rules on single columns cannot bear
     */
    public record Options(
            Task task,
            Holdout holdout,
            double[] start,
            List<List<Integer>> suspects,
            int mixable,
            Offsets offsets,
            double effort,
            long seed) {}

    /** How much of the rows' offsets the probes take off the label. */
    public enum Offsets {
        NONE,
        LEARNED_SHARE,
        WHOLE
    }

    private static final int MIN_ROWS = 200;
    private static final int PROBED_ROWS = 1 << 16;
    private static final int SPREAD_ROWS = 10_000;

    private static final int STEPS = 400;
    /** Probes that are taken side by side, under one metric. */
    private static final int BATCH = 2;

    /** How often the neighbourhoods are found anew. */
    private static final int ROUNDS = 12;

    /** A {@link DescentTrial} takes at least so many steps, in two stretches. */
    private static final int TRIAL_STEPS = 110;

    /** A signal that lies across a few of many columns takes longer to show. */
    private static final int TRIAL_STEPS_PER_NUMBER = 5;

    private static final int CHECKED_ROWS = 40 * ProbeTuner.TRAINING_ROWS;
    private static final int BASELINE_STEPS = 20;

    /** On n rows, chance moves the ratio of two metrics' errors by about this over √n. */
    private static final double CHECK_NOISE = 1.5;

    /** A larger one would hold back even a clear signal. */
    private static final double MAX_PENALTY = 0.45;

    private final Space space;
    private final Options options;
    private final SplittableRandom random;

    private GlobalMetric(Space space, Options options) {
        this.space = space;
        this.options = options;
        random = new SplittableRandom(options.seed());
    }

    /**
     * What a descent found.
     *
     * @param metric if held-out rows show that it helps
     * @param doubtful one that did worse on them, but by no more than chance
     * @param futile whether it gave up, because the probes add nothing to the offsets
     */
    public record Outcome(Optional<Metric> metric, Optional<Metric> doubtful, boolean futile) {
        public static final Outcome NONE = new Outcome(Optional.empty(), Optional.empty(), false);
    }

    /** From a scaled sample in hash order. */
    public static Outcome learn(Space space, Rows scaled, Options options) {
        return scaled.size() < MIN_ROWS ? Outcome.NONE : new GlobalMetric(space, options).choose(scaled);
    }

    /** Each number at unit spread, with its tails drawn in. */
    public static Metric unlearned(Space space, Rows scaled) {
        Rows sample = scaled.head(SPREAD_ROWS);
        double[][] knots = knots(space, sample);
        return new MetricParameters(knots, positions(sample, knots), space.unitScales(), 0, Offsets.NONE).metric();
    }

    private static double[][] knots(Space space, Rows rows) {
        int count = (int) Stats.clamp(1.1 * Math.cbrt(rows.size()), 6, 40);
        return IntStream.range(0, space.numeric())
                .parallel()
                .mapToObj(j -> Knots.of(rows.column(j), count))
                .toArray(double[][]::new);
    }

    private Outcome choose(Rows whole) {
        Rows sample = whole.head(PROBED_ROWS);
        double[][] knots = knots(space, sample.filter(i -> !checks(sample, i)));
        Rows positions = ProbeTargets.clipped(positions(sample, knots), options.task());
        Rows training = positions.filter(i -> !checks(positions, i));
        if (training.size() < MIN_ROWS / 2) {
            return Outcome.NONE;
        }
        List<Descent> descents = starts(training).stream()
                .flatMap(start -> descent(knots, training, start).stream())
                .toList();
        if (descents.isEmpty()) {
            return new Outcome(Optional.empty(), Optional.empty(), true);
        }
        ForkJoinTask<Double> baseline = ForkJoinTask.adapt(() -> baselineError(
                        ProbeTargets.clipped(sample, options.task()).head(CHECKED_ROWS),
                        descents.get(0).metric().offsetShare()))
                .fork();
        double[] merits = descents.stream()
                .mapToDouble(each -> -checkError(
                        each.metric().space(space.levels()),
                        MetricParameters.points(each.metric(), positions.head(CHECKED_ROWS)),
                        each.metric().offsetShare(),
                        each.tuner()))
                .toArray();
        Metric metric = descents.get(Stats.argMax(merits)).metric();
        double learned = -merits[Stats.argMax(merits)];
        if (learned < baseline.join()) {
            return new Outcome(Optional.of(metric), Optional.empty(), false);
        }
        long checked = IntStream.range(0, Math.min(CHECKED_ROWS, positions.size()))
                .filter(i -> checks(positions, i))
                .count();
        return learned < (1 + CHECK_NOISE / Math.sqrt((double) checked)) * baseline.join()
                ? new Outcome(Optional.empty(), Optional.of(metric), false)
                : Outcome.NONE;
    }

    /** A descent that favours some coordinates can lose sight of a larger signal in the others, so the plain start stays a rival. */
    private List<double[]> starts(Rows training) {
        double[] favoured = options.suspects().isEmpty()
                ? options.start()
                : new FineStructure(training, space.numeric(), ProbeTargets.of(training, options.task(), 1, 0))
                        .favour(options.start(), options.suspects());
        return Arrays.equals(favoured, options.start()) ? List.of(favoured) : List.of(favoured, options.start());
    }

    private record Descent(Metric metric, ProbeTuner tuner) {}

    /** Empty if it gave up. */
    private Optional<Descent> descent(double[][] knots, Rows training, double[] start) {
        MetricParameters parameters =
                new MetricParameters(knots, training.head(SPREAD_ROWS), start, options.mixable(), options.offsets());
        ProbeTuner tuner = new ProbeTuner();
        return descend(parameters, training, tuner)
                ? Optional.of(new Descent(parameters.metric(), tuner))
                : Optional.empty();
    }

    private boolean checks(Rows rows, int i) {
        return options.holdout().inTenth(rows.hash[i]);
    }

    /** The rows with each number replaced by its position among the knots. */
    private static Rows positions(Rows scaled, double[][] knots) {
        Rows positions = scaled.blank(scaled.width, scaled.offsets, 0);
        Arrays.parallelSetAll(
                positions.values,
                k -> k % scaled.width < knots.length
                        ? Curve.position(knots[k % scaled.width], scaled.values[k])
                        : scaled.values[k]);
        return positions;
    }

    /** Returns false if it gave up. */
    private boolean descend(MetricParameters parameters, Rows positions, ProbeTuner tuner) {
        // A small sample soon overfits.
        double steps = options.effort() * Math.min(STEPS, 30 + positions.size() / 30.0);
        int batches = (int) Math.ceil(steps / ROUNDS / BATCH);
        int trialSteps = (int) (options.effort() * Math.max(TRIAL_STEPS, TRIAL_STEPS_PER_NUMBER * space.numeric()));
        boolean onTrial = options.offsets() != Offsets.NONE && steps >= 1.5 * trialSteps;
        DescentTrial trial = new DescentTrial(trialSteps / 2);
        List<Probe.Buffers> buffers =
                Stream.generate(Probe.Buffers::new).limit(BATCH).toList();
        for (int round = 0; round < ROUNDS; round++) {
            Metric atStart = parameters.metric();
            Space mapped = atStart.space(space.levels());
            Rows everywhere = MetricParameters.points(atStart, positions);
            Points index = new Points(mapped, mapped.unitScales(), everywhere.values);
            double pace = Math.min(1, 2.0 * (ROUNDS - round) / ROUNDS);
            for (int batch = 0; batch < batches; batch++) {
                Metric metric = parameters.metric();
                List<SplittableRandom> draws =
                        Stream.generate(random::split).limit(BATCH).toList();
                List<Probed> probes = IntStream.range(0, BATCH)
                        .parallel()
                        .mapToObj(k -> probe(
                                parameters,
                                metric,
                                positions.select(ProbeTuner.neighbourhood(everywhere, index, draws.get(k))),
                                tuner,
                                buffers.get(k),
                                draws.get(k)))
                        .toList();
                for (Probed probed : probes) {
                    tuner.learn(probed.gradient(), 0.1 * pace);
                    parameters.step(probed.derivatives(), pace, penalty(positions.size()));
                    if (onTrial && trial.failsAfter(probed.gradient().error(), probed.offsetError())) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /**
     * Chance gives all n rows a gradient of their own, about √(m/n) times that of a probe which holds out m, and no number of steps
     * averages it away. A classifier overfits to it, since few of its rows are hard. A regression gains little from the penalty.
     */
    private double penalty(int rows) {
        double chance = Math.sqrt((ProbeTuner.ROWS - ProbeTuner.TRAINING_ROWS) / (double) rows);
        return options.task().classes() > 0 ? Math.min(MAX_PENALTY, chance) : 0;
    }

    private record Probed(Probe.Gradient gradient, MetricParameters.Derivatives derivatives, double offsetError) {}

    private Probed probe(
            MetricParameters parameters,
            Metric metric,
            Rows neighbours,
            ProbeTuner tuner,
            Probe.Buffers buffers,
            SplittableRandom draws) {
        Rows near = options.holdout().inFittingOrder(neighbours);
        Rows points = MetricParameters.points(metric, near);
        double[][] targets = ProbeTargets.of(points, options.task(), metric.offsetShare(), draws.nextInt());
        Probe probe =
                tuner.probe(metric.space(space.levels()), points, ProbeTuner.trainingRows(points), targets, buffers);
        Probe.Gradient gradient = probe.gradient();
        return new Probed(gradient, parameters.derivatives(metric, near, points, gradient), offsetError(points));
    }

    /** The error of the offsets alone on the rows that a probe holds out. */
    private double offsetError(Rows points) {
        return Arrays.stream(ProbeTargets.of(points, options.task(), 1, 0))
                .flatMapToDouble(targets -> IntStream.range(ProbeTuner.trainingRows(points), points.size())
                        .mapToDouble(i -> points.weight[i] * targets[i] * targets[i]))
                .sum();
    }

    private double baselineError(Rows rows, double offsetShare) {
        Rows training = rows.filter(i -> !checks(rows, i));
        Points index = new Points(space, space.unitScales(), training.values);
        ProbeTuner tuner = new ProbeTuner();
        for (int step = 0; step < BASELINE_STEPS; step++) {
            Rows near = options.holdout()
                    .inFittingOrder(training.select(ProbeTuner.neighbourhood(training, index, random)));
            tuner.gradient(space, near, ProbeTargets.of(near, options.task(), offsetShare, step), 0.25);
        }
        return checkError(space, rows, offsetShare, tuner);
    }

    /** The error on the check rows of probes that tile the space. */
    private double checkError(Space in, Rows rows, double offsetShare, ProbeTuner tuner) {
        Node cells = new Cutter(in, in.numeric(), Regionalizer.KMEANS, 0)
                .cut(rows, Math.max(1, rows.size() / ProbeTuner.TRAINING_ROWS));
        double error = 0;
        for (int[] cell :
                new Regions(cells, Weighting.UNIFORM).router().group(rows).values()) {
            int[] training = Arrays.stream(cell)
                    .filter(i -> !checks(rows, i))
                    .limit(ProbeTuner.ROWS)
                    .toArray();
            Rows ordered = rows.select(IntStream.concat(
                            Arrays.stream(training), Arrays.stream(cell).filter(i -> checks(rows, i)))
                    .toArray());
            if (training.length > 0) {
                error += tuner.probe(
                                in, ordered, training.length, ProbeTargets.of(ordered, options.task(), offsetShare, 0))
                        .heldOutError();
            }
        }
        return error;
    }
}
