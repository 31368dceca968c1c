package localsvm.core.reasons;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.columns.InputColumn;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Message;
import localsvm.core.data.OptionName;
import localsvm.core.data.Stats;
import localsvm.core.features.FeatureMap;
import localsvm.core.features.Metric;
import localsvm.core.global.CrossFitting;
import localsvm.core.linalg.Vectors;
import localsvm.core.model.ComposedPredictor;
import localsvm.core.model.Means;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.model.Readout;
import localsvm.core.profile.TrainingProfile;
import localsvm.core.region.Router;
import org.jspecify.annotations.Nullable;

/**
 * Shapley values of the raw score by input column, where an absent column takes its value from a background row. The local
 * machines' part is estimated by walks from a background row b to the row, a column at a time. Adding b's own Shapley values
 * to each walk leaves it unbiased, makes it exact for an additive function, and makes every walk sum to the score less the base.
 * Immutable and thread-safe.
 */
public final class Shapley {
    public static final int MAX_PERMUTATIONS = 1_000_000;

    /**
     * One row's values. They and the base sum to its raw score, or for a mean to the logarithm of the prediction.
     *
     * @param error the largest standard error of a value
     */
    public record Values(double[] byColumn, double base, double error) {}

    /** A row before the metric mixes its coordinates, so that each still comes from one column, and its sampled part by output. */
    private record Mapped(float[] scaled, double[] unmixed, double[] value) {}

    private final Plan plan;
    private final Readout readout;
    private final ComposedPredictor predictor;
    private final FeatureMap unmixed;
    private final int outputs;
    private final int scoreCount;
    /** By column: its coordinates in the scaled row and in the point. */
    private final int[][] scaledOf;

    private final int[][] pointOf;
    /** The columns in the model's own order. */
    private final int[] players;

    private final @Nullable GlobalShapley global;
    private final Mapped[] background;
    private final double[] base;
    /** By background row, output and column. */
    private final double[][][] ownValues;

    public Shapley(ModelHead head, ComposedPredictor predictor) {
        TrainingProfile profile = head.requireProfile("a contribution");
        this.predictor = predictor;
        plan = head.plan();
        readout = head.readout();
        outputs = plan.task().mainOutputs();
        scoreCount = ComposedPredictor.valueCount(plan);
        FeatureMap features = plan.features();
        unmixed = features.withMetric(
                features.metric() == null ? null : features.metric().unmixed());
        List<InputColumn> columns = profile.columns().columns();
        int[] columnOfFeature = IntStream.range(0, columns.size())
                .flatMap(c -> IntStream.range(0, columns.get(c).count()).map(k -> c))
                .toArray();
        int[] columnOf = Arrays.stream(features.scaler().source())
                .map(feature -> columnOfFeature[feature])
                .toArray();
        players = Arrays.stream(columnOf).distinct().toArray();
        scaledOf = byColumn(columnOf, columns.size());
        pointOf = byColumn(
                IntStream.range(0, features.space().width())
                        .map(j -> columnOf[features.scaledCoordinate(j)])
                        .toArray(),
                columns.size());
        float[][] scaled = Arrays.stream(profile.background())
                .map(row -> scaled(features, row))
                .toArray(float[][]::new);
        global = features.global() == null ? null : new GlobalShapley(features.global(), scaled, columnOf);
        Walker walker = new Walker();
        background = Arrays.stream(profile.background()).map(walker::map).toArray(Mapped[]::new);
        base = new double[outputs];
        for (double[] row : profile.background()) {
            Vectors.add(1.0 / background.length, Arrays.copyOf(predictor.scores(row), outputs), base);
        }
        if (plan.task() instanceof Means) {
            base[0] += Math.log(readout.prediction(new double[1]));
        }
        ownValues = ownValues(walker);
    }

    private static int[][] byColumn(int[] columnOf, int columns) {
        List<IntStream.Builder> members =
                Stream.generate(IntStream::builder).limit(columns).toList();
        for (int j = 0; j < columnOf.length; j++) {
            members.get(columnOf[j]).add(j);
        }
        return members.stream().map(column -> column.build().toArray()).toArray(int[][]::new);
    }

    private static float[] scaled(FeatureMap features, double[] row) {
        double[] scaled = new double[row.length];
        features.scaler().apply(row, 0, scaled, 0);
        return Stats.narrowed(scaled);
    }

    /** One walk between each two rows counts for both, with opposite signs, so the values average to exactly 0. */
    private double[][][] ownValues(Walker walker) {
        double[][][] own = new double[background.length][outputs][players.length];
        SplittableRandom random = new SplittableRandom(0);
        for (int to = 1; to < own.length; to++) {
            for (int from = 0; from < to; from++) {
                double[][] steps = new double[outputs][players.length];
                walker.walk(background[from], background[to], shuffled(players, random), 1.0 / own.length, steps);
                for (int output = 0; output < outputs; output++) {
                    Vectors.add(1, steps[output], own[to][output]);
                    Vectors.add(-1, steps[output], own[from][output]);
                }
            }
        }
        return own;
    }

