package localsvm.core.metric;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import localsvm.core.data.Rows;
import localsvm.core.data.Space;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.features.Curve;
import localsvm.core.features.Metric;
import localsvm.core.features.TreeTrend;
import localsvm.core.features.Trend;
import localsvm.core.kernel.Points;
import localsvm.core.region.Cutter;
import localsvm.core.region.Node;
import localsvm.core.region.Regionalizer;
import localsvm.core.region.Regions;
import localsvm.core.region.Weighting;
import org.jspecify.annotations.Nullable;

/**
 * Learns the metric for all the data, by stochastic gradient descent on the held-out error of probes. Each probe is a
 * neighbourhood at the sample's full density, so the metric suits what a region will see.
 */
public final class GlobalMetric {
    /**
     * What to learn.
     *
     * @param mixes whether coordinates may be mixed, which rules on single columns cannot bear
     * @param offsets whether a regression's trend may be taken off the label
     */
    public record Options(TaskType task, boolean mixes, boolean offsets, double effort, long seed) {}

    private static final int MIN_ROWS = 200;
    private static final int PROBED_ROWS = 1 << 16;
    private static final int CHECK_EVERY = 10;
    private static final int STEPS = 400;
    /** How often the neighbourhoods are found anew. */
    private static final int ROUNDS = 12;

    private static final int CHECKED_ROWS = 40 * ProbeTuner.TRAINING_ROWS;
    private static final int BASELINE_STEPS = 20;

    private final Space space;
    private final Options options;
    private final SplittableRandom random;

    private GlobalMetric(Space space, Options options) {
        this.space = space;
        this.options = options;
        random = new SplittableRandom(options.seed());
    }

    /** The metric for a scaled sample in hash order, if held-out rows show that it helps. */
    public static Optional<Metric> learn(Space space, Rows scaled, Options options) {
        return scaled.size() < MIN_ROWS ? Optional.empty() : new GlobalMetric(space, options).choose(scaled);
    }

    /** A metric, and the probes' error on the check rows under it. */
    private record Learned(Metric metric, double error) {}

    private Optional<Metric> choose(Rows whole) {
        // The trees do not depend on the first descent, so they grow beside it.
        CompletableFuture<Optional<TreeTrend>> growing = CompletableFuture.supplyAsync(() -> trees(whole));
        Rows sample = whole.head(PROBED_ROWS);
        Rows training = sample.filter(i -> !checks(sample, i));
        int knotCount = (int) Stats.clamp(1.1 * Math.cbrt(training.size()), 6, 40);
        double[][] knots = new double[space.numeric()][];
        Arrays.setAll(knots, j -> Knots.of(training.column(j), knotCount));
        Trend trend = options.task() == TaskType.REGRESSION ? AdditiveFit.fit(training, space, knots) : null;
        Rows all = withTrend(sample, trend);
        return descendWith(trend, all, knots, knotCount).flatMap(first -> {
            double baseline =
                    baselineError(ProbeTargets.clipped(all, options.task()).head(CHECKED_ROWS));
            double best = Math.min(baseline, first.error());
            Rows checked = sample.filter(i -> i < CHECKED_ROWS && checks(sample, i));
            // A classifier leans hard on a trend, so it gets one only where trees alone do better than the probes.
            return growing.join()
                    .filter(trees -> TreeFit.error(trees, checked) < best)
                    .flatMap(trees -> descendWith(trees, withTrend(sample, trees), knots, knotCount))
                    .filter(second -> second.error() < best)
                    .or(() -> first.error() < baseline ? Optional.of(first) : Optional.empty())
                    .map(Learned::metric);
        });
    }

    private Optional<TreeTrend> trees(Rows sample) {
        return options.task() == TaskType.REGRESSION
                ? Optional.empty()
                : TreeFit.fit(sample.filter(i -> !checks(sample, i)));
    }

