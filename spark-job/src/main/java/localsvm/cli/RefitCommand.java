package localsvm.cli;

import java.util.Optional;
import localsvm.core.columns.ColumnEncoding;
import localsvm.engine.store.FittedModel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "refit",
        description =
                "Trains on new data with an old model's plan and no tuning. The bounds hold between the two, up to solverError.")
final class RefitCommand extends FitCommand {
    @Option(names = "--from", required = true, paramLabel = "FOLDER", description = "The old model.")
    String from = "";

    @Option(
            names = "--checkpoint",
            paramLabel = "FOLDER",
            description = "Where finished regions are kept, so that a killed job resumes.")
    @Nullable
    String checkpoint;

    @Override
    Work prepare(Job job) {
        FittedModel old = job.load(from);
        ColumnEncoding encoding = Job.encoding(old, data);
        return new Work(job.open(input, data, encoding), encoding, trainer -> trainer.refit(old, checkpoint));
    }

    @Override
    Optional<String> checkpoint() {
        return Optional.ofNullable(checkpoint);
    }
}
