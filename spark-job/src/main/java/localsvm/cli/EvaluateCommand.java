package localsvm.cli;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import localsvm.core.data.BadInputException;
import localsvm.core.model.TestMetrics;
import localsvm.engine.score.Scoring;
import localsvm.engine.store.FittedModel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "evaluate", description = "Prints test metrics. Exits with code 3 if one crosses its threshold.")
final class EvaluateCommand extends ModelCommand {
    @Option(names = "--input", required = true, paramLabel = "DATA", description = "The labelled rows.")
    String input = "";

    @Option(
            names = "--max-error-rate",
            paramLabel = "X",
            description = "The highest share of wrong classes that passes.")
    @Nullable
    Double maxErrorRate;

    @Option(names = "--max-log-loss", paramLabel = "X", description = "The highest log loss that passes.")
    @Nullable
    Double maxLogLoss;

    @Option(names = "--min-auc", paramLabel = "X", description = "The lowest AUC that passes, for two classes.")
    @Nullable
    Double minAuc;

    @Option(names = "--max-rmse", paramLabel = "X", description = "The highest RMSE that passes.")
    @Nullable
    Double maxRmse;

    @Option(names = "--max-mae", paramLabel = "X", description = "The highest MAE that passes.")
    @Nullable
    Double maxMae;

    @Option(names = "--min-r2", paramLabel = "X", description = "The lowest R squared that passes.")
    @Nullable
    Double minR2;

    @Option(
            names = "--min-coverage",
            paramLabel = "X",
            description = "The lowest share of labels inside their interval that passes.")
    @Nullable
    Double minCoverage;

    @Option(
            names = "--max-deviance",
            paramLabel = "X",
            description = "The highest mean deviance that passes, for counts and amounts.")
    @Nullable
    Double maxDeviance;

    @Option(
            names = "--min-total-ratio",
            paramLabel = "X",
            description = "The lowest predicted total over the actual one that passes.")
    @Nullable
    Double minTotalRatio;

    @Option(
            names = "--max-total-ratio",
            paramLabel = "X",
            description = "The highest predicted total over the actual one that passes.")
    @Nullable
    Double maxTotalRatio;

    @Mixin
    DataFlags data = new DataFlags();

    private record Threshold(String flag, String metric, double limit) {
        /** A metric that is not defined on these rows does not pass. */
        boolean passes(double value) {
            return flag.startsWith("--max") ? value <= limit : value >= limit;
        }
    }

    private List<Threshold> thresholds() {
        return Stream.of(
                        threshold("--max-error-rate", "errorRate", maxErrorRate),
                        threshold("--max-log-loss", "logLoss", maxLogLoss),
                        threshold("--min-auc", "auc", minAuc),
                        threshold("--max-rmse", "rmse", maxRmse),
                        threshold("--max-mae", "mae", maxMae),
                        threshold("--min-r2", "r2", minR2),
                        threshold("--min-coverage", "coverage", minCoverage),
                        threshold("--max-deviance", "deviance", maxDeviance),
                        threshold("--min-total-ratio", "totalRatio", minTotalRatio),
                        threshold("--max-total-ratio", "totalRatio", maxTotalRatio))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Threshold> threshold(String flag, String metric, @Nullable Double limit) {
        return Optional.ofNullable(limit).map(given -> new Threshold(flag, metric, given));
    }

    @Override
    Result run(Job job) {
        FittedModel fitted = job.load(model);
        TestMetrics empty = fitted.head().plan().task().metrics(fitted.head().readout(), 0);
        for (Threshold threshold : thresholds()) {
            if (!empty.offers(threshold.metric())) {
                throw new BadInputException(threshold.flag() + " does not apply: this model has no "
                        + threshold.metric() + ". Leave it out.");
            }
        }
        TestMetrics metrics = Scoring.evaluate(fitted, job.labelled(input, data, Job.encoding(fitted, data)));
        Result result = new Result();
        result.metrics(metrics).forEach(result::put);
        for (Threshold threshold : thresholds()) {
            double value = metrics.values().getOrDefault(threshold.metric(), Double.NaN);
            if (!threshold.passes(value)) {
                result.cross(threshold.metric() + " is " + value + ", against " + threshold.flag() + " "
                        + threshold.limit());
            }
        }
        return result;
    }
}
