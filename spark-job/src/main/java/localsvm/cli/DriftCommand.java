package localsvm.cli;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import localsvm.core.data.BadInputException;
import localsvm.engine.diagnose.Drift;
import localsvm.engine.store.FittedModel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "drift",
        description =
                "Prints, per region, the loss on new rows against the validation loss, and how far retraining on them could move it.")
final class DriftCommand extends ModelCommand {
    @Option(names = "--input", required = true, paramLabel = "DATA", description = "The new labelled rows.")
    String input = "";

    @Option(
            names = "--max-loss-ratio",
            paramLabel = "X",
            description =
                    "Exits with code 3 if the loss ratio passes this over all the rows, or clearly does in one region.")
    @Nullable
    Double maxLossRatio;

    @Mixin
    DataFlags data = new DataFlags();

    @Override
    void check() {
        if (maxLossRatio != null && !(maxLossRatio > 0)) {
            throw new BadInputException(
                    "--max-loss-ratio cannot be " + maxLossRatio + ". It takes a number above 0, such as 1.5.");
        }
    }

    @Override
    Result run(Job job) {
        FittedModel fitted = job.load(model);
        Drift drift = Drift.of(fitted, job.labelled(input, data, Job.encoding(fitted)));
        double limit = Objects.requireNonNullElse(maxLossRatio, Drift.DEFAULT_RATIO);
        long drifted = drift.driftedRegions(limit);
        List<Map<String, @Nullable Object>> regions = drift.regions(limit).maps();
        String finding = String.format(
                Locale.ROOT,
                "the loss ratio is %s, and %d of %d regions are clearly past %s",
                Result.cell(drift.lossRatio()),
                drifted,
                regions.size(),
                limit);
        Result result = new Result()
                .put("rows", drift.rows())
                .put("lossRatio", drift.lossRatio())
                .put("driftedRegions", drifted)
                .put("regions", regions)
                .table(regions)
                .line("On %,d new rows, %s.", drift.rows(), finding);
        if (maxLossRatio != null && (drift.lossRatio() > limit || drifted > 0)) {
            result.cross(finding);
        }
        return result;
    }
}
