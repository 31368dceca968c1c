package localsvm.cli;

import java.util.Optional;
import localsvm.core.columns.Cells;
import localsvm.core.data.BadInputException;
import localsvm.engine.Stages;
import localsvm.engine.store.FittedModel;
import localsvm.input.source.CatalogTable;
import localsvm.input.source.TableFormat;
import localsvm.output.Output;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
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

    @Option(
            names = "--output-format",
            paramLabel = "FORMAT",
            description = "delta or iceberg, for a new folder or table. One that exists keeps its format.")
    @Nullable
    String outputFormat;

    abstract Dataset<Row> table(Job job, FittedModel fitted);

    @Override
    final Result run(Job job) {
        TableFormat format = outputFormat == null
                ? null
                : TableFormat.named(outputFormat)
                        .orElseThrow(() -> new BadInputException("--output-format "
                                + Cells.show(String.valueOf(outputFormat)) + " is not delta or iceberg"));
        Output.checkFree(job.spark(), output, format, overwrite);
        Optional.ofNullable(CatalogTable.named(output))
                .flatMap(named -> named.warning(job.spark()))
                .ifPresent(job.progress()::warn);
        Dataset<Row> table = table(job, job.load(model));
        return Stages.named(job.spark(), "write " + output, () -> {
            Output.write(table, output, format, overwrite);
            return new Result().put("output", output).line("Wrote %s", output);
        });
    }
}
