package localsvm.engine.diagnose;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import localsvm.core.data.FeatureSchema;
import localsvm.core.data.Holdout;
import localsvm.core.data.Lazy;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.data.TaskType;
import localsvm.core.linalg.Vectors;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Readout;
import localsvm.core.reasons.Grid;
import localsvm.engine.Stages;
import localsvm.engine.rows.Blocks;
import localsvm.engine.rows.CommonRows;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.Survey;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Shared;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Partial dependence: the mean prediction, or a classifier's mean probability, with one column set to each of its values. */
public final class Effects {
    private static final int MAX_AVERAGED_ROWS = 1_000;
    private static final int MIN_AVERAGED_ROWS = 20;
    /** The predictions that are made, times the features of each. */
    private static final double CELLS = 1e8;

    /** One column's effect, by value and then by class. With two classes it is the probability of the last. */
    record Curve(Grid grid, double[][] effects) {}

    private Effects() {}

    /** Columns: column, value, effect, rows (those nearest to the value), and class if there are more than two. */
    public static Records of(FittedModel model, Examples input) {
        SparkSession spark = input.spark();
        ModelHead head = model.head();
        FeatureSchema schema = head.plan().features().schema();
        return Stages.named(spark, "measure each column's effect", () -> {
            JavaRDD<Rows> blocks =
                    Blocks.of(input.rows(), head.plan().features().scaler().source(), 0, Holdout.NONE);
            Rows sample = CommonRows.inProportion(
                    Survey.of(input, blocks, schema.width(), Survey.sampleLimit(schema.width()), TaskType.REGRESSION),
                    blocks);
            List<Grid> grids = head.inputColumns().stream()
                    .map(column -> Grid.of(column, schema, sample))
                    .toList();
            long[][] rows = count(blocks, grids);
            boolean byClass = head.plan().classes() > 2;
            List<String> classes = head.classNames();
            List<Curve> curves = curves(model, spark, grids, sample);
            List<@Nullable Object[]> records = new ArrayList<>();
            for (int c = 0; c < grids.size(); c++) {
                Grid grid = grids.get(c);
                for (int value = 0; value < grid.size(); value++) {
                    double[] effects = curves.get(c).effects()[value];
                    for (int k = 0; k < effects.length; k++) {
                        records.add(Arrays.copyOf(
                                new Object[] {
                                    grid.column().name(),
                                    grid.spell(value, schema),
                                    effects[k],
                                    rows[c][value],
                                    byClass ? classes.get(k) : ""
                                },
                                byClass ? 5 : 4));
                    }
                }
            }
            return new Records(
                    "column string, value string, effect double, rows bigint" + (byClass ? ", class string" : ""),
                    records);
        });
    }

    private static long[][] count(JavaRDD<Rows> blocks, List<Grid> grids) {
        return Transport.aggregate(
                blocks,
                grids.stream().map(grid -> new long[grid.size()]).toArray(long[][]::new),
                (counts, block) -> {
                    for (int i = 0; i < block.size(); i++) {
                        for (int c = 0; c < counts.length; c++) {
                            int value = grids.get(c).nearest(block.values, i * block.width);
                            if (value >= 0) {
                                counts[c][value]++;
                            }
                        }
                    }
                },
                (left, right) -> {
                    for (int c = 0; c < left.length; c++) {
                        for (int value = 0; value < left[c].length; value++) {
                            left[c][value] += right[c][value];
                        }
                    }
                    return left;
                });
    }

    /** The means are over some of a sample's rows. */
    static List<Curve> curves(FittedModel model, SparkSession spark, List<Grid> grids, Rows sample) {
        int values = grids.stream().mapToInt(Grid::size).sum();
        Rows averaged = sample.thinned(
                (int) Stats.clamp(CELLS / Math.max(1, values) / sample.width, MIN_AVERAGED_ROWS, MAX_AVERAGED_ROWS));
        Shared<Rows> shared = Shared.of(spark, averaged);
        Readout readout = model.head().readout();
        JavaRDD<double[]> changed = Transport.spread(
                        spark,
                        grids,
                        Math.min(grids.size(), 2 * spark.sparkContext().defaultParallelism()))
                .flatMap(grid -> Lazy.map(
                        IntStream.range(0, grid.size() * shared.value().size()).iterator(),
                        k -> grid.set(
                                shared.value().row(k % shared.value().size()),
                                k / shared.value().size())));
        Iterator<double[]> means = Transport.collect(Scoring.scoresOf(model, spark, changed)
                        .mapPartitions(scores -> Lazy.map(
                                Lazy.batches(scores, shared.value().size()),
                                batch -> mean(readout, batch, shared.value()))))
                .iterator();
        return grids.stream()
                .map(grid -> new Curve(
                        grid, Stream.generate(means::next).limit(grid.size()).toArray(double[][]::new)))
                .toList();
    }

    private static double[] mean(Readout readout, List<double[]> scores, Rows rows) {
        double[] mean = new double[readout.task().mainOutputs()];
        double total = (double) rows.totalCopies();
        for (int i = 0; i < scores.size(); i++) {
            double[] shown = readout.classes() == 0
                    ? new double[] {readout.prediction(scores.get(i))}
                    : readout.probabilities(scores.get(i));
            Vectors.add(
                    rows.copies[i] / total, Arrays.copyOfRange(shown, shown.length - mean.length, shown.length), mean);
        }
        return mean;
    }
}
