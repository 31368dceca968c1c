package localsvm.engine.diagnose;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import localsvm.core.data.Lazy;
import localsvm.core.data.Rows;
import localsvm.core.data.Stats;
import localsvm.core.global.fit.Preconditioner;
import localsvm.core.model.LocalMachine;
import localsvm.core.model.Plan;
import localsvm.core.model.Readout;
import localsvm.core.robustness.RegionExplanation;
import localsvm.engine.Stages;
import localsvm.engine.rows.Examples;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import localsvm.transport.Shared;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/** The training rows that move each prediction most. With more than two classes, it is the predicted class's score. */
public final class Explanation {
    /** Each region offers this many times the rows asked for, so that a row's effects add up across its regions. */
    private static final int SHORTLIST = 20;

    private Explanation() {}

    /** Columns: row, rank (from 1), id, label, copies, and effect: the prediction less what it would be without that row. */
    public static Dataset<Row> of(FittedModel model, Examples input, int top) {
        Queries.requireRows(model, input.spark(), "explain");
        Queries.checkTop(top);
        SparkSession spark = input.spark();
        Readout readout = model.head().readout();
        List<String> classes = model.head().classNames();
        List<Shared<Preconditioner>> inverses = model.head()
                .plan()
                .solvedGlobal()
                .map(global -> Queries.withGlobal(
                        model,
                        spark,
                        global,
                        response -> IntStream.range(0, global.machine().outputs())
                                .mapToObj(output -> Shared.of(spark, response.inverse(output)))
                                .toList()))
                .orElse(List.of());
        JavaRDD<Row> terms = Stages.named(
                spark,
                "find the rows behind each prediction",
                () -> Queries.run(
                        model,
                        spark,
                        Scoring.scored(model, spark, input.rows(), Examples.FEATURES)
                                .map(pair ->
                                        new Tuple2<>(Scoring.values(pair._1().getAs(Examples.FEATURES)), (double)
                                                readout.task().explainedOutput(readout, pair._2())))
                                .zipWithIndex(),
                        (plan, region, machine, rows, queries) ->
                                terms(plan, region, machine, rows, queries, inverses, classes, SHORTLIST * top)));
        StructType schema = StructType.fromDDL("row bigint, hash bigint, id string")
                .add("label", Queries.labelType(model.head()))
                .add("copies", DataTypes.LongType)
                .add("effect", DataTypes.DoubleType);
        return spark.createDataFrame(terms, schema)
                .groupBy("row", "hash", "id", "label", "copies")
                .agg(functions.sum("effect").as("effect"))
                .withColumn(
                        "rank",
                        functions
                                .row_number()
                                .over(Window.partitionBy("row")
                                        .orderBy(
                                                functions
                                                        .abs(functions.col("effect"))
                                                        .desc(),
                                                functions.col("hash"))))
                .where(functions.col("rank").leq(top))
                .select("row", "rank", "id", "label", "copies", "effect")
                .orderBy("row", "rank");
    }

    private static Iterator<Row> terms(
            Plan plan,
            int region,
            LocalMachine machine,
            Rows rows,
            Iterator<Rows> queries,
            List<Shared<Preconditioner>> inverses,
            List<String> classes,
            int shortlist) {

        // One factorisation is held at a time, so the queries are taken class by class.
        return Lazy.flatMap(Lazy.batches(queries, 1_024), batch -> {
            Rows all = Rows.concat(rows.width, batch);
            return Lazy.flatMap(Arrays.stream(all.label).distinct().iterator(), output -> {
                Preconditioner inverse = inverses.isEmpty()
                        ? null
                        : inverses.get(output.intValue()).value();
                RegionExplanation effects = new RegionExplanation(
                        plan, region, machine, rows, output.intValue(), inverse, Stages::checkCancelled);
                return Queries.forEach(
                        List.of(all.filter(i -> all.label[i] == output)).iterator(), (block, i) -> {
                            double[] effect = effects.at(block, i);
                            return Arrays.stream(Stats.order(Arrays.stream(effect)
                                            .map(e -> -Math.abs(e))
                                            .toArray()))
                                    .limit(shortlist)
                                    .mapToObj(k -> RowFactory.create(
                                            block.hash[i],
                                            rows.hash[k],
                                            rows.ids[k][0],
                                            Queries.label(classes, rows.label[k]),
                                            rows.copies[k],
                                            effect[k]))
                                    .toList();
                        });
            });
        });
    }
}
