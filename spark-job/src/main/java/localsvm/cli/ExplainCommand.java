package localsvm.cli;

import localsvm.engine.diagnose.Explanation;
import localsvm.engine.store.FittedModel;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "explain",
        description = "Writes the training rows that move each prediction most, by train's --id or else by position.")
final class ExplainCommand extends TableCommand {
    @Option(
            names = "--input",
            required = true,
            paramLabel = "DATA",
            description = "The rows whose predictions to explain.")
    String input = "";

    @Option(names = "--top", paramLabel = "N", description = "How many training rows for each. Default: 5.")
    int top = 5;

    @Mixin
    DataFlags data = new DataFlags();

    @Override
    Dataset<Row> table(Job job, FittedModel fitted) {
        return Explanation.of(fitted, job.unlabelled(input, data, Job.encoding(fitted, data)), top);
    }
}
