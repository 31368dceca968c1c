package localsvm.cli;

import localsvm.core.columns.ColumnEncoding;
import localsvm.engine.diagnose.Reports;
import localsvm.engine.store.FittedModel;
import localsvm.input.Table;
import localsvm.output.SmallFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "report", description = "Writes one self-contained HTML page about a model.")
final class ReportCommand extends ModelCommand {
    @Option(names = "--output", required = true, paramLabel = "FILE", description = "The page, such as report.html.")
    String output = "";

    @Option(
            names = "--input",
            paramLabel = "DATA",
            description = "New rows. The page then shows their drift and, if they have labels, the test results.")
    @Nullable
    String input;

    @Mixin
    DataFlags data = new DataFlags();

    @Override
    Result run(Job job) {
        SmallFile page = SmallFile.at(job.spark(), output).checkFree(overwrite);
        FittedModel fitted = job.load(model);
        page.write(Reports.html(
                fitted, job.spark(), input == null ? null : newRows(job, fitted, input), FlagNames.INSTANCE));
        return new Result().put("output", output).line("Wrote %s", output);
    }

    private Reports.NewRows newRows(Job job, FittedModel fitted, String rows) {
        ColumnEncoding encoding = Job.encoding(fitted, data);
        Table table = job.open(rows, data, encoding);
        return new Reports.NewRows(
                table.observed(encoding),
                job.reading(rows, () -> table.hasLabels(encoding)) ? job.labelled(rows, table, encoding) : null);
    }
}