    private static Rows withTrend(Rows sample, @Nullable Trend trend) {
        Rows all = sample.filter(i -> true);
        Arrays.setAll(all.offset, i -> trend == null ? 0 : trend.at(sample.values, i * sample.width));
        return all;
    }

    /** Learns a metric from a sample whose offsets hold the trend. */
    private Optional<Learned> descendWith(@Nullable Trend trend, Rows all, double[][] knots, int knotCount) {
        double[][] allKnots = Arrays.copyOf(knots, knots.length + (trend == null ? 0 : 1));
        if (trend != null) {
            allKnots[knots.length] = Knots.of(all.offset, knotCount / 2);
        }
        Rows positions = ProbeTargets.clipped(positions(all, allKnots), options.task());
        Rows training = positions.filter(i -> !checks(positions, i));
        if (training.size() < MIN_ROWS / 2) {
            return Optional.empty();
        }
        boolean offsets = options.offsets() && options.task() == TaskType.REGRESSION;
        MetricParameters parameters = new MetricParameters(
                trend, allKnots, training.head(10_000), space.levels(), options.mixes() ? knots.length : 0, offsets);
        ProbeTuner tuner = descend(parameters, training);
        Metric metric = parameters.metric();
        double learned = checkError(
                metric.space(space.levels()),
                MetricParameters.points(metric, positions.head(CHECKED_ROWS)),
                metric.offsetShare(),
                tuner);
        return Optional.of(new Learned(metric, learned));
    }

    private static boolean checks(Rows rows, int i) {
        return rows.hash[i] % CHECK_EVERY == 0;
    }

    /** The rows with each number, and then the trend, replaced by its position among the knots. */
    private Rows positions(Rows scaled, double[][] knots) {
        Rows positions = scaled.blank(knots.length + space.levels().length);
        for (int i = 0; i < scaled.size(); i++) {
            int at = i * positions.width;
            for (int j = 0; j < knots.length; j++) {
                positions.values[at + j] =
                        Curve.position(knots[j], j < space.numeric() ? scaled.value(i, j) : scaled.offset[i]);
            }
            System.arraycopy(
                    scaled.values,
                    i * scaled.width + space.numeric(),
                    positions.values,
                    at + knots.length,
                    space.levels().length);
        }
        return positions;
    }

    private ProbeTuner descend(MetricParameters parameters, Rows positions) {
        ProbeTuner tuner = new ProbeTuner();
        // A small sample soon overfits.
        double steps = options.effort() * Math.min(STEPS, 30 + positions.size() / 30.0);
        int perRound = (int) Math.ceil(steps / ROUNDS);
        for (int round = 0; round < ROUNDS; round++) {
            Metric atStart = parameters.metric();
            Space mapped = atStart.space(space.levels());
            Rows everywhere = MetricParameters.points(atStart, positions);
            Points index = new Points(mapped, mapped.unitScales(), everywhere.values);
            double pace = Math.min(1, 2.0 * (ROUNDS - round) / ROUNDS);
            for (int step = 0; step < perRound; step++) {
                Metric metric = parameters.metric();
                Rows near = positions.select(ProbeTuner.neighbourhood(everywhere, index, random));
                Rows points = MetricParameters.points(metric, near);
                double[][] targets = ProbeTargets.of(points, options.task(), metric.offsetShare(), random.nextInt());
                Probe.Gradient gradient = tuner.gradient(metric.space(space.levels()), points, targets, 0.1 * pace);
                parameters.step(metric, near, points, gradient, pace);
            }
        }
        return tuner;
    }

    private double baselineError(Rows rows) {
        Rows training = rows.filter(i -> !checks(rows, i));
        Points index = new Points(space, space.unitScales(), training.values);
        ProbeTuner tuner = new ProbeTuner();
        for (int step = 0; step < BASELINE_STEPS; step++) {
            Rows near = training.select(ProbeTuner.neighbourhood(training, index, random));
            tuner.gradient(space, near, ProbeTargets.of(near, options.task(), 0, step), 0.25);
        }
        return checkError(space, rows, 0, tuner);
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
