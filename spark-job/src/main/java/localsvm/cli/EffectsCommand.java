package localsvm.cli;

import localsvm.engine.diagnose.Effects;
import localsvm.engine.store.FittedModel;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "effects",
        description =
                "Writes each column's partial dependence: the mean prediction, or probability, with the column set to each of its values.")
final class EffectsCommand extends TableCommand {
    @Option(
            names = "--input",
            required = true,
            paramLabel = "DATA",
            description = "The rows to average over. They need no label.")
    String input = "";

    @Mixin
    DataFlags data = new DataFlags();

    @Override
    Dataset<Row> table(Job job, FittedModel fitted) {
        return Effects.of(fitted, job.unlabelled(input, data, Job.encoding(fitted, data)))
                .frame(job.spark());
    }
}
