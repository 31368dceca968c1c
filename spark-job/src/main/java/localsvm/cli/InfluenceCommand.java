package localsvm.cli;

import localsvm.core.columns.ColumnEncoding;
import localsvm.engine.diagnose.Influence;
import localsvm.engine.store.FittedModel;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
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
        return Influence.of(fitted, job.labelled(points, data, encoding), job.unlabelled(input, data, encoding));
    }
}
