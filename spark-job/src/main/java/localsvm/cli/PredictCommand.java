package localsvm.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import localsvm.core.columns.Role;
import localsvm.core.robustness.Certifier;
import localsvm.engine.rows.Examples;
import localsvm.engine.score.CertificateColumns;
import localsvm.engine.score.ReasonColumns;
import localsvm.engine.score.ScoreColumns;
import localsvm.engine.store.FittedModel;
import localsvm.input.Table;
import localsvm.input.source.WideFrames;
import org.apache.spark.sql.Column;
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

    @Option(
            names = "--contributions",
            description =
                    "Adds contribution_<column>, each input column's Shapley value, and contribution_base. They sum to the raw score. contributionError is the largest standard error among them.")
    boolean contributions;

    @Option(
            names = "--permutations",
            paramLabel = "N",
            description =
                    "How many orders of the columns estimate the local machines' part of each contribution. Default: 4, and more with few columns.")
    int permutations;

    @Option(names = "--seed", paramLabel = "N", description = "Seeds those orders. Default: 0.")
    long seed;

    @Option(
            names = "--novelty",
            description = "Adds novelty, the share of held-out training rows that are less unusual than this one.")
    boolean novelty;

    @Mixin
    DataFlags data = new DataFlags();

    @Override
    Dataset<Row> table(Job job, FittedModel fitted) {
        if (certify) {
            Certifier.require(fitted.head());
        }
        if (contributions) {
            ReasonColumns.requireContributions(fitted, permutations);
        }
        if (novelty) {
            fitted.head().requireProfile("novelty");
        }
        Examples rows = job.toPredict(input, data, fitted);
        Map<String, Column> more = new LinkedHashMap<>();
        if (certify) {
            more.putAll(CertificateColumns.of(fitted, job.spark(), rows.features()));
        }
        if (novelty) {
            more.putAll(ReasonColumns.novelty(fitted, rows));
        }
        if (contributions) {
            more.putAll(ReasonColumns.contributions(fitted, rows, permutations, seed));
            WideFrames.prepare(job.spark(), more.size());
        }
        Dataset<Row> predictions = ScoreColumns.predictions(fitted, rows, more);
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
