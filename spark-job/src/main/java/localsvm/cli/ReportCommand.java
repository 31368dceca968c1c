package localsvm.cli;

import localsvm.engine.diagnose.Reports;
import localsvm.engine.store.FittedModel;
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
            description = "Labelled test rows, whose results the page then shows.")
    @Nullable
    String input;

    @Mixin
    DataFlags data = new DataFlags();

    @Override
    Result run(Job job) {
        SmallFile page = SmallFile.at(job.spark(), output).checkFree(overwrite);
        FittedModel fitted = job.load(model);
        page.write(Reports.html(
                fitted,
                job.spark(),
                input == null ? null : job.labelled(input, data, Job.encoding(fitted)),
                FlagNames.INSTANCE));
        return new Result().put("output", output).line("Wrote %s", output);
    }
}
