package localsvm.cli;

import java.util.Map;
import localsvm.core.columns.Role;
import localsvm.core.robustness.Certifier;
import localsvm.engine.rows.Examples;
import localsvm.engine.score.CertificateColumns;
import localsvm.engine.score.ScoreColumns;
import localsvm.engine.store.FittedModel;
import localsvm.input.Table;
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

    @Option(
            names = "--certify",
            description =
                    "Adds maxShift, the most that one added training row moves this prediction, and for a classifier rowsToFlip, the fewest added rows that might change this decision.")
    boolean certify;

    @Mixin
    DataFlags data = new DataFlags();

    @Override
    Dataset<Row> table(Job job, FittedModel fitted) {
        if (certify) {
            Certifier.require(fitted.head());
        }
        Examples rows = job.toPredict(input, data, Job.encoding(fitted));
        Dataset<Row> predictions = ScoreColumns.predictions(
                fitted, rows, certify ? CertificateColumns.of(fitted, job.spark(), rows.features()) : Map.of());
        String[] before =
                rows.frame().drop(rows.features(), Table.nameOf(Role.EXPOSURE)).columns();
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
