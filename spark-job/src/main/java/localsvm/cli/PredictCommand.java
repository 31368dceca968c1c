package localsvm.cli;

import localsvm.engine.rows.Examples;
import localsvm.engine.score.ScoreColumns;
import localsvm.engine.store.FittedModel;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "predict",
        description = "Writes the input's columns plus the prediction, and any probabilities, quantiles or interval.")
final class PredictCommand extends TableCommand {
    @Option(
            names = "--input",
            required = true,
            paramLabel = "DATA",
            description = "The rows to score. They need no label.")
    String input = "";

    @Mixin
    DataFlags data = new DataFlags();

    @Override
    Dataset<Row> table(Job job, FittedModel fitted) {
        Examples rows = job.unlabelled(input, data, Job.encoding(fitted));
        Dataset<Row> predictions = ScoreColumns.predictions(fitted, rows.frame(), rows.features());
        String[] before = rows.frame().drop(rows.features()).columns();
        String[] after = predictions.columns();
        for (int k = 0; k < before.length; k++) {
            if (!before[k].equals(after[k])) {
                job.progress()
                        .warn("The input's column '" + before[k] + "' is written as '" + after[k]
                                + "', since predict adds one of that name.");
            }
        }
        return predictions;
    }
}
