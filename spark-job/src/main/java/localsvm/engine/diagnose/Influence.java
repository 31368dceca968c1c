package localsvm.engine.diagnose;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import localsvm.core.data.BadInputException;
import localsvm.core.data.Rows;
import localsvm.core.global.AdditiveKernel;
import localsvm.core.global.CrossFitting;
import localsvm.core.global.GlobalLevel;
import localsvm.core.global.fit.GlobalResponse;
import localsvm.core.model.ModelHead;
import localsvm.core.model.Plan;
import localsvm.core.region.Router;
import localsvm.core.robustness.OffsetChanges;
import localsvm.core.robustness.RegionInfluence;
import localsvm.engine.Stages;
import localsvm.engine.rows.Blocks;
import localsvm.engine.rows.Examples;
import localsvm.engine.rows.Survey;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Shared;
import localsvm.transport.Transport;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/** The influence function and the sensitivity curve of added rows z at rows x: each is Σ w_b(x) over the regions. */
public final class Influence {
    /** Each added row costs a solve of the global machine, and one in every region that it moves. */
    public static final int MAX_POINTS = 1_000;

    /** The coefficients of the global machine's changes that one task holds at a time. */
    private static final int BATCH_COEFFICIENTS = 1 << 22;

    private Influence() {}

    /** Columns: point, row, class if there are more than two, influence (null unless the loss is smooth), sensitivityCurve. */
    public static Dataset<Row> of(FittedModel model, Examples points, Examples input) {
        Queries.requireRows(model, input.spark(), "influence");
        SparkSession spark = input.spark();
        return Stages.named(spark, "compute the influence", () -> {
            Plan plan = model.head().plan();
            Rows added = plan.features().crossFitted(collect(model.head(), points));

            JavaPairRDD<Tuple2<double[], Double>, Long> numbered = input.rows()
                    .map(row -> new Tuple2<>(Scoring.values(row.getAs(Examples.FEATURES)), 0.0))
                    .zipWithIndex();
            JavaRDD<Row> terms = plan.solvedGlobal()
                    .map(global -> Queries.withGlobal(
                            model,
                            spark,
                            global,
                            response -> throughBothLevels(model, spark, numbered, added, global, response)))
                    .orElseGet(() -> throughOwnRegions(model, spark, numbered, added));
            int pointCount = added.size();
            int outputs = plan.objective().mainOutputs();
            JavaRDD<Row> zeros = numbered.values()
                    .flatMap(row -> IntStream.range(0, pointCount * outputs)
                            .mapToObj(k -> RowFactory.create(k / outputs, row, k % outputs, 0.0, 0.0))
                            .iterator());
            return summed(model.head(), spark, terms.union(zeros));
        });
    }

    private static JavaRDD<Row> throughOwnRegions(
            FittedModel model, SparkSession spark, JavaPairRDD<Tuple2<double[], Double>, Long> input, Rows added) {
        Map<Integer, int[]> byRegion = model.head().plan().regions().router().group(added);
        return Queries.run(model, spark, input, (plan, region, machine, rows, queries) -> {
            int[] inside = byRegion.get(region);
            return inside == null
                    ? Collections.emptyIterator()
                    : terms(
                            plan,
                            region,
                            inside,
                            new RegionInfluence(
                                    plan, machine, rows, added.select(inside), z -> true, null, Stages::checkCancelled),
                            queries);
        });
    }

    private static JavaRDD<Row> throughBothLevels(
            FittedModel model,
            SparkSession spark,
            JavaPairRDD<Tuple2<double[], Double>, Long> input,
            Rows added,
            GlobalLevel global,
            GlobalResponse response) {
        int perPoint = 2
                * CrossFitting.FITS
                * global.machine().kernels().stream()
                        .mapToInt(AdditiveKernel::size)
                        .sum();
        int together = Math.max(1, BATCH_COEFFICIENTS / perPoint);
        JavaRDD<Row> all = Transport.context(spark).emptyRDD();
        for (int first = 0; first < added.size(); first += together) {
            int[] points = IntStream.range(first, Math.min(added.size(), first + together))
                    .toArray();
            Rows batch = added.select(points);
            Shared<OffsetChanges> changes =
                    Shared.of(spark, OffsetChanges.of(model.head().plan(), global, response, batch));
            all = all.union(Queries.run(model, spark, input, (plan, region, machine, rows, queries) -> {
                int[] inside = plan.regions().router().group(batch).getOrDefault(region, new int[0]);
                return terms(
                        plan,
                        region,
                        points,
                        new RegionInfluence(
                                plan,
                                machine,
                                rows,
                                batch,
                                z -> Arrays.binarySearch(inside, z) >= 0,
                                changes.value(),
                                Stages::checkCancelled),
                        queries);
            }));
        }
        return all;
    }

    private static Rows collect(ModelHead head, Examples points) {
        int width = head.plan().features().schema().width();
        List<Row> first = Transport.take(points.rows(), MAX_POINTS + 1);
        if (first.size() > MAX_POINTS) {
            throw new BadInputException(
                    "There are more than " + MAX_POINTS + " points, and each costs a solve. Give fewer at a time.");
        }
        JavaRDD<Rows> blocks = Blocks.of(Transport.spread(points.spark(), first, 1), width, 0);
        Survey.of(points, blocks, width, 0, head.task()).refuseNewClass(head.classNames());
        Rows added = Rows.concat(width, Transport.collect(blocks));
        // A point is one row whatever its weight, and a rate counts by its exposure.
        for (int z = 0; z < added.size(); z++) {
            added.reweigh(z, first.get(z).getDouble(Examples.EXPOSURE));
        }
        return added;
    }

    private static Iterator<Row> terms(
            Plan plan, int region, int[] points, RegionInfluence influence, Iterator<Rows> queries) {
        Router router = plan.regions().router();
        int outputs = plan.objective().mainOutputs();
        return Queries.forEach(queries, (block, i) -> {
            double weight = router.weightOf(region, block.values, i * block.width);
            RegionInfluence.At at = influence.at(block, i);
            List<Row> terms = new ArrayList<>();
            for (int z = 0; z < points.length; z++) {
                for (int output = 0; output < outputs; output++) {
                    terms.add(RowFactory.create(
                            points[z],
                            block.hash[i],
                            output,
                            weight * at.influence(z, output),
                            weight * at.sensitivity(z, output)));
                }
            }
            return terms;
        });
    }

    private static Dataset<Row> summed(ModelHead head, SparkSession spark, JavaRDD<Row> terms) {
        StructType schema =
                StructType.fromDDL("point int, row bigint, output int, influence double, sensitivityCurve double");
        Column influence = head.plan().objective().loss().smooth()
                ? functions.sum("influence")
                : functions.lit(null).cast(DataTypes.DoubleType);
        Dataset<Row> sums = spark.createDataFrame(terms, schema)
                .groupBy("point", "row", "output")
                .agg(
                        influence.as("influence"),
                        functions.sum("sensitivityCurve").as("sensitivityCurve"))
                .orderBy("point", "row", "output");
        if (head.plan().task().mainOutputs() > 1) {
            Column names = functions.array(
                    head.classNames().stream().map(functions::lit).toArray(Column[]::new));
            sums = sums.withColumn(
                    "class", functions.element_at(names, functions.col("output").plus(1)));
        }
        return sums.drop("output");
    }
}
