package localsvm.cli;

import localsvm.core.columns.ColumnEncoding;
import localsvm.engine.diagnose.Influence;
import localsvm.engine.store.FittedModel;
import localsvm.input.Labelled;
import localsvm.transport.Transport;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "influence",
        description =
                "Writes how adding each labelled point would move the prediction at each input row: the influence function and the sensitivity curve.")
final class InfluenceCommand extends TableCommand {
    @Option(
            names = "--points",
            required = true,
            paramLabel = "DATA",
            description = "The labelled rows to add, one at a time.")
    String points = "";

    @Option(
            names = "--input",
            required = true,
            paramLabel = "DATA",
            description = "The rows at which to measure the move.")
    String input = "";

    @Mixin
    DataFlags data = new DataFlags();

    @Override
    Dataset<Row> table(Job job, FittedModel fitted) {
        ColumnEncoding encoding = Job.encoding(fitted, data);
        Labelled added = job.read(points, job.open(points, data, encoding), encoding);
        Dataset<Row> moves = Influence.of(fitted, Job.examples(added), job.unlabelled(input, data, encoding));
        // Points with no label were skipped, and still count in the others' positions.
        int[] positions = job.reading(points, () -> Transport.collect(added.positions())).stream()
                .mapToInt(Math::toIntExact)
                .toArray();
        return moves.withColumn("point", functions.get(functions.lit(positions), functions.col("point")));
    }
}
