package localsvm.cli;

import java.util.List;
import java.util.Optional;
import localsvm.core.columns.ColumnEncoding;
import localsvm.core.settings.Catalog;
import localsvm.core.settings.Settings;
import localsvm.core.settings.SettingsCheck;
import localsvm.input.Table;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

@Command(name = "train", description = "Fits a model, saves it, and prints its test error and its bounds.")
final class TrainCommand extends FitCommand {
    private static final int MAX_DESCRIBED = 100;

    @CommandLine.Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    void check() {
        Settings settings = SettingFlags.read(spec);
        if (settings.withImpliedLoss().loss().type().logLink()) {
            data.implyRegression();
        }
        Optional.ofNullable(data.options().task()).ifPresent(task -> SettingsCheck.check(settings, task));
    }

    @Override
    Work prepare(Job job) {
        Settings settings = SettingFlags.read(spec);
        Table table = job.open(input, data, null);
        ColumnEncoding encoding = job.reading(input, table::fitEncoding);
        SettingsCheck.check(settings, encoding.task());
        List<String> columns = encoding.describe(FlagNames.INSTANCE);
        job.progress().step("Read " + input + " for " + encoding.task().key() + ":");
        columns.stream().limit(MAX_DESCRIBED).forEach(line -> job.progress().step("  " + line));
        if (columns.size() > MAX_DESCRIBED) {
            job.progress().step("  and " + (columns.size() - MAX_DESCRIBED) + " more, which inspect --json lists");
        }
        return new Work(table, encoding, trainer -> trainer.fit(settings, encoding.task()));
    }

    @Override
    Optional<String> checkpoint() {
        return SettingFlags.read(spec).find(Catalog.CHECKPOINT);
    }
}