    private static int[] shuffled(int[] items, SplittableRandom random) {
        int[] order = items.clone();
        for (int k = order.length - 1; k > 0; k--) {
            int other = random.nextInt(k + 1);
            int item = order[other];
            order[other] = order[k];
            order[k] = item;
        }
        return order;
    }

    public static void checkPermutations(int permutations) {
        if (permutations != 0 && (permutations < 4 || permutations > MAX_PERMUTATIONS)) {
            throw new BadInputException(Message.of(
                    OptionName.PERMUTATIONS,
                    " cannot be " + permutations + ". It takes a whole number from 4 to " + MAX_PERMUTATIONS
                            + ", or 0 for the default."));
        }
    }

    /**
     * With more than two classes, the values are those of the predicted class's score.
     *
     * @param permutations how many orders of the columns are walked; 0 takes 4, or more where the columns are few
     */
    public Values of(double[] features, double[] scores, int permutations, long seed) {
        int output = readout.task().explainedOutput(readout, scores);
        int pairs = permutations > 0
                ? permutations / 2
                : (int) Stats.clamp(400.0 / players.length / players.length, 2, background.length);
        Walker walker = new Walker();
        Mapped row = walker.map(features);
        SplittableRandom random = new SplittableRandom(CrossFitting.key(seed, row.scaled(), 0, features.length));
        int[] starts = shuffled(Stats.range(background.length), random);
        double[] mean = new double[players.length];
        double[] squares = new double[players.length];
        for (int pair = 0; pair < pairs; pair++) {
            int start = starts[pair % starts.length];
            double[][] steps = new double[outputs][];
            steps[output] = ownValues[start][output].clone();
            // An order and its reverse together are exact for every interaction of two columns.
            int[] order = shuffled(players, random);
            walker.walk(background[start], row, order, 0.5, steps);
            walker.walk(
                    background[start],
                    row,
                    IntStream.range(0, order.length)
                            .map(k -> order[order.length - 1 - k])
                            .toArray(),
                    0.5,
                    steps);
            for (int c = 0; c < mean.length; c++) {
                double change = steps[output][c] - mean[c];
                mean[c] += change / (pair + 1);
                squares[c] += change * (steps[output][c] - mean[c]);
            }
        }
        if (global != null) {
            global.addTo(mean, output, row.scaled());
        }
        return new Values(
                mean, base[output], Math.sqrt(Math.max(0, squares[Stats.argMax(squares)]) / (pairs - 1) / pairs));
    }

    /** Scores the mixtures of two rows, for one thread. */
    private final class Walker {
        private final Router router = plan.regions().router();
        private final double[] point = new double[plan.space().width()];
        private final double[] scratch = new double[point.length];

        Mapped map(double[] features) {
            double[] coordinates = new double[point.length];
            unmixed.apply(features, coordinates, 0, new double[unmixed.offsets()]);
            float[] scaled = scaled(unmixed, features);
            plan.features().apply(features, point, 0, new double[unmixed.offsets()]);
            return new Mapped(scaled, coordinates, atPoint(scaled));
        }

        /** Adds a share of each column's step to those outputs that have an array. */
        void walk(Mapped from, Mapped to, int[] order, double share, double[][] steps) {
            float[] scaled = from.scaled().clone();
            double[] coordinates = from.unmixed().clone();
            int[] moving = Arrays.stream(order)
                    .filter(column -> differ(from, to, column))
                    .toArray();
            double[] before = from.value();
            for (int k = 0; k < moving.length; k++) {
                for (int j : scaledOf[moving[k]]) {
                    scaled[j] = to.scaled()[j];
                }
                for (int j : pointOf[moving[k]]) {
                    coordinates[j] = to.unmixed()[j];
                }
                double[] after = k == moving.length - 1 ? to.value() : at(scaled, coordinates);
                for (int output = 0; output < outputs; output++) {
                    if (steps[output] != null) {
                        steps[output][moving[k]] += share * (after[output] - before[output]);
                    }
                }
                before = after;
            }
        }

        private boolean differ(Mapped from, Mapped to, int column) {
            for (int j : pointOf[column]) {
                if (from.unmixed()[j] != to.unmixed()[j]) {
                    return true;
                }
            }
            return false;
        }

        private double[] at(float[] scaled, double[] coordinates) {
            System.arraycopy(coordinates, 0, point, 0, point.length);
            Metric metric = plan.features().metric();
            if (metric != null) {
                metric.mix(point, 0, scratch);
            }
            return atPoint(scaled);
        }

        private double[] atPoint(float[] scaled) {
            double[] value = new double[scoreCount];
            predictor.addRegions(router, point, value);
            for (int output = 0; global != null && output < outputs; output++) {
                value[output] += global.sampledTerms(output, scaled);
            }
            return value;
        }
    }
}
