package localsvm.cli;

import localsvm.engine.Stages;
import localsvm.engine.store.FittedModel;
import localsvm.output.Output;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import picocli.CommandLine.Option;

/** A command whose result is a table. */
abstract class TableCommand extends ModelCommand {
    @Option(
            names = "--output",
            required = true,
            paramLabel = "PATH",
            description =
                    "One file if it ends in .csv, a catalog table for table:NAME, and otherwise a Parquet folder.")
    String output = "";

    abstract Dataset<Row> table(Job job, FittedModel fitted);

    @Override
    final Result run(Job job) {
        Output.checkFree(job.spark(), output, overwrite);
        Dataset<Row> table = table(job, job.load(model));
        return Stages.named(job.spark(), "write " + output, () -> {
            Output.write(table, output, overwrite);
            return new Result().put("output", output).line("Wrote %s", output);
        });
    }
}
