package localsvm.cli;

import localsvm.engine.diagnose.Outliers;
import localsvm.engine.store.FittedModel;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "outliers",
        description = "Writes the training rows that the model without them fits worst: likely wrong labels.")
final class OutliersCommand extends TableCommand {
    @Option(names = "--top", paramLabel = "N", description = "How many rows. Default: 100.")
    int top = 100;

    @Override
    Dataset<Row> table(Job job, FittedModel fitted) {
        return Outliers.frame(fitted, job.spark(), top);
    }
}
